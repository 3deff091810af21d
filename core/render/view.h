#pragma once

// A camera view, and the generation of its rays tile by tile.

#include "core/optics/lens.h"
#include "core/render/raycast/rays.h"

#include <functional>
#include <memory>
#include <vector>

namespace rigsight {

/// All that decides which surface each pixel sees. Sensors with equal views share their hits.
struct View {
    std::shared_ptr<const Lens> lens;
    Pose worldFromOptical = Pose::Identity();
    float near = 0.1F; ///< The near and far limits are in metres, as the lens defines depth.
    float far = 100;
    uint32_t visibilityMask = 0xFFFFFFFF;
    int body = -1; ///< The rigid body that carries the sensor, or -1.
    /// The links whose surfaces never count as `HitBuffer::tooNear`. If it is empty, all those of `body`.
    std::vector<int> housing;
    bool seesThroughGlass = false; ///< Whether the hit buffer leaves out clear glass.

    bool operator==(const View& other) const;
};

/// Sample positions in pixels, with pixel centres at integers, and the row-major index of each sample's
/// pixel.
struct PixelBatch {
    size_t count = 0;
    alignas(64) PerRay<float> x;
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
/// Calls `work` likewise for the tiles that touch `region`, which is in pixel-edge coordinates and within the
/// image.
void forEachTile(const Lens& lens, const Eigen::AlignedBox2d& region,
                 const std::function<void(const PixelBatch&)>& work);

/// Sets `rays` to the view's rays through `pixels`, from the near to the far limit, in the frame of a scene
/// with that origin. A ray is skipped where the lens has none.
void generateCameraRays(const View& view, const Vec3& sceneOrigin, const PixelBatch& pixels, RayBatch& rays);

} // namespace rigsight
