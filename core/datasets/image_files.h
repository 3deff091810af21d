#pragma once

#include "core/sensors/reading.h"

namespace rigsight {

struct EncodedImage {
    std::string extension; ///< With its dot.
    std::string bytes;
};

/// Without loss: depth as a 32-bit float TIFF, all else as PNG. A label map has Gazebo's layout:
/// the class in all three channels, or the instance in red + 256 green and the class in blue.
/// Its channels have 16 bits when a class is above 255.
EncodedImage encodeImage(const ImageReading& image);

/// Always a PNG, for tools that read nothing else: depth becomes 16-bit millimetres, 0 for no reading.
std::string encodePng(const ImageReading& image);

/// Colour or grey that any viewer shows as it is.
bool isEightBitPicture(const ImageReading& image);
/// Of such a picture.
std::string encodeJpeg(const ImageReading& image, int quality);

/// A JPEG where the name says so, and otherwise a PNG.
std::string encodeAsNamed(const ImageReading& image, const std::string& name);

/// `palette` has a colour for each level.
std::string encodePalettePng(const Image<uint8_t>& levels, const std::array<Rgb8, 256>& palette);

/// Depth in metres or heat in kelvin, whatever it was counted in. A depth count of 0 is NaN.
ImageReading inTrueUnits(const ImageReading& image);

} // namespace rigsight
