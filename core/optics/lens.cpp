#include "core/optics/lens.h"

namespace rigsight {

std::optional<Vec3> Lens::rayThrough(const Vec2& pixel) const {
    const Vec2f at = pixel.cast<float>();
    Vec3f direction;
    raysThrough({&at.x(), 1}, {&at.y(), 1}, &direction.x(), &direction.y(), &direction.z());
    if (direction.hasNaN())
        return std::nullopt;
    return direction.cast<double>();
}

} // namespace rigsight
