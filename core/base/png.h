#pragma once

#include <string>
#include <string_view>

namespace rigsight {

/// Rows from the top with no padding: grey, or red, green, blue and perhaps alpha.
struct PngPixels {
    int width, height, channels;
    int bytesPerValue; ///< 1, or 2 in this machine's order.
    const void* values;
};

/// Quickly, and only fairly small. `palette` is red, green and blue for each level of a grey image.
std::string pngFileOf(const PngPixels& pixels, std::string_view palette = {});

} // namespace rigsight
