#include "core/render/view.h"

#include "core/base/threads/parallel.h"
#include "core/render/tiles.h"

namespace rigsight {
namespace {

void forTilesTouching(const Lens& lens, const Eigen::AlignedBox2d& region,
                      const std::function<void(const Tile&)>& work) {
    const int width = lens.width();
    const int height = lens.height();
    const Eigen::Array2i first = (region.min() / Tile::side).array().floor().cast<int>();
    const Eigen::Array2i count = ((region.max() / Tile::side).array().ceil().cast<int>() - first).max(0);
    parallelFor(static_cast<size_t>(count.x()) * count.y(), [&](size_t number) {
        const int left = (first.x() + static_cast<int>(number) % count.x()) * Tile::side;
        const int top = (first.y() + static_cast<int>(number) / count.x()) * Tile::side;
        work({left, top, std::min(Tile::side, width - left), std::min(Tile::side, height - top)});
    });
}

/// A full tile is cast in squares of this side, so that neighbouring rays share a vector.
constexpr int block = 4;

PixelBatch pixelsOf(const Tile& tile, int imageWidth) {
    static_assert(size_t{Tile::side} * Tile::side == batchSize);
    PixelBatch pixels;
    size_t count = 0;
    if (tile.width == Tile::side && tile.height == Tile::side) {
        for (int top = tile.top; top < tile.top + Tile::side; top += block)
            for (int left = tile.left; left < tile.left + Tile::side; left += block)
                for (int y = top; y < top + block; ++y, count += block) {
#pragma omp simd
                    for (int i = 0; i < block; ++i) {
                        pixels.x[count + i] = static_cast<float>(left + i);
                        pixels.y[count + i] = static_cast<float>(y);
                        pixels.index[count + i] = y * imageWidth + left + i;
                    }
                }
        pixels.count = count;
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
           body == other.body && seesThroughGlass == other.seesThroughGlass;
}

size_t rayInTile(int x, int y, int width, int height) {
    const int column = x % Tile::side;
    const int row = y % Tile::side;
    const int tileWidth = std::min(Tile::side, width - (x - column));
    if (tileWidth < Tile::side || height - (y - row) < Tile::side)
        return row * tileWidth + column;
    return ((row / block * (Tile::side / block) + column / block) * block + row % block) * block +
           column % block;
}

void forEachTileOf(const Lens& lens, const std::function<void(const Tile&)>& work) {
    forTilesTouching(lens, {Vec2::Zero(), Vec2(lens.width(), lens.height())}, work);
}

void forEachTile(const Lens& lens, const std::function<void(const PixelBatch&)>& work) {
    forEachTile(lens, {Vec2::Zero(), Vec2(lens.width(), lens.height())}, work);
}

void forEachTile(const Lens& lens, const Eigen::AlignedBox2d& region,
                 const std::function<void(const PixelBatch&)>& work) {
    forTilesTouching(lens, region,
                     [&, width = lens.width()](const Tile& tile) { work(pixelsOf(tile, width)); });
}

void generateCameraRays(const View& view, const Vec3& sceneOrigin, const PixelBatch& pixels, RayBatch& rays) {
    rays.count = pixels.count;
    view.lens->raysThrough({pixels.x.data(), pixels.count}, {pixels.y.data(), pixels.count},
                           rays.direction[0].data(), rays.direction[1].data(), rays.direction[2].data());
    const Eigen::Matrix3f rotation = view.worldFromOptical.linear().cast<float>();
    const Vec3f origin = (view.worldFromOptical.translation() - sceneOrigin).cast<float>();
    auto& [x, y, z] = rays.direction;
    const float far = view.far;
    for (size_t i = 0, count = pixels.count; i < count; ++i) { // with no branch, so that it is vectorised
        const bool dark = std::isnan(z[i]);
        const Vec3f along(dark ? 0 : x[i], dark ? 0 : y[i], dark ? 1 : z[i]);
        rays.far[i] = dark ? -1 : far;
        x[i] = rotation(0, 0) * along.x() + rotation(0, 1) * along.y() + rotation(0, 2) * along.z();
        y[i] = rotation(1, 0) * along.x() + rotation(1, 1) * along.y() + rotation(1, 2) * along.z();
        z[i] = rotation(2, 0) * along.x() + rotation(2, 1) * along.y() + rotation(2, 2) * along.z();
    }
    for (int axis = 0; axis < 3; ++axis)
        std::fill_n(rays.origin[axis].begin(), pixels.count, origin[axis]);
    std::fill_n(rays.near.begin(), pixels.count, view.near);
}

} // namespace rigsight
