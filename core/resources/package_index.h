#pragma once

#include "core/base/files/files.h"

#include <map>

namespace rigsight {

/// Folders of ROS packages by the name in their `package.xml`, and of Gazebo models by their own name.
using PackageIndex = std::map<std::string, fs::path>;

/// By the root that was walked.
struct PackageIndexes : std::map<fs::path, PackageIndex> {};

/// The `<name>` in a `package.xml` or `model.config`; that of its folder when it cannot be read.
std::string nameInManifest(const fs::path& manifest);

/// Adds what lies at most five folders below `root`, nearest first. A name keeps its first folder.
void indexPackages(const fs::path& root, PackageIndex& index);

/// Where to look for the siblings of the package that holds `folder`: the workspace's `src`, or else the
/// folder around the package. Empty when `folder` is in no package.
fs::path workspaceAround(const fs::path& folder);

} // namespace rigsight
