#pragma once

#include "core/optics/lens.h"

namespace rigsight {

struct LensFit {
    Calibration calibration;
    double rms; ///< Of the corners' reprojection, in pixels.
};

/// OpenCV's calibration, from each view's inner corners of a chessboard. Of `kind`, only the size and the
/// distortion model are used. Throws Failure.
LensFit fitLens(const std::vector<std::vector<Vec2>>& views, const Eigen::Vector2i& squares,
                const Calibration& kind);

} // namespace rigsight
