#pragma once

// Finds ROS packages and Gazebo models by walking folders.

#include "core/base/files/files.h"

#include <map>

namespace rigsight {

/// Folders of ROS packages by the name in their `package.xml`, and of Gazebo models by their own name.
using PackageIndex = std::map<std::string, fs::path>;

/// A cache of package indexes, keyed by the root folder that was walked.
struct PackageIndexes : std::map<fs::path, PackageIndex> {};

/// Returns the `<name>` in a `package.xml` or `model.config`, or its folder's name if the file cannot be
/// read.
std::string nameInManifest(const fs::path& manifest);

/// Adds the packages and models at most five folders below `root`, nearest first. The first folder found for
/// a name is kept.
void indexPackages(const fs::path& root, PackageIndex& index);

/// Returns where to look for the siblings of the package that holds `folder`: the workspace's `src`, or else
/// the package's parent folder. The path is empty when `folder` is in no package.
fs::path workspaceAround(const fs::path& folder);

} // namespace rigsight
