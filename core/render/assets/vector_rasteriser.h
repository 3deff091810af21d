#pragma once

// Anti-aliased rasterisation of vector images, such as road tiles and signs.

#include "core/render/assets/texture.h"

namespace rigsight {

struct VectorImage;

/// Rasterises the image. Each layer is blended in linear light by the exact area of each pixel that it
/// covers.
Image<Texture::Texel> paint(const VectorImage& vectorImage);
/// Rasterises the image, and returns the bytes of a PNG file.
std::string pngOf(const VectorImage& vectorImage);

} // namespace rigsight
