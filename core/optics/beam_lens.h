#pragma once

// The lens of a lidar: a table of beam directions.

#include "core/optics/lens.h"

namespace rigsight {

/// Has one fixed ray direction for each pixel. There is no image between the beams, so `project` always
/// returns nullopt.
class BeamLens final : public Lens {
public:
    /// `directions` are in the optical frame, row by row. Distances are measured in multiples of each
    /// direction's length.
    BeamLens(int columns, std::vector<Vec3f> directions);

    bool sameAs(const Lens& other) const override;
    void raysThrough(std::span<const float> x, std::span<const float> y, float* directionX, float* directionY,
                     float* directionZ) const override;
    std::optional<Vec2> project(const Vec3& /*pointInOptical*/) const override { return std::nullopt; }
    bool measuresRange() const override { return true; }

private:
    std::vector<Vec3f> directions_;
};

} // namespace rigsight
