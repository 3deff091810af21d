#pragma once

// A fast PNG encoder.

#include <string>
#include <string_view>

namespace rigsight {

/// A view of pixels, row by row from the top with no padding. The channels are grey, RGB or RGBA.
struct PngPixels {
    int width, height, channels;
    int bytesPerValue; ///< 1, or 2 in native byte order.
    const void* values;
};

/// Returns the bytes of a PNG file, compressed for speed rather than size. A non-empty `palette` holds three
/// bytes (RGB) for each level of a one-channel image, and makes the PNG indexed.
std::string pngFileOf(const PngPixels& pixels, std::string_view palette = {});

} // namespace rigsight
