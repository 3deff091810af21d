#pragma once

// For the sources of this folder alone, since it brings in OpenCV.

#include "core/base/image.h"

#include <opencv2/core.hpp>

namespace rigsight {

/// Shares the pixels. OpenCV has no read-only matrix.
template <typename Pixel>
cv::Mat matrixOf(const Image<Pixel>& image, int type) {
    return {image.height(), image.width(), type, const_cast<Pixel*>(image.data())};
}

} // namespace rigsight
