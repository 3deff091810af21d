#include "core/optics/pinhole.h"

namespace rigsight {

Calibration Pinhole::fromHorizontalFov(int width, int height, double horizontalFov) {
    const double focal = width / 2.0 / std::tan(horizontalFov / 2);
    return {.width = width,
            .height = height,
            .fx = focal,
            .fy = focal,
            .cx = (width - 1) / 2.0,
            .cy = (height - 1) / 2.0};
}

bool Pinhole::sameAs(const Lens& other) const {
    return dynamic_cast<const Pinhole*>(&other) && other.calibration() == calibration_;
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
