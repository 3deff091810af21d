#pragma once

// The equirectangular camera model, for panoramas.

#include "core/optics/lens.h"

namespace rigsight {

/// Columns are equal steps of longitude, and rows of latitude. The focal lengths are in pixels per radian.
class SphericalLens final : public Lens {
public:
    explicit SphericalLens(Calibration calibration);

    void raysThrough(std::span<const float> x, std::span<const float> y, float* directionX, float* directionY,
                     float* directionZ) const override;
    std::optional<Vec2> project(const Vec3& pointInOptical) const override;
    bool measuresRange() const override { return range_; }

private:
    bool range_ = false;
};

} // namespace rigsight
