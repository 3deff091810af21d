#pragma once

// The temperature pass, for thermal cameras.

#include "core/render/passes/hit_buffer.h"

namespace rigsight {

/// Returns the surface temperature at each pixel, in kelvin. The sky, and objects with no temperature of
/// their own, have the air temperature.
Image<float> renderTemperature(const Scene& scene, const View& view, const HitBuffer& hits);

/// Converts surface temperatures to the apparent ones that a camera measures, by applying emissivity,
/// reflections and attenuation by fog or smoke.
void addSurroundings(Image<float>& kelvin, const Scene& scene, const View& view, const HitBuffer& hits);

} // namespace rigsight
