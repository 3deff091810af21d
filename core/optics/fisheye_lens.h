#pragma once

// Fisheye and other radially symmetric camera models.

#include "core/optics/lens.h"
#include "core/optics/radial_curve.h"

namespace rigsight {

/// Kannala-Brandt, as in OpenCV's fisheye module: θ (1 + k1 θ² + k2 θ⁴ + k3 θ⁶ + k4 θ⁸).
RadiusAt kannalaBrandt(const std::array<double, 4>& coefficients);

/// Any lens whose image radius depends on the angle from the axis alone, up to 360° wide.
class FisheyeLens final : public Lens {
public:
    /// No light comes from further off the axis than `cutoff` radians. A calibration with no coefficients is
    /// given the nearest Kannala-Brandt ones.
    FisheyeLens(Calibration calibration, RadiusAt radiusAt, double cutoff);

    bool sameAs(const Lens& other) const override;
    void raysThrough(std::span<const float> x, std::span<const float> y, float* directionX, float* directionY,
                     float* directionZ) const override;
    std::optional<Vec2> project(const Vec3& pointInOptical) const override;
    bool measuresRange() const override { return widestInImage_ >= halfSpaceAngle; }

private:
    RadiusAt radiusAt_;
    double widest_; ///< The angle from the axis at the cutoff or the fold, in radians.
    /// The smaller of `widest_` and the angle at the image's farthest corner.
    double widestInImage_;
    AngleTable table_;
};

} // namespace rigsight
