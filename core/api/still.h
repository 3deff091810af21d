#pragma once

#include "core/base/files/files.h"
#include "core/datasets/files/cloud_files.h"
#include "core/datasets/frame.h"

namespace rigsight {

/// Writes one frame of each sensor into `folder`, and returns the files. A silent sensor gets a warning.
std::vector<fs::path> writeStill(Frame& frame, const std::vector<const Sensor*>& sensors,
                                 const fs::path& folder, CloudFormat cloudFormat, Diagnostics& notes);

/// The clouds of those sensors as one file, in a frame of `cloudFramesOf`. Throws Failure.
void writeMergedCloud(Frame& frame, const std::vector<const Sensor*>& sensors, const std::string& frameName,
                      double voxel, const fs::path& file);

} // namespace rigsight
