#include "core/render/view.h"

#include "core/base/parallel.h"

namespace rigsight {

bool View::operator==(const View& other) const {
    return lens->sameAs(*other.lens) && worldFromOptical.matrix() == other.worldFromOptical.matrix() &&
           near == other.near && far == other.far && visibilityMask == other.visibilityMask &&
           body == other.body;
}

void forEachTile(const Lens& lens, const std::function<void(const PixelBatch&)>& work) {
    constexpr int tile = 16;
    constexpr int block = 4;
    static_assert(size_t{tile} * tile == batchSize);
    const int width = lens.width();
    const int height = lens.height();
    const int across = (width + tile - 1) / tile;
    parallelFor(static_cast<size_t>(across) * ((height + tile - 1) / tile), [&](size_t number) {
        const int left = static_cast<int>(number) % across * tile;
        const int top = static_cast<int>(number) / across * tile;
        PixelBatch pixels;
        for (int blockTop = top; blockTop < top + tile; blockTop += block)
            for (int blockLeft = left; blockLeft < left + tile; blockLeft += block)
                for (int y = blockTop; y < std::min(blockTop + block, height); ++y)
                    for (int x = blockLeft; x < std::min(blockLeft + block, width); ++x)
                        pixels.add(static_cast<float>(x), static_cast<float>(y),
                                   static_cast<size_t>(y) * width + x);
        work(pixels);
    });
}

void castThrough(const View& view, const PixelBatch& pixels, RayBatch& rays) {
    rays.count = pixels.count;
    view.lens->raysThrough({pixels.x.data(), pixels.count}, {pixels.y.data(), pixels.count},
                           rays.direction[0].data(), rays.direction[1].data(), rays.direction[2].data());
    const Eigen::Matrix3f rotation = view.worldFromOptical.linear().cast<float>();
    const Vec3f origin = view.worldFromOptical.translation().cast<float>();
    for (size_t i = 0; i < pixels.count; ++i) {
        if (std::isnan(rays.direction[2][i]))
            rays.skip(i);
        else
            rays.set(i, origin, rotation * rays.directionOf(i), view.near, view.far);
    }
}

} // namespace rigsight
