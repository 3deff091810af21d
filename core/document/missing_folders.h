#pragma once

// Groups a file's unresolved references by the folder that should contain them.

#include "core/io/world_reader.h"

namespace rigsight {

struct MissingFolder {
    std::string name; ///< The name of a package or model, or a folder's path as the file writes it.
    /// The files needed from the folder; empty if the folder itself is referred to.
    std::vector<std::string> files;
    /// True for a package or a model, whose name means the same in any file.
    bool isPackage = false;
};

/// Returns the folders of the unresolved references, except Fuel models, which are downloaded instead.
std::vector<MissingFolder> missingFolders(const std::vector<Reference>& references);

/// Finds the missing folder from the one that the user picked: `picked` itself, or a folder in or above it.
/// Returns nullopt if none of these holds the needed files.
std::optional<fs::path> recogniseFolder(const MissingFolder& missing, const fs::path& picked);

} // namespace rigsight
