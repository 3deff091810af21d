#include "core/render/view.h"

#include "core/base/threads/parallel.h"
#include "core/render/tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/view.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

void listWholeTile(const Tile& tile, int imageWidth, PixelBatch& pixels) {
    static_assert(size_t{Tile::side} * Tile::side == batchSize &&
                  size_t{Tile::block} * Tile::block == packetSize);
    for (size_t i = 0; i < batchSize; i += lanes) {
        const Ints lane = hn::Iota(IntTag(), 0);
        const Ints x = allInts(tile.left + static_cast<int>(Tile::columnOf(i))) +
                       hn::And(lane, allInts(Tile::block - 1));
        const Ints y = allInts(tile.top + static_cast<int>(Tile::rowOf(i))) + hn::ShiftRight<2>(lane);
        store(hn::ConvertTo(Tag(), x), pixels.x[i]);
        store(hn::ConvertTo(Tag(), y), pixels.y[i]);
        store(y * allInts(imageWidth) + x, pixels.index[i]);
    }
    pixels.count = batchSize;
}

/// `rays` holds the directions in the optical frame.
void placeRays(const View& view, const Vec3f& origin, RayBatch& rays) {
    const Eigen::Matrix3f rotation = view.worldFromOptical.linear().cast<float>();
    const Vectors from = all(origin);
    const Floats near = all(view.near);
    const Floats far = all(view.far);
    for (size_t i = 0, count = rays.count; i < count; i += lanes) {
        const Vectors optical = load(rays.direction, i);
        const Mask isLit = hn::Eq(optical.z, optical.z);
        store(rotation * choose(isLit, optical, {all(0), all(0), all(1)}), rays.direction, i);
        store(from, rays.origin, i);
        store(near, rays.near[i]);
        store(hn::IfThenElse(isLit, far, all(-1)), rays.far[i]);
    }
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {
namespace {

// NOLINTBEGIN(modernize-avoid-c-arrays): Highway's dispatch tables
HWY_EXPORT(listWholeTile);
HWY_EXPORT(placeRays);
// NOLINTEND(modernize-avoid-c-arrays)

PixelBatch pixelsOf(const Tile& tile, int imageWidth) {
    PixelBatch pixels;
    if (tile.width == Tile::side && tile.height == Tile::side) {
        HWY_DYNAMIC_DISPATCH(listWholeTile)(tile, imageWidth, pixels);
        return pixels;
    }
    for (int y = tile.top; y < tile.top + tile.height; ++y)
        for (int x = tile.left; x < tile.left + tile.width; ++x)
            pixels.add(static_cast<float>(x), static_cast<float>(y), static_cast<size_t>(y) * imageWidth + x);
    return pixels;
}

} // namespace

bool View::operator==(const View& other) const {
    return lens->sameAs(*other.lens) && worldFromOptical.matrix() == other.worldFromOptical.matrix() &&
           near == other.near && far == other.far && visibilityMask == other.visibilityMask &&
           body == other.body && housing == other.housing && seesThroughGlass == other.seesThroughGlass;
}

size_t rayInTile(int x, int y, int width, int height) {
    const int column = x % Tile::side;
    const int row = y % Tile::side;
    const int tileWidth = std::min(Tile::side, width - (x - column));
    if (tileWidth < Tile::side || height - (y - row) < Tile::side)
        return row * tileWidth + column;
    constexpr int block = Tile::block;
    return ((row / block * (Tile::side / block) + column / block) * block + row % block) * block +
           column % block;
}

void forEachTile(const Lens& lens, const std::function<void(const PixelBatch&)>& work) {
    forEachTile(lens, {Vec2::Zero(), Vec2(lens.width(), lens.height())}, work);
}

void forEachTile(const Lens& lens, const Eigen::AlignedBox2d& region,
                 const std::function<void(const PixelBatch&)>& work) {
    const int width = lens.width();
    const int height = lens.height();
    const Eigen::Array2i first = (region.min() / Tile::side).array().floor().cast<int>();
    const Eigen::Array2i count = ((region.max() / Tile::side).array().ceil().cast<int>() - first).max(0);
    parallelFor(static_cast<size_t>(count.x()) * count.y(), [&](size_t number) {
        // Column by column in bands of a few rows, so that the triangles and texels that neighbouring tiles
        // share are still in the cache.
        constexpr int bandRows = 4;
        const int top = static_cast<int>(number) / (bandRows * count.x()) * bandRows;
        const int inBand = static_cast<int>(number) - top * count.x();
        const int rows = std::min(bandRows, count.y() - top);
        const int column = first.x() + inBand / rows;
        const int row = first.y() + top + inBand % rows;
        work(pixelsOf(Tile::at(column, row, width, height), width));
    });
}

void generateCameraRays(const View& view, const Vec3& sceneOrigin, const PixelBatch& pixels, RayBatch& rays) {
    rays.count = pixels.count;
    view.lens->raysThrough({pixels.x.data(), pixels.count}, {pixels.y.data(), pixels.count},
                           rays.direction[0].data(), rays.direction[1].data(), rays.direction[2].data());
    HWY_DYNAMIC_DISPATCH(placeRays)(view, (view.worldFromOptical.translation() - sceneOrigin).cast<float>(),
                                    rays);
}

} // namespace rigsight
#endif
