#pragma once

// Finds the pixels that need anti-aliasing.

#include "core/render/tiles.h"

#include <optional>

namespace rigsight {

struct TileEdges {
    /// For each row of the tile, a bit for each pixel that lies at an edge.
    std::array<uint32_t, Tile::side> inRow{};
    /// By row and column, the `EdgeMap` side bits of each pixel. Valid only where `inRow` has a bit.
    alignas(64) std::array<std::array<uint32_t, Tile::side>, Tile::side> sides;
};

/// Finds aliased edges: those between neighbouring pixels that differ in shading region and visibly in
/// colour.
class EdgeMap {
public:
    /// The sides of a pixel, as bits.
    static constexpr unsigned left = 1, right = 2, above = 4, below = 8;

    EdgeMap(int width, int height);

    /// Prefetches what `set` will write.
    [[gnu::always_inline]] void prefetchFor(const PixelBatch& tile) const {
        prefetch(&tiles_[tileIndexIn(tiles_, tile)]);
    }
    /// `levels` are sRGB, with red in the lowest byte.
    void set(const PixelBatch& tile, const PerRay<uint32_t>& regions, const PerRay<uint32_t>& levels);
    /// Returns the edges in a tile. It and the four tiles beside it must have been `set` first.
    TileEdges within(const Tile& tile) const;

    /// Values row by row, between two spare ones, so that a row can be read shifted by a pixel.
    using Rows = std::array<uint32_t, batchSize + 2>;
    /// A tile that is cut short repeats its last row and column.
    struct Pixels {
        Rows regions, levels;
    };

private:
    Image<Pixels> tiles_;
    /// The region of each tile that has only one. Most tiles of a large image do.
    Image<std::optional<uint32_t>> soleRegions_;
};

} // namespace rigsight
