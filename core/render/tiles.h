#pragma once

// Image tiles, the unit of parallel rendering, and copying between tiles and images.

#include "core/base/image.h"
#include "core/render/raycast/prefetch.h"
#include "core/render/view.h"

namespace rigsight {

/// A square of pixels that one batch of rays covers, cut short at the image's right and lower edges.
struct Tile {
    static constexpr int side = 16;
    /// A whole tile is cast in squares of this side, so that each packet's rays are neighbours.
    static constexpr int block = 4;
    int left, top, width, height;

    /// Returns how many tiles cover a row or column of that many pixels.
    static constexpr int countAlong(int pixels) { return (pixels + side - 1) / side; }
    /// Returns the tile in that column and row of tiles, in an image of that size.
    static constexpr Tile at(int column, int row, int imageWidth, int imageHeight) {
        return {column * side, row * side, std::min(side, imageWidth - column * side),
                std::min(side, imageHeight - row * side)};
    }

    /// Where a ray of a whole tile lies in it.
    static constexpr size_t columnOf(size_t ray) { return ray / packetSize % block * block + ray % block; }
    static constexpr size_t rowOf(size_t ray) {
        return ray / packetSize / block * block + ray / block % block;
    }
};

/// Returns where a pixel comes in its tile's batch, in an image of that size.
size_t rayInTile(int x, int y, int width, int height);

/// Returns a tile's index in a grid that holds one value for each tile.
template <typename Value>
size_t tileIndexIn(const Image<Value>& grid, const PixelBatch& tile) {
    return grid.indexOf(static_cast<int>(tile.x[0]) / Tile::side, static_cast<int>(tile.y[0]) / Tile::side);
}

/// Prefetches a tile of the image into the cache. Its rows lie too far apart for the hardware prefetcher.
template <typename Pixel>
[[gnu::always_inline]] inline void prefetchTile(const Image<Pixel>& image, size_t firstPixel) {
    const size_t end = std::min(image.size(), firstPixel + Tile::side * static_cast<size_t>(image.width()));
    for (size_t pixel = firstPixel; pixel + Tile::side <= end; pixel += image.width())
        prefetch(&image[pixel], Tile::side);
}

/// Calls `copy(batchIndex, pixelIndex, count)` over a tile's pixels. `count` is a compile-time constant: 4 in
/// a full tile, whose pixels are contiguous in fours, and 1 otherwise.
template <typename Copy>
void forPixelRuns(const PixelBatch& tile, Copy copy) {
    const size_t count = tile.count;
    if (count == batchSize)
        for (size_t i = 0; i < batchSize; i += 4)
            copy(i, size_t{tile.index[i]}, std::integral_constant<size_t, 4>());
    else
        for (size_t i = 0; i < count; ++i)
            copy(i, size_t{tile.index[i]}, std::integral_constant<size_t, 1>());
}

template <typename Pixel>
void copyToImage(const PixelBatch& tile, const PerRay<Pixel>& values, Image<Pixel>& image) {
    // Without this, each store would wait in turn for its row's cache line.
    prefetchTile(image, tile.index[0]);
    Pixel* pixels = image.data();
    forPixelRuns(tile, [&, pixels](size_t i, size_t pixel, auto count) {
        std::copy_n(&values[i], count(), pixels + pixel);
    });
}

template <typename Pixel>
void copyFromImage(const PixelBatch& tile, const Image<Pixel>& image, PerRay<Pixel>& values) {
    const Pixel* pixels = image.data();
    forPixelRuns(tile, [&, pixels](size_t i, size_t pixel, auto count) {
        std::copy_n(pixels + pixel, count(), &values[i]);
    });
}

} // namespace rigsight
