#pragma once

// Draws detectors' results over an image.

#include "core/perception/markers/markers.h"
#include "core/perception/scoring.h"

namespace rigsight {

/// A polyline to draw, with an optional label.
struct Mark {
    std::vector<Vec2> line; ///< In pixels, with (0, 0) at the top-left corner of the image.
    Rgb8 colour;
    std::string text; ///< Drawn above the line.
};

/// Adds a marker's outline, id and axes. The axes are left out if `lens` is null.
void addMarks(const MarkerDetection& marker, const Lens* lens, std::vector<Mark>& marks);
/// Adds boxes: true positives in green, false positives in red and missed objects in amber.
void addMarks(const MatchResult& matchResult, std::vector<Mark>& marks);

Image<Rgb8> withMarks(const Image<Rgb8>& image, const std::vector<Mark>& marks);

} // namespace rigsight
