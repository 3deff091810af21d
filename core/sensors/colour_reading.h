#pragma once

#include "core/sensors/camera_view.h"

namespace rigsight {

/// The view in colour, with the sensor's anti-aliasing where it has such a parameter and no noise.
SharedImage<Rgb8> cleanColourOf(const Capture& capture, const View& view);

/// The picture in the sensor's pixel format, with its noise.
ImageReading pictureOf(const Capture& capture, const View& view);

/// The same picture in RGB, whatever its format.
SharedImage<Rgb8> colourOf(const ImageReading& picture, const Capture& capture, const View& view);

/// Beside hector's thermal plugin, adds its picture: white where the colour is pure red, and dim elsewhere.
void addRedIsHot(const Capture& capture, const View& view, const ImageReading& picture,
                 std::vector<Reading>& readings);

/// Everything that a plain camera gives.
std::vector<Reading> measureCamera(const Capture& capture);

void rectifyIfAsked(const Capture& capture, const View& view, const ImageReading& picture,
                    std::vector<Reading>& readings);

} // namespace rigsight
