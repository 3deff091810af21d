#pragma once

// What detectors draw on an image.

#include "core/perception/markers/markers.h"
#include "core/perception/scoring.h"

namespace rigsight {

struct Mark {
    std::vector<Vec2> line; ///< In pixel edges.
    Rgb8 colour;
    std::string text; ///< Goes above the line.
};

/// Its outline, id and axes.
void addMarks(const MarkerDetection& marker, const Lens* lens, std::vector<Mark>& marks);
/// Hits in green, false alarms in red and misses in amber.
void addMarks(const MatchResult& matchResult, std::vector<Mark>& marks);

Image<Rgb8> withMarks(const Image<Rgb8>& image, const std::vector<Mark>& marks);

} // namespace rigsight
