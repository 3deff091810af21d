#pragma once

// An image in memory, with any type of pixel.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

namespace rigsight {

struct Rgb8 {
    uint8_t r, g, b;

    bool operator==(const Rgb8&) const = default;
};

/// Pixels are stored row by row from the top left, with no padding. Moving is cheap; copy with `clone`.
template <typename Pixel>
class Image {
public:
    Image() = default;
    /// Leaves the pixels uninitialised: each producer writes all of them, and clearing would cost a pass.
    Image(int width, int height)
        : width_(width), height_(height), pixels_(std::make_unique_for_overwrite<Storage>(size())) {}
    Image(int width, int height, const Pixel& fill) : Image(width, height) {
        std::ranges::fill(pixels(), fill);
    }

    Image clone() const {
        Image copy(width_, height_);
        std::ranges::copy(pixels(), copy.data());
        return copy;
    }

    int width() const { return width_; }
    int height() const { return height_; }
    size_t size() const { return static_cast<size_t>(width_) * static_cast<size_t>(height_); }
    size_t indexOf(int x, int y) const { return static_cast<size_t>(y) * width_ + x; }

    Pixel* data() { return pixels_.get(); }
    const Pixel* data() const { return pixels_.get(); }
    std::span<Pixel> pixels() { return {data(), size()}; }
    std::span<const Pixel> pixels() const { return {data(), size()}; }
    Pixel& operator[](size_t index) { return pixels_[index]; }
    const Pixel& operator[](size_t index) const { return pixels_[index]; }
    Pixel& at(int x, int y) { return pixels_[indexOf(x, y)]; }
    const Pixel& at(int x, int y) const { return pixels_[indexOf(x, y)]; }

private:
    using Storage = Pixel[]; // NOLINT(modernize-avoid-c-arrays): the size is known only at run time

    int width_ = 0;
    int height_ = 0;
    std::unique_ptr<Storage> pixels_;
};

} // namespace rigsight
