#pragma once

#include "core/base/files/files.h"
#include "core/sensors/reading.h"

namespace rigsight {

enum class CloudFormat { Pcd, Ply };

/// Binary, with colours or intensities where the cloud has them. A PCD is organised like its image or scan; a
/// PLY holds only the points that have a reading, as mesh viewers expect. Throws Failure.
void writeCloud(const fs::path& file, const CloudReading& cloud, CloudFormat format);

} // namespace rigsight
