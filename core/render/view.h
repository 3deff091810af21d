#pragma once

#include "core/optics/lens.h"
#include "core/render/raycast/rays.h"

#include <functional>
#include <memory>

namespace rigsight {

/// All that decides which surface each pixel sees. Sensors with equal views share their hits.
struct View {
    std::shared_ptr<const Lens> lens;
    Pose worldFromOptical = Pose::Identity();
    float near = 0.1F; ///< In the lens's depth.
    float far = 100;
    uint32_t visibilityMask = 0xFFFFFFFF;
    /// The rigid body that carries the sensor. Its own housing is never "too near".
    int body = -1;

    bool operator==(const View& other) const;
};

/// Positions in an image, and the pixel that each belongs to.
struct PixelBatch {
    size_t count = 0;
    PerRay<float> x;
    PerRay<float> y;
    PerRay<uint32_t> index;

    void add(float atX, float atY, size_t pixelIndex) {
        x[count] = atX;
        y[count] = atY;
        index[count++] = static_cast<uint32_t>(pixelIndex);
    }
};

/// Calls `work` on all cores with the pixel centres of each tile, in blocks of 4x4.
void forEachTile(const Lens& lens, const std::function<void(const PixelBatch&)>& work);
/// The same for the tiles that touch `region`, which is in pixel edges and within the image.
void forEachTile(const Lens& lens, const Eigen::AlignedBox2d& region,
                 const std::function<void(const PixelBatch&)>& work);

/// The view's rays through `pixels`, from its near to its far limit, in the frame of a scene with that
/// origin.
void castThrough(const View& view, const Vec3& sceneOrigin, const PixelBatch& pixels, RayBatch& rays);

} // namespace rigsight
