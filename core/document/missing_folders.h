#pragma once

// What a file names that was not found, grouped by the folder that would hold it.

#include "core/io/world_reader.h"

namespace rigsight {

struct MissingFolder {
    std::string name;               ///< Of a package or model, or a folder as the file writes it.
    std::vector<std::string> files; ///< What is wanted from it; empty when it is wanted as a whole.
    bool isPackage = false;         ///< Or a model: its name means the same in any file.
};

/// Without Fuel's models, which are fetched instead.
std::vector<MissingFolder> missingFolders(const std::vector<Reference>& references);

/// The missing folder itself, given the one that the user has picked: that one, or one in or above it.
/// Empty when none holds what is wanted.
std::optional<fs::path> recogniseFolder(const MissingFolder& missing, const fs::path& picked);

} // namespace rigsight
