#pragma once

// Compares a camera's simulated frame with a real one.

#include "core/analysis/figures.h"
#include "core/analysis/fit/real_recording.h"

namespace rigsight {

class Frame;
struct Sensor;

struct FrameComparison {
    struct Statistic {
        std::string key, label;
        double real, simulated; ///< NaN where a frame does not show it.
    };

    std::string stream;
    size_t frames = 0;           ///< The length of that stream.
    Image<Rgb8> real, simulated; ///< Depth and temperature share one scale.
    Image<bool> outlines;        ///< The edges and creases of the model.
    std::vector<Statistic> statistics;

    Image<Rgb8> sideBySide() const;
    /// Returns the real frame with the model's outlines, and with that share of the simulated frame.
    Image<Rgb8> overlay(double opacity) const;
    TextTable table() const;
};

/// Compares the sensor with frame `index` of the first stream of a kind that it gives. The real frame is
/// resized to the camera's, and must have its shape. Throws Failure.
FrameComparison compareFrames(Frame& frame, const Sensor& sensor, const std::vector<RealStream>& streams,
                              size_t index);

} // namespace rigsight
