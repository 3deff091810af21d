#pragma once

#include "core/base/files.h"
#include "core/run/frame.h"

namespace rigsight {

/// Writes one frame of each sensor into `folder`, and returns the files.
std::vector<fs::path> writeStill(Frame& frame, const std::vector<const Sensor*>& sensors,
                                 const fs::path& folder);

} // namespace rigsight
