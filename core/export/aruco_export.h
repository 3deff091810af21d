#pragma once

#include "core/document/document.h"
#include "core/model/target.h"

namespace rigsight {

/// For aruco_ros: a launch file for all the colour cameras, or for those that are named, and a broadcaster's
/// YAML for each. They follow the project's `detect/markers` and, where that is silent, the markers that the
/// world has. The document must have its assets. Throws Failure.
std::vector<FileContent> arucoFilesOf(const Document& document, const Target& target,
                                      const std::vector<std::string>& sensors, Diagnostics& notes);

} // namespace rigsight
