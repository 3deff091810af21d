#pragma once

// The perspective camera model with lens distortion.

#include "core/optics/lens.h"
#include "core/optics/radial_curve.h"

namespace rigsight {

/// A perspective lens with Brown-Conrady or rational distortion, as OpenCV defines them.
class DistortedLens final : public Lens {
public:
    /// The coefficients are k1, k2, p1, p2 and k3, then k4, k5 and k6 for the rational model.
    explicit DistortedLens(Calibration calibration);

    void raysThrough(std::span<const float> x, std::span<const float> y, float* directionX, float* directionY,
                     float* directionZ) const override;
    std::optional<Vec2> project(const Vec3& pointInOptical) const override;

private:
    RadiusAt radialPart() const;

    std::array<double, 8> coefficients_;
    double foldAngle_;
    AngleTable firstGuess_;
};

/// Returns the calibration in OpenCV's model that best fits, over the whole image, a lens whose distortion is
/// centred on the pixel `centre` instead of the principal point.
Calibration withDistortionAbout(const Calibration& calibration, const Vec2& centre);

} // namespace rigsight
