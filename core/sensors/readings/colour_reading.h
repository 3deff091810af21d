#pragma once

#include "core/sensors/camera_view.h"

namespace rigsight {

/// The view in colour, with the sensor's anti-aliasing where it has such a parameter and no noise.
SharedImage<Rgb8> cleanColourOf(const Capture& capture, const View& view);

/// The image in the sensor's pixel format, with its noise.
ImageReading colourImageOf(const Capture& capture, const View& view);

/// The same image in RGB, whatever its format.
SharedImage<Rgb8> colourOf(const ImageReading& image, const Capture& capture, const View& view);

/// Beside hector's thermal plugin, adds its image: white where the colour is pure red, and dim elsewhere.
void addRedIsHot(const Capture& capture, const View& view, const ImageReading& image,
                 std::vector<Reading>& readings);

/// Adds an image for each name in `camera/channels`, unless a release of Gazebo is imitated.
void addOptionalChannels(const Capture& capture, const View& view, std::vector<Reading>& readings);

/// Everything that a plain camera gives.
std::vector<Reading> measureCamera(const Capture& capture);

void rectifyIfAsked(const Capture& capture, const View& view, const ImageReading& image,
                    std::vector<Reading>& readings);

} // namespace rigsight
