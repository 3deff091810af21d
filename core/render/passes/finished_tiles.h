#pragma once

// Lets a pass that reads a tile's neighbours run as soon as they are finished, while they are still in the
// cache.

#include "core/render/tiles.h"

#include <atomic>
#include <utility>
#include <vector>

namespace rigsight {

/// Counts the finished tiles around each tile of an image. Thread-safe.
class FinishedTiles {
public:
    FinishedTiles(int width, int height)
        : width_(width),
          height_(height),
          columns_(Tile::countAlong(width)),
          rows_(Tile::countAlong(height)),
          counts_(static_cast<size_t>(columns_) * rows_) {}

    /// Notes that the tile of these pixels is finished. Calls `surrounded(tile)` for each tile that is now
    /// finished together with all eight neighbours. Each tile is passed on once.
    template <typename Work>
    void add(const PixelBatch& pixels, Work surrounded) {
        const auto [left, right] = around(static_cast<int>(pixels.x[0]) / Tile::side, columns_);
        const auto [top, bottom] = around(static_cast<int>(pixels.y[0]) / Tile::side, rows_);
        for (int row = top; row < bottom; ++row)
            for (int column = left; column < right; ++column)
                if (++counts_[row * columns_ + column] ==
                    countAround(column, columns_) * countAround(row, rows_))
                    surrounded(Tile::at(column, row, width_, height_));
    }

private:
    /// Returns the first of an index and its neighbours, and the one after the last.
    static std::pair<int, int> around(int index, int count) {
        return {std::max(index - 1, 0), std::min(index + 2, count)};
    }
    static int countAround(int index, int count) {
        const auto [first, end] = around(index, count);
        return end - first;
    }

    int width_, height_; ///< In pixels.
    int columns_, rows_;
    std::vector<std::atomic<int>> counts_;
};

} // namespace rigsight
