#pragma once

#include "core/base/files.h"
#include "core/sensors/reading.h"

namespace rigsight {

/// An organised binary PCD file with x, y, z and, where the cloud has colours, rgb.
void writePcd(const fs::path& file, const CloudReading& cloud);

} // namespace rigsight
