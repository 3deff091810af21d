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
    const auto perColumn = static_cast<float>(1 / calibration_.fx);
    const auto perRow = static_cast<float>(1 / calibration_.fy);
    const auto cx = static_cast<float>(calibration_.cx);
    const auto cy = static_cast<float>(calibration_.cy);
    const auto skew = static_cast<float>(calibration_.skew);
    for (size_t i = 0; i < x.size(); ++i) {
        const float down = (y[i] - cy) * perRow;
        directionX[i] = (x[i] - cx - skew * down) * perColumn;
        directionY[i] = down;
        directionZ[i] = 1;
    }
}

std::optional<Vec2> Pinhole::project(const Vec3& pointInOptical) const {
    if (pointInOptical.z() <= 0)
        return std::nullopt;
    const Vec2 ideal = pointInOptical.hnormalized();
    const Calibration& k = calibration_;
    return Vec2(k.fx * ideal.x() + k.skew * ideal.y() + k.cx, k.fy * ideal.y() + k.cy);
}

} // namespace rigsight
