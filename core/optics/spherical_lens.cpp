#include "core/optics/spherical_lens.h"

#include "core/base/units.h"

#include <limits>

namespace rigsight {

SphericalLens::SphericalLens(Calibration calibration) : Lens(std::move(calibration)) {
    calibration_.distortionModel = "equirectangular";
    calibration_.distortion.clear();
    for (const Vec2& corner : {Vec2(-0.5, -0.5), Vec2(calibration_.width - 0.5, calibration_.height - 0.5)})
        range_ |= calibration_.normalisedOf(corner).cwiseAbs().maxCoeff() >= halfSpaceAngle;
}

void SphericalLens::raysThrough(std::span<const float> x, std::span<const float> y, float* directionX,
                                float* directionY, float* directionZ) const {
    constexpr auto pole = static_cast<float>(pi / 2 + 1e-4);
    calibration_.normalise(x, y, directionX, directionY);
    for (size_t i = 0; i < x.size(); ++i) {
        const float longitude = directionX[i];
        const float latitude = directionY[i];
        const Vec3f unit(std::cos(latitude) * std::sin(longitude), std::sin(latitude),
                         std::cos(latitude) * std::cos(longitude));
        const float length = range_ ? 1 : 1 / unit.z();
        directionX[i] = unit.x() * length;
        directionY[i] = unit.y() * length;
        directionZ[i] =
            std::abs(latitude) <= pole ? unit.z() * length : std::numeric_limits<float>::quiet_NaN();
    }
}

std::optional<Vec2> SphericalLens::project(const Vec3& pointInOptical) const {
    if (depthOf(pointInOptical) <= 0)
        return std::nullopt;
    return calibration_.pixelOf(
        {std::atan2(pointInOptical.x(), pointInOptical.z()),
         std::atan2(pointInOptical.y(), std::hypot(pointInOptical.x(), pointInOptical.z()))});
}

} // namespace rigsight
