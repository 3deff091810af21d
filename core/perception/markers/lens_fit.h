#pragma once

// Calibrates a camera, or a stereo pair, from views of a board.

#include "core/optics/lens.h"

namespace rigsight {

/// The corners of a board that one image shows.
struct BoardView {
    std::vector<Vec2> onBoard; ///< In squares.
    std::vector<Vec2> pixels;
};

/// Returns the view of a whole chessboard, whose inner `corners` are in pixels, row by row.
BoardView chessboardViewOf(std::vector<Vec2> corners, const Eigen::Vector2i& squares);

struct LensFit {
    Calibration calibration;
    double rms;            ///< The RMS reprojection error of the corners, in pixels.
    double focalError = 0; ///< The standard error of fx, in pixels; 0 for a fisheye.
};

/// Runs OpenCV's calibration. Only the image size and the distortion model of `kind` are used. Throws
/// Failure.
LensFit fitLens(const std::vector<BoardView>& views, const Calibration& kind);

/// Returns the pose of a second camera's optical frame in the first's, in squares, from simultaneous views.
/// Empty if they share too few corners, or no one pose explains them.
std::optional<Pose> fitStereoPose(const std::array<std::vector<BoardView>, 2>& views,
                                  const std::array<const Lens*, 2>& lenses);

} // namespace rigsight
