// From the light that a lens gathers to what an image sensor counts.
#pragma once

#include "core/model/material.h"
#include "core/render/shading/shading_options.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

std::vector<Param> imagerParams();

/// Whether the sensor has any exposure, vignetting, shutter or photon noise.
bool hasImagerEffects(const Capture& capture);

/// Linear light, where 1 fills a pixel, after the shutter, exposure and vignetting.
Image<Colour> gatherLight(const Capture& capture, const ShadingOptions& look);

/// Adds shot and read noise to each of such values.
void addPhotonNoise(const Capture& capture, std::span<float> light);

} // namespace rigsight
