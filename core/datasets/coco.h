#pragma once

#include "core/datasets/dataset_format.h"

namespace rigsight {

/// Writes `annotations.json` and `images/SENSOR_FRAME.png`.
std::unique_ptr<DatasetWriter> openCoco(const fs::path& folder, const ClassNames& classes);

/// COCO's string form of run lengths, which go down the columns and start with the zeros.
std::string cocoRunString(const std::vector<int64_t>& runs);

} // namespace rigsight
