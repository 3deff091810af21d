#pragma once

// Contact shadows at a coarse grid of pixels, and their interpolation over each surface.

#include "core/base/image.h"
#include "core/render/shading/surface.h"
#include "core/render/view.h"

namespace rigsight {

struct ContactGrid {
    static constexpr int cellSide = 4; ///< In pixels.

    /// What the ray through a cell's centre hit, in the scene frame. The normal is zero for a miss.
    struct Cell {
        Vec3f position = Vec3f::Zero(), normal = Vec3f::Zero();
        float light = 1;
    };

    /// Has one more cell beyond each side of the image.
    Image<Cell> cells;
    float reach; ///< In metres.

    /// Sets each point's light from the nine cells around its pixel, or to NaN if none lies on its surface.
    /// The four cells of a 2×2 square cast different rays. To avoid a pattern, each of the four gets the same
    /// total weight.
    void interpolate(const PixelBatch& pixels, size_t count, const SurfaceBatch& surfaces,
                     PerRay<float>& light) const;
};

} // namespace rigsight
