#include "core/render/view.h"

#include "core/base/parallel.h"

namespace rigsight {

bool View::operator==(const View& other) const {
    return lens->sameAs(*other.lens) && worldFromOptical.matrix() == other.worldFromOptical.matrix() &&
           near == other.near && far == other.far && visibilityMask == other.visibilityMask &&
           body == other.body;
}

void forEachTile(const Lens& lens, const std::function<void(const PixelBatch&)>& work) {
    forEachTile(lens, {Vec2::Zero(), Vec2(lens.width(), lens.height())}, work);
}

void forEachTile(const Lens& lens, const Eigen::AlignedBox2d& region,
                 const std::function<void(const PixelBatch&)>& work) {
    constexpr int tile = 16;
    constexpr int block = 4;
    static_assert(size_t{tile} * tile == batchSize);
    const int width = lens.width();
    const int height = lens.height();
    const Eigen::Array2i first = (region.min() / tile).array().floor().cast<int>();
    const Eigen::Array2i count = ((region.max() / tile).array().ceil().cast<int>() - first).max(0);
    parallelFor(static_cast<size_t>(count.x()) * count.y(), [&](size_t number) {
        const int left = (first.x() + static_cast<int>(number) % count.x()) * tile;
        const int top = (first.y() + static_cast<int>(number) / count.x()) * tile;
        PixelBatch pixels;
        for (int i = 0; i < tile * tile; ++i) {
            const int x = left + i / (block * block) % (tile / block) * block + i % block;
            const int y = top + i / (block * tile) * block + i / block % block;
            pixels.x[i] = static_cast<float>(x);
            pixels.y[i] = static_cast<float>(y);
            pixels.index[i] = y * width + x;
        }
        if (left + tile <= width && top + tile <= height)
            pixels.count = batchSize;
        else // drop what hangs over the image's edge
            for (size_t i = 0; i < batchSize; ++i)
                if (pixels.x[i] < static_cast<float>(width) && pixels.y[i] < static_cast<float>(height))
                    pixels.add(pixels.x[i], pixels.y[i], pixels.index[i]);
        work(pixels);
    });
}

void castThrough(const View& view, const PixelBatch& pixels, RayBatch& rays) {
    rays.count = pixels.count;
    view.lens->raysThrough({pixels.x.data(), pixels.count}, {pixels.y.data(), pixels.count},
                           rays.direction[0].data(), rays.direction[1].data(), rays.direction[2].data());
    const Eigen::Matrix3f rotation = view.worldFromOptical.linear().cast<float>();
    const Vec3f origin = view.worldFromOptical.translation().cast<float>();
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
