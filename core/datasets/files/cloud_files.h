#pragma once

// Writes point clouds as PCD or PLY files.

#include "core/base/files/files.h"
#include "core/sensors/reading.h"

namespace rigsight {

enum class CloudFormat { Pcd, Ply };

/// Writes a binary file, with the fields of `packCloud`. A PCD is organised like its image
/// or scan; a PLY holds only the valid points, as mesh viewers expect. Throws Failure.
void writeCloud(const fs::path& file, const CloudReading& cloud, CloudFormat format);

} // namespace rigsight
