#pragma once

// Lays out thumbnails of annotated images in a grid, to preview a dataset.

#include "core/sensors/reading.h"

namespace rigsight {

/// A grid of thumbnails with their bounding boxes drawn on.
class ContactSheet {
public:
    void add(BoxesReading tile);
    size_t size() const { return tiles_.size(); }
    /// Returns the whole grid as one image; null if no tile was added.
    SharedImage<Rgb8> image() const;

private:
    std::vector<Image<Rgb8>> tiles_;
};

} // namespace rigsight
