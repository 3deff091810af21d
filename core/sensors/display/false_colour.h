#pragma once

// Readings as images for people to look at.

#include "core/base/units.h"
#include "core/sensors/reading.h"

namespace rigsight {

struct DisplayImage {
    /// What the ends of a palette stand for.
    struct Scale {
        double low, high;
        Unit unit;
        std::vector<Rgb8> palette; ///< From `low` to `high`.
    };

    SharedImage<Rgb8> image;
    std::optional<Scale> scale; ///< For depth and heat, which are stretched over this frame's own range.
};

/// `palette` is for depth and heat; empty gives each its usual one.
DisplayImage falseColour(const ImageReading& reading, std::string_view palette = "");

/// 256 colours from cold to hot, by a value of `thermal/palette`.
std::vector<Rgb8> paletteNamed(std::string_view name);

/// A bright colour for a class. Instances above 1 get other shades of it; the background is black.
Rgb8 colourOf(LabelPixel id);

/// Each object's pixels, half way to its colour.
Image<Rgb8> tinted(const Image<Rgb8>& picture, const Image<LabelPixel>& masks);

/// The same for a road's areas.
Image<Rgb8> tinted(const Image<Rgb8>& picture, const RoadView& road);
Rgb8 colourOf(const RoadView::Line& line);

/// The reading's image with its boxes and their class names drawn on, over any lanes.
Image<Rgb8> drawBoxes(const BoxesReading& reading);

} // namespace rigsight
