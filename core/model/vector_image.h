#pragma once

// Vector images, for textures that are generated from polygons instead of read from files.

#include "core/base/image.h"
#include "core/model/outline.h"

#include <map>
#include <optional>
#include <string>

namespace rigsight {

/// An image made of coloured polygons, which is rasterised on demand.
struct VectorImage {
    /// Polygons of one colour. All have the same winding and lie within the image. Coordinates are in pixels,
    /// with whole numbers at pixel edges.
    struct Layer {
        Rgb8 colour;
        Outlines polygons;
    };

    int width, height;
    /// The background colour. When unset, the image is transparent outside its first layer.
    std::optional<Rgb8> ground;
    std::vector<Layer> layers;

    /// Adds a polygon, clipped to the image and rounded to 1/256 of a pixel, so that images that look the
    /// same have the same digest.
    void add(Rgb8 colour, const Outline& polygon);
    /// Returns a SHA-256 hash of the image's content.
    std::string digest() const;
};

/// Vector images, keyed by the file name that materials use for each.
using VectorImages = std::map<std::string, VectorImage, std::less<>>;

} // namespace rigsight
