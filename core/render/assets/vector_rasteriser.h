#pragma once

#include "core/render/assets/texture.h"

namespace rigsight {

struct VectorImage;

/// Each pixel gets the light of the exact share of it that each coat covers.
Image<Texture::Texel> paint(const VectorImage& vectorImage);
/// The same, as a PNG file.
std::string pngOf(const VectorImage& vectorImage);

} // namespace rigsight
