#pragma once

// Reads the files that describe one unit of a lidar or an IMU.

#include "core/base/files/files.h"
#include "core/sensors/params/config.h"

namespace rigsight {

/// Reads Ouster's metadata JSON or Velodyne's calibration YAML, and returns the lidar's settings that it
/// determines. Throws Failure.
Settings readBeamTable(const fs::path& file);

/// Reads Kalibr's IMU YAML, which allan_variance_ros also writes, and returns the rate and the figures of
/// `imuFigureParams`. Throws Failure.
Settings readImuFigures(const fs::path& file);

} // namespace rigsight
