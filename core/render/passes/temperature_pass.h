#pragma once

#include "core/render/passes/hit_buffer.h"

namespace rigsight {

/// The temperature that each pixel sees, in kelvin. Unheated things and the sky are as warm as the air.
Image<float> renderTemperature(const Scene& scene, const View& view, const HitBuffer& hits);

/// Turns those into what a camera infers from the heat that reaches it, after reflections and smoke.
void addSurroundings(Image<float>& kelvin, const Scene& scene, const View& view, const HitBuffer& hits);

} // namespace rigsight
