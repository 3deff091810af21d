#pragma once

#include "core/render/tiles.h"

namespace rigsight {

struct TileEdges {
    std::array<uint32_t, Tile::side> inRow{};                       ///< A bit for each pixel that has any.
    std::array<std::array<uint32_t, Tile::side>, Tile::side> sides; ///< Set only for those.
};

/// Finds where jagged edges run: between neighbouring pixels of different regions and visibly different
/// levels.
class EdgeMap {
public:
    /// The sides of a pixel, as bits.
    static constexpr unsigned left = 1, right = 2, above = 4, below = 8;

    EdgeMap(int width, int height);

    void set(const PixelBatch& tile, const PerRay<uint32_t>& regions, const PerRay<Rgb8>& levels);
    /// Once all pixels are set.
    TileEdges within(const Tile& tile) const;
    void prefetch(size_t firstPixel) const;

private:
    /// Both have spare rows before and after the image, so that neighbours can be read with no test.
    Image<uint32_t> regions_, levels_;
    int height_;
};

} // namespace rigsight
