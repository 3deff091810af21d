#pragma once

#include <string>
#include <string_view>

namespace cv {
class Mat;
}

namespace rigsight {

/// As OpenCV has them: one channel, or blue, green, red and perhaps alpha. `asPhoto` gives three of eight
/// bits, turned as the file says. Empty for what cannot be read.
cv::Mat decodeMatrix(std::string_view bytes, bool asPhoto);

/// By OpenCV, which `pngFileOf` does not need. `quality` is a JPEG's or a PNG's effort; 0 is the usual.
/// Throws Failure.
std::string encodeMatrix(const cv::Mat& image, const std::string& extension, int quality = 0);

} // namespace rigsight
