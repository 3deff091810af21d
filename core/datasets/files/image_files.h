#pragma once

#include "core/sensors/reading.h"

namespace rigsight {

struct EncodedImage {
    std::string extension; ///< With its dot.
    std::string bytes;
};

/// Without loss: depth as a 32-bit float TIFF, all else as PNG. A label map has Gazebo's layout:
/// the class in all three channels, or the instance in red + 256 green and the class in blue.
/// Its channels have 16 bits when a class of the world is above 255.
EncodedImage encodeImage(const ImageReading& image);

/// Always a PNG, for tools that read nothing else: depth in metres becomes 16-bit millimetres.
std::string encodePng(const ImageReading& image);
/// Depth in metres as 16-bit counts of so many millimetres. 0 is no reading.
Image<uint16_t> depthCountsOf(const Image<float>& metres, double millimetresPerCount);
/// Depth or heat as greys, from `range.first` to `range.second` in metres or kelvin. Heat is linear from
/// level 0. Depth goes by its square root from level 1, which keeps more levels for what is near, and 0 is no
/// reading.
Image<Rgb8> greysOf(const ImageReading& image, std::pair<double, double> range);

/// Colour or grey that any viewer shows as it is.
bool isEightBitImage(const ImageReading& image);
/// Of such an image.
std::string encodeJpeg(const ImageReading& image, int quality);

/// A JPEG where the name says so, and otherwise a PNG.
std::string encodeAsNamed(const ImageReading& image, const std::string& name);

/// `palette` has a colour for each level.
std::string encodePalettePng(const Image<uint8_t>& levels, const std::array<Rgb8, 256>& palette);

/// Depth in metres or heat in kelvin, whatever it was counted in. A depth count of 0 is NaN.
ImageReading inTrueUnits(const ImageReading& image);

} // namespace rigsight
