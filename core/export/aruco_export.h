#pragma once

// Exports the launch file and configuration that detect a project's markers with aruco_ros.

#include "core/document/document.h"
#include "core/model/target.h"

namespace rigsight {

/// Returns an aruco_ros launch file for the named colour cameras (all if `sensors` is empty), and a
/// broadcaster's YAML for each camera. Settings come from the project's `detect/markers` or, where unset,
/// from the markers in the world. The document's assets must be loaded. Throws Failure.
std::vector<FileContent> arucoFilesOf(const Document& document, const Target& target,
                                      const std::vector<std::string>& sensors, Diagnostics& notes);

} // namespace rigsight
