#pragma once

#include "core/model/world.h"
#include "core/text/source_set.h"

namespace rigsight {

/// How to read a file, beyond its own text.
struct PackageIndexes;

struct ReadOptions {
    enum class Surroundings { Stage, WorldFile, Nothing };

    std::vector<fs::path> searchPaths;
    std::map<std::string, std::string> arguments; ///< For xacro.
    std::string macro; ///< To call in a file that only defines macros, with `arguments` for its parameters.
    std::map<std::string, fs::path> folders; ///< Where packages, models and folders are, by name.
    /// What a model with no world around it stands in.
    Surroundings surroundings = Surroundings::Stage;
    fs::path worldFile;
    /// Like `folders`, but only for what is found in no other way: they may have been pointed out for another
    /// file.
    std::map<std::string, fs::path> rememberedFolders;
    /// For one thread's readings in quick succession, which then walk the search paths only once. Usually
    /// null.
    std::shared_ptr<PackageIndexes> packageIndexes;
};

/// A file that cannot be read, with what it had named by then: a missing package is often the cause.
class ReadFailure : public Failure {
public:
    ReadFailure(Diagnostic diagnostic, const World& soFar)
        : Failure(std::move(diagnostic)), references(soFar.references), needs(soFar.needs) {}

    std::vector<Reference> references;
    XacroNeeds needs;
};

/// The file's XML with xacro expanded, without comments. Throws Failure.
std::string expandedText(const fs::path& file, const ReadOptions& options, Diagnostics& problems);

/// Reads an SDF, URDF or xacro file, a fragment of one, a model's folder or a project, without the stage. Bad
/// parts are reported and left out or given defaults. Throws Failure when nothing can be read.
World readWorld(SourceSet& sources, const fs::path& file, const ReadOptions& options, Diagnostics& problems);

} // namespace rigsight
