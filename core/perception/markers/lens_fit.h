#pragma once

// Calibrates a camera from views of a chessboard.

#include "core/optics/lens.h"

namespace rigsight {

struct LensFit {
    Calibration calibration;
    double rms; ///< The RMS reprojection error of the corners, in pixels.
};

/// Runs OpenCV's calibration on each view's inner chessboard corners, in pixels. Only the image size and the
/// distortion model of `kind` are used. Throws Failure.
LensFit fitLens(const std::vector<std::vector<Vec2>>& views, const Eigen::Vector2i& squares,
                const Calibration& kind);

} // namespace rigsight
