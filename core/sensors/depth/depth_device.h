#pragma once

// Turns ideal depth into a real device's, with the model that the sensor names.

#include "core/render/view.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// Returns the `exact` depth image, in metres, with the errors of the sensor's device model. A pixel with no
/// reading is NaN, and one that reads beyond `farthest` is +inf. A model's further images go to `readings`.
Image<float> applyDepthDeviceModel(const Capture& capture, const View& view, Image<float> exact,
                                   float farthest, std::vector<Reading>& readings);

} // namespace rigsight
