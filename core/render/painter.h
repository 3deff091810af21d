#pragma once

#include "core/render/texture.h"

namespace rigsight {

struct Painting;

/// Each pixel gets the light of the exact share of it that each coat covers.
Image<Texture::Texel> paint(const Painting& painting);
/// The same, as a PNG file.
std::string pngOf(const Painting& painting);

} // namespace rigsight
