#include "core/render/passes/finished_tiles.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace rigsight {
namespace {

TEST(FinishedTiles, PassesOnEachPixelOnceAndOnlyAfterItsNeighbours) {
    std::mt19937 random(1);
    for (const auto& [width, height] : {std::pair{1, 1}, {16, 16}, {100, 7}, {33, 90}, {64, 48}}) {
        const int columns = Tile::countAlong(width);
        std::vector<int> order(static_cast<size_t>(columns) * Tile::countAlong(height));
        std::iota(order.begin(), order.end(), 0);
        std::ranges::shuffle(order, random);

        std::vector<bool> isFinished(order.size());
        std::vector<int> timesPassed(static_cast<size_t>(width) * height);
        const auto check = [&, width = width, height = height](const Tile& tile) {
            for (int y = std::max(tile.top - 1, 0); y < std::min(tile.top + tile.height + 1, height); ++y)
                for (int x = std::max(tile.left - 1, 0); x < std::min(tile.left + tile.width + 1, width); ++x)
                    EXPECT_TRUE(isFinished[y / Tile::side * columns + x / Tile::side]) << x << ", " << y;
            for (int y = tile.top; y < tile.top + tile.height; ++y)
                for (int x = tile.left; x < tile.left + tile.width; ++x)
                    ++timesPassed.at(y * width + x);
        };
        FinishedTiles finished(width, height);
        for (const int number : order) {
            const Tile tile = Tile::at(number % columns, number / columns, width, height);
            PixelBatch pixels;
            pixels.add(static_cast<float>(tile.left), static_cast<float>(tile.top), 0);
            isFinished[number] = true;
            finished.add(pixels, check);
        }
        EXPECT_EQ(timesPassed, std::vector<int>(timesPassed.size(), 1)) << width << "x" << height;
    }
}

} // namespace
} // namespace rigsight
