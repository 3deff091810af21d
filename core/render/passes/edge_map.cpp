#include "core/render/passes/edge_map.h"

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

/// `region` and `level` point to the tile's first pixel.
void edgeLanes(const uint32_t* region, const uint32_t* level, const Tile& tile, int width, int height,
               TileEdges& edges) {
    for (int row = 0; row < tile.height; ++row, region += width, level += width) {
        const int y = tile.top + row;
        const std::array<std::pair<int, unsigned>, 4> neighbours{
            {{-1, EdgeMap::left},
             {1, EdgeMap::right},
             {y > 0 ? -width : 0, EdgeMap::above},
             {y + 1 < height ? width : 0, EdgeMap::below}}};
        for (int i = 0; i < tile.width; i += lanes) {
            const Ints own = loadInts(region[i]);
            Ints differences = allInts(0);
            for (const auto& [step, side] : neighbours)
                differences = hn::Or(differences, hn::Xor(own, loadInts(region[i + step])));
            if (hn::AllTrue(IntTag(), hn::Eq(differences, allInts(0))))
                continue;
            Ints sides = allInts(0);
            for (const auto& [step, side] : neighbours)
                sides = hn::Or(sides, hn::IfThenElseZero(hn::AndNot(hn::Eq(own, loadInts(region[i + step])),
                                                                    stepsVisibly(loadInts(level[i]),
                                                                                 loadInts(level[i + step]))),
                                                         allInts(static_cast<int32_t>(side))));
            const Ints x = hn::Iota(IntTag(), 0) + allInts(tile.left + i);
            sides = hn::AndNot(hn::IfThenElseZero(hn::Eq(x, allInts(0)), allInts(EdgeMap::left)), sides);
            sides =
                hn::AndNot(hn::IfThenElseZero(hn::Eq(x, allInts(width - 1)), allInts(EdgeMap::right)), sides);
            store(sides, edges.sides[row][i]);
            edges.inRow[row] |=
                bitsOf(hn::RebindMask(Tag(), hn::And(hn::Gt(sides, allInts(0)), hn::Lt(x, allInts(width)))))
                << i;
        }
    }
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

HWY_EXPORT(edgeLanes); // NOLINT(modernize-avoid-c-arrays): Highway's dispatch table

EdgeMap::EdgeMap(int width, int height)
    : regions_(width, height + 2 + static_cast<int>(octetSize) / width),
      levels_(width, regions_.height()),
      height_(height) {
    for (Image<uint32_t>* image : {&regions_, &levels_}) {
        std::ranges::fill(image->pixels().first(width), 0);
        std::ranges::fill(image->pixels().subspan(image->indexOf(0, height + 1)), 0);
    }
}

void EdgeMap::set(const PixelBatch& tile, const PerRay<uint32_t>& regions, const PerRay<Rgb8>& levels) {
    uint32_t* region = &regions_.at(0, 1);
    uint32_t* level = &levels_.at(0, 1);
    forPixelRuns(tile, [&](size_t i, size_t pixel, auto count) {
        std::copy_n(&regions[i], count(), region + pixel);
        for (size_t k = 0; k < count; ++k)
            level[pixel + k] = levels[i + k].r | levels[i + k].g << 8U | levels[i + k].b << 16U;
    });
}

TileEdges EdgeMap::within(const Tile& tile) const {
    TileEdges edges;
    HWY_DYNAMIC_DISPATCH(edgeLanes)(&regions_.at(tile.left, tile.top + 1),
                                    &levels_.at(tile.left, tile.top + 1), tile, regions_.width(), height_,
                                    edges);
    return edges;
}

void EdgeMap::prefetch(size_t firstPixel) const {
    prefetchTile(regions_, firstPixel + regions_.width());
    prefetchTile(levels_, firstPixel + levels_.width());
}

} // namespace rigsight
#endif
