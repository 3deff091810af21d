#pragma once

#include "core/base/files/files.h"
#include "core/datasets/files/cloud_files.h"
#include "core/sensors/reading.h"

namespace rigsight {

/// A row for each ring, with no header.
std::string csvOfRanges(const ScanReading& scan);

/// Writes each reading into `folder` as `STEM_NAME.EXT`, with a coloured view of a label map and an
/// overlay of boxes. Returns the files.
std::vector<fs::path> writeReadings(const Measurement& measurement, const fs::path& folder,
                                    const std::string& stem, CloudFormat cloudFormat);

} // namespace rigsight
