#include "core/render/passes/edge_map.h"

#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/passes/edge_map.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

/// A step of fewer levels than this does not look jagged.
constexpr int visibleStep = 12;

HWY_INLINE auto stepsVisibly(Ints first, Ints second) {
    const auto step = [&](int32_t channel) HWY_ATTR {
        return hn::Gt(
            hn::Abs(hn::And(first, allInts(255 * channel)) - hn::And(second, allInts(255 * channel))),
            allInts((visibleStep - 1) * channel));
    };
    return hn::Or(step(1), hn::Or(step(0x100), step(0x10000)));
}

constexpr size_t side = Tile::side;

/// The tile itself, and those to its left, right, top and bottom, which are null beyond the image.
using Neighbourhood = std::array<const EdgeMap::Pixels*, 5>;

/// Returns the values at pixels from `column` on, and then at their four neighbours. Beyond the image, a
/// pixel is its own neighbour.
HWY_INLINE std::array<Ints, 5>
valuesAround(const Neighbourhood& tiles, EdgeMap::Rows EdgeMap::Pixels::* values, size_t row, size_t column) {
    const auto at = [&](size_t tile, size_t y, size_t x) -> const uint32_t& {
        return (tiles[tile]->*values)[1 + y * side + x];
    };
    const Ints x = hn::Iota(IntTag(), 0) + allInts(static_cast<int32_t>(column));
    const uint32_t* own = &at(0, row, column);
    const uint32_t left = tiles[1] ? at(1, row, side - 1) : at(0, row, 0);
    const uint32_t right = tiles[2] ? at(2, row, 0) : at(0, row, side - 1);
    const uint32_t& top = tiles[3] ? at(3, side - 1, column) : at(0, 0, column);
    const uint32_t& bottom = tiles[4] ? at(4, 0, column) : at(0, side - 1, column);
    return {
        loadInts(*own),
        hn::IfThenElse(hn::Eq(x, allInts(0)), allInts(static_cast<int32_t>(left)), loadInts(own[-1])),
        hn::IfThenElse(hn::Eq(x, allInts(side - 1)), allInts(static_cast<int32_t>(right)), loadInts(own[1])),
        loadInts(row > 0 ? at(0, row - 1, column) : top),
        loadInts(row + 1 < side ? at(0, row + 1, column) : bottom)};
}

void edgeLanes(const Neighbourhood& tiles, const Tile& tile, TileEdges& edges) {
    for (size_t row = 0; std::cmp_less(row, tile.height); ++row) {
        for (size_t column = 0; column < side; column += lanes) {
            const std::array<Ints, 5> regions = valuesAround(tiles, &EdgeMap::Pixels::regions, row, column);
            const std::array<Ints, 5> levels = valuesAround(tiles, &EdgeMap::Pixels::levels, row, column);
            Ints sides = allInts(0);
#pragma GCC unroll 4
            for (size_t i = 1; i < regions.size(); ++i)
                sides = hn::Or(sides, hn::IfThenElseZero(hn::AndNot(hn::Eq(regions[0], regions[i]),
                                                                    stepsVisibly(levels[0], levels[i])),
                                                         allInts(1 << (i - 1))));
            store(sides, edges.sides[row][column]);
            edges.inRow[row] |= bitsOf(hn::RebindMask(Tag(), hn::Gt(sides, allInts(0)))) << column;
        }
        edges.inRow[row] &= (1U << tile.width) - 1;
    }
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

HWY_EXPORT(edgeLanes); // NOLINT(modernize-avoid-c-arrays): Highway's dispatch table

EdgeMap::EdgeMap(int width, int height)
    : tiles_(Tile::countAlong(width), Tile::countAlong(height)),
      soleRegions_(tiles_.width(), tiles_.height()) {}

void EdgeMap::set(const PixelBatch& tile, const PerRay<uint32_t>& regions, const PerRay<uint32_t>& levels) {
    const size_t count = tile.count;
    const size_t number = tileIndexIn(tiles_, tile);
    Pixels& pixels = tiles_[number];
    const auto copy = [&](size_t ray, size_t place, size_t length) {
        std::memcpy(&pixels.regions[1 + place], &regions[ray], length * sizeof(uint32_t));
        std::memcpy(&pixels.levels[1 + place], &levels[ray], length * sizeof(uint32_t));
    };
    if (count == batchSize) {
#pragma GCC unroll 64
        for (size_t ray = 0; ray < batchSize; ray += Tile::block)
            copy(ray, Tile::rowOf(ray) * Tile::side + Tile::columnOf(ray), Tile::block);
    } else {
        const auto width = static_cast<size_t>(tile.x[count - 1] - tile.x[0]) + 1;
        for (size_t place = 0; place < batchSize; ++place)
            copy(std::min(place / Tile::side, count / width - 1) * width +
                     std::min(place % Tile::side, width - 1),
                 place, 1);
    }
    uint32_t differences = 0;
    for (size_t i = 0; i < count; ++i)
        differences |= regions[i] ^ regions[0];
    soleRegions_[number] = differences == 0 ? std::optional(regions[0]) : std::nullopt;
}

TileEdges EdgeMap::within(const Tile& tile) const {
    const int x = tile.left / Tile::side;
    const int y = tile.top / Tile::side;
    std::array<const Pixels*, 5> tiles{};
    bool isPlain = soleRegions_.at(x, y).has_value();
    // The neighbours come in the order of their side bits.
    for (size_t i = 0;
         const auto& [column, row] : {std::pair{x, y}, {x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
        if (column >= 0 && column < tiles_.width() && row >= 0 && row < tiles_.height()) {
            tiles[i] = &tiles_.at(column, row);
            isPlain = isPlain && soleRegions_.at(column, row) == soleRegions_.at(x, y);
        }
        ++i;
    }
    TileEdges edges;
    if (!isPlain)
        HWY_DYNAMIC_DISPATCH(edgeLanes)(tiles, tile, edges);
    return edges;
}

} // namespace rigsight
#endif
