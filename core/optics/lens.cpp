#include "core/optics/lens.h"

#include <typeinfo>

namespace rigsight {

std::vector<double> Calibration::rectificationMatrix() const {
    return rectification.empty() ? std::vector<double>{1, 0, 0, 0, 1, 0, 0, 0, 1} : rectification;
}

std::vector<double> Calibration::projectionMatrix() const {
    return projection.empty() ? std::vector<double>{fx, skew, cx, 0, 0, fy, cy, 0, 0, 0, 1, 0} : projection;
}

Vec2 Calibration::normalisedOf(const Vec2& pixel) const {
    const double down = (pixel.y() - cy) / fy;
    return {(pixel.x() - cx - skew * down) / fx, down};
}

double Calibration::cornerRadius() const {
    double radius = 0;
    for (const double x : {-0.5, width - 0.5})
        for (const double y : {-0.5, height - 0.5})
            radius = std::max(radius, normalisedOf({x, y}).norm());
    return radius;
}

void Calibration::normalise(std::span<const float> x, std::span<const float> y, float* across,
                            float* down) const {
    const auto perColumn = static_cast<float>(1 / fx);
    const auto perRow = static_cast<float>(1 / fy);
    const auto centreX = static_cast<float>(cx);
    const auto centreY = static_cast<float>(cy);
    const auto slant = static_cast<float>(skew);
    for (size_t i = 0; i < x.size(); ++i) {
        down[i] = (y[i] - centreY) * perRow;
        across[i] = (x[i] - centreX - slant * down[i]) * perColumn;
    }
}

bool Lens::sameAs(const Lens& other) const {
    return typeid(*this) == typeid(other) && calibration_ == other.calibration_;
}

std::optional<Vec3> Lens::rayThrough(const Vec2& pixel) const {
    const Vec2f at = pixel.cast<float>();
    Vec3f direction;
    raysThrough({&at.x(), 1}, {&at.y(), 1}, &direction.x(), &direction.y(), &direction.z());
    if (direction.hasNaN())
        return std::nullopt;
    return direction.cast<double>();
}

} // namespace rigsight
