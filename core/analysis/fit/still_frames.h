#pragma once

// Finds consecutive frames of a still scene, and measures their noise.

#include "core/analysis/fit/real_recording.h"

#include <opencv2/core.hpp>

namespace rigsight {

struct StillFrames {
    std::vector<cv::Mat1f> frames; ///< Thinned, if they are large. Empty if the scene is never still.
    cv::Mat1f mean;
    cv::Mat1b isQuiet; ///< 0 where something small moved.
};

/// Returns from 3 to `most` frames. `step` is the smallest difference that a pixel can hold.
StillFrames stillFramesOf(const RealStream& stream, size_t most, double step);

/// The standard deviations of what is independent from pixel to pixel, and from column to column.
struct SpatialNoise {
    double pixels, columns;
};
/// Measures second differences over `stride` pixels. They cancel smooth shading, and their median ignores
/// edges.
SpatialNoise spatialNoiseOf(const cv::Mat1f& image, int stride = 1);

} // namespace rigsight
