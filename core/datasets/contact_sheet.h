#pragma once

#include "core/sensors/reading.h"

namespace rigsight {

/// Small images with their boxes, side by side.
class ContactSheet {
public:
    void add(BoxesReading tile);
    size_t size() const { return tiles_.size(); }
    /// Null when there are none.
    SharedImage<Rgb8> image() const;

private:
    std::vector<Image<Rgb8>> tiles_;
};

} // namespace rigsight
