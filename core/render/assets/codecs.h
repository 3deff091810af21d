#pragma once

#include <string>
#include <string_view>

namespace cv {
class Mat;
}

namespace rigsight {

enum class Decoding {
    AsStored, ///< As a texture is used.
    Upright,  ///< Turned by its EXIF orientation, as a viewer shows it.
    Photo     ///< The same, in three channels of eight bits.
};

/// As OpenCV has them: one channel, or blue, green, red and perhaps alpha. Empty for what cannot be read.
cv::Mat decodeMatrix(std::string_view bytes, Decoding decoding);

/// By OpenCV, which `pngFileOf` does not need. `quality` is a JPEG's or a PNG's effort; 0 is the usual.
/// Throws Failure.
std::string encodeMatrix(const cv::Mat& image, const std::string& extension, int quality = 0);

} // namespace rigsight
