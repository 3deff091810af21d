#pragma once

// Writes the sensors' readings at a single instant to files.

#include "core/base/files/files.h"
#include "core/datasets/files/cloud_files.h"
#include "core/datasets/frame.h"

namespace rigsight {

/// Writes one frame of each sensor into `folder`, and returns the paths of the files. A sensor that produces
/// no data gets a warning.
std::vector<fs::path> writeSensorReadings(Frame& frame, const std::vector<const Sensor*>& sensors,
                                          const fs::path& folder, CloudFormat cloudFormat,
                                          Diagnostics& notes);

/// Merges the sensors' point clouds into one file, in the frame `frameName` from `cloudFramesOf`. `voxel` is
/// the voxel size for downsampling, in metres; 0 keeps every point. Throws Failure.
void writeMergedCloud(Frame& frame, const std::vector<const Sensor*>& sensors, const std::string& frameName,
                      double voxel, const fs::path& file);

} // namespace rigsight
