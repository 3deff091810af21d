#include "core/optics/pinhole.h"

namespace rigsight {

Calibration Pinhole::fromHorizontalFov(int width, int height, double horizontalFov) {
    const double focal = width / 2.0 / std::tan(horizontalFov / 2);
    return {width, height, focal, focal, (width - 1) / 2.0, (height - 1) / 2.0};
}

void Pinhole::raysThrough(std::span<const float> x, std::span<const float> y, float* directionX,
                          float* directionY, float* directionZ) const {
    calibration_.normalise(x, y, directionX, directionY);
    std::fill_n(directionZ, x.size(), 1.0F);
}

std::optional<Vec2> Pinhole::project(const Vec3& pointInOptical) const {
    if (pointInOptical.z() <= 0)
        return std::nullopt;
    return calibration_.pixelOf(pointInOptical.hnormalized());
}

} // namespace rigsight
