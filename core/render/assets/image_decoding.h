#pragma once

// From the bytes of an image file. These throw Failure, naming `file`.

#include "core/render/assets/codecs.h"
#include "core/render/assets/texture.h"

#include <memory>
#include <optional>

namespace rigsight {

constexpr int maxTextureSide = 16384;

std::shared_ptr<const Texture> decodeTexture(std::string_view bytes, const std::string& file);

/// Solid, and scaled down to at most `maxSide` pixels a side.
std::shared_ptr<const Texture> decodePhoto(std::string_view bytes, const std::string& file, int maxSide);

/// From the start of a PNG or JPEG file alone; empty for anything else.
std::optional<std::pair<size_t, size_t>> statedSizeOf(std::string_view bytes);

/// Whether the start of a file holds an EXIF orientation that swaps its width and height.
bool isStoredSideways(std::string_view bytes);

/// Rows of pixels as the file has them: one channel, or blue, green, red and perhaps alpha.
struct DecodedImage {
    int width, height, channels;
    int bytesPerValue; ///< 4 for floats.
    std::string values;
};
DecodedImage decodeValues(std::string_view bytes, const std::string& file, Decoding decoding);

/// The red or only channel at its full depth, scaled down to at most `maxSide` pixels a side. The highest
/// value becomes 1. Black is 0; in a file of real numbers or signed elevations, the lowest value is.
Image<float> decodeHeights(std::string_view bytes, const std::string& file, int maxSide);

} // namespace rigsight
