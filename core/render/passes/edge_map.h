#pragma once

// Finds the pixels that need anti-aliasing.

#include "core/render/tiles.h"

namespace rigsight {

struct TileEdges {
    /// For each row of the tile, a bit for each pixel that lies at an edge.
    std::array<uint32_t, Tile::side> inRow{};
    /// By row and column, the `EdgeMap` side bits of each pixel. Valid only where `inRow` has a bit.
    std::array<std::array<uint32_t, Tile::side>, Tile::side> sides;
};

/// Finds aliased edges: those between neighbouring pixels that differ in shading region and visibly in
/// colour.
class EdgeMap {
public:
    /// The sides of a pixel, as bits.
    static constexpr unsigned left = 1, right = 2, above = 4, below = 8;

    EdgeMap(int width, int height);

    void set(const PixelBatch& tile, const PerRay<uint32_t>& regions, const PerRay<Rgb8>& levels);
    /// Returns the edges in a tile. Every pixel of the image must have been `set` first.
    TileEdges within(const Tile& tile) const;
    void prefetch(size_t firstPixel) const;

private:
    /// Both images have padding rows above and below, so that neighbours can be read without a bounds check.
    Image<uint32_t> regions_, levels_;
    int height_;
};

} // namespace rigsight
