#pragma once

// Wraps an `Image` as a `cv::Mat`. Include it only from source files, since it brings in OpenCV.

#include "core/base/image.h"

#include <opencv2/core.hpp>

namespace rigsight {

/// The matrix shares the image's pixels. It casts const away, since OpenCV has no read-only matrix.
template <typename Pixel>
cv::Mat matrixOf(const Image<Pixel>& image, int type) {
    return {image.height(), image.width(), type, const_cast<Pixel*>(image.data())};
}

inline cv::Mat1f matrixOf(const Image<float>& image) {
    return matrixOf(image, CV_32FC1);
}

} // namespace rigsight
