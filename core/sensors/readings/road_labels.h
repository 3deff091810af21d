#pragma once

#include "core/sensors/camera_view.h"

namespace rigsight {

/// Whether the capture is of a road's world, and so labels by its rules.
bool labelsRoad(const Capture& capture);

/// Drops the boxes that the road's labelling does not keep, gives the rest their ground points, and adds the
/// lane lines and areas. Each box must be amodal.
void labelRoad(const Capture& capture, const View& view, BoxesReading& reading);

} // namespace rigsight
