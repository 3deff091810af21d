#pragma once

// From the bytes of an image file. These throw Failure, naming `file`.

#include "core/render/texture.h"

#include <memory>

namespace rigsight {

constexpr int maxTextureSide = 16384;

std::shared_ptr<const Texture> decodeTexture(std::string_view bytes, const std::string& file);

/// The red or only channel at its full depth, scaled down to at most `maxSide` pixels a side. The highest
/// value becomes 1. Black is 0; in a file of real numbers or signed elevations, the lowest value is.
Image<float> decodeHeights(std::string_view bytes, const std::string& file, int maxSide);

} // namespace rigsight
