#pragma once

#include "core/base/image.h"
#include "core/roads/outline.h"
#include <optional>
#include <string>

namespace rigsight {

/// A picture as polygons, to be filled when it is wanted.
struct Painting {
    /// Its polygons all run the same way round, in pixel edges, within the picture.
    struct Coat {
        Rgb8 colour;
        Outlines polygons;
    };

    int width, height;
    std::optional<Rgb8> ground; ///< With none, it is clear outside its first coat.
    std::vector<Coat> coats;

    /// Cuts it to the picture and rounds it to 256ths of a pixel, so that what looks the same is the same.
    void add(Rgb8 colour, const Outline& polygon);
    /// A hash of all that it shows.
    std::string digest() const;
};

} // namespace rigsight
