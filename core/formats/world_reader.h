#pragma once

#include "core/source/source_set.h"
#include "core/world/world.h"

namespace rigsight {

/// How to read a file, beyond its own text.
struct ReadOptions {
    enum class Surroundings { Stage, WorldFile, Nothing };

    std::vector<fs::path> searchPaths;
    std::map<std::string, std::string> arguments; ///< For xacro.
    /// What a model with no world around it stands in.
    Surroundings surroundings = Surroundings::Stage;
    fs::path worldFile;
};

/// The file's XML with xacro expanded, without comments. Throws Failure.
std::string expandedText(const fs::path& file, const ReadOptions& options, Diagnostics& problems);

/// Reads an SDF, URDF or xacro file, or a model's folder, without the stage. Bad parts are reported and left
/// out or given defaults. Throws Failure when nothing can be read.
World readWorld(SourceSet& sources, const fs::path& file, const ReadOptions& options, Diagnostics& problems);

} // namespace rigsight
