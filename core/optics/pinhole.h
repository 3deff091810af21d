#pragma once

// The pinhole camera model, with no distortion.

#include "core/optics/lens.h"

namespace rigsight {

/// An ideal perspective lens. Its depth is the distance along the optical axis.
class Pinhole final : public Lens {
public:
    explicit Pinhole(Calibration calibration) : Lens(std::move(calibration)) {}

    /// Returns a calibration with square pixels and a centred principal point. `horizontalFov`, in radians,
    /// spans the image from edge to edge.
    static Calibration fromHorizontalFov(int width, int height, double horizontalFov);

    void raysThrough(std::span<const float> x, std::span<const float> y, float* directionX, float* directionY,
                     float* directionZ) const override;
    std::optional<Vec2> project(const Vec3& pointInOptical) const override;
    bool keepsLinesStraight() const override { return true; }
};

} // namespace rigsight
