#pragma once

#include "core/base/image.h"
#include "core/model/outline.h"

#include <map>
#include <optional>
#include <string>

namespace rigsight {

/// An image as polygons, to be filled when it is wanted.
struct VectorImage {
    /// Its polygons all run the same way round, in pixel edges, within the image.
    struct Layer {
        Rgb8 colour;
        Outlines polygons;
    };

    int width, height;
    std::optional<Rgb8> ground; ///< With none, it is clear outside its first coat.
    std::vector<Layer> layers;

    /// Cuts it to the image and rounds it to 256ths of a pixel, so that what looks the same is the same.
    void add(Rgb8 colour, const Outline& polygon);
    /// A hash of all that it shows.
    std::string digest() const;
};

/// By the file name that materials use for each.
using VectorImages = std::map<std::string, VectorImage, std::less<>>;

} // namespace rigsight
