#pragma once

// The vectorised half of sRGB encoding.

#include "core/render/raycast/rays.h"

namespace rigsight {

/// Sets `SrgbTables::stepOf` for each channel of the first `count` colours, times `gain`.
void findSrgbSteps(const VectorPerRay& colours, size_t count, float gain,
                   std::array<PerRay<uint32_t>, 3>& steps);

} // namespace rigsight
