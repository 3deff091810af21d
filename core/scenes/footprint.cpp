#include "core/scenes/footprint.h"

#include "core/base/units.h"

namespace rigsight {

Footprint::Footprint() : low_(Reach::Constant(INFINITY)), high_(Reach::Constant(-INFINITY)) {}

Footprint::Reach Footprint::along(const Vec2& point) {
    static const Reach angles = Reach::LinSpaced(0, pi * (axes - 1) / axes);
    static const Reach cosines = angles.cos();
    static const Reach sines = angles.sin();
    return cosines * point.x() + sines * point.y();
}

void Footprint::extend(const Vec3& point) {
    const Reach reach = along(point.head<2>());
    low_ = low_.min(reach);
    high_ = high_.max(reach);
}

Footprint Footprint::movedBy(const Vec2& offset) const {
    Footprint moved = *this;
    moved.low_ += along(offset);
    moved.high_ += along(offset);
    return moved;
}

bool Footprint::isWithin(double gap, const Footprint& other) const {
    return (low_ < other.high_ + gap && other.low_ < high_ + gap).all();
}

Eigen::AlignedBox2d Footprint::bounds() const {
    return {Vec2(low_[0], low_[axes / 2]), Vec2(high_[0], high_[axes / 2])};
}

} // namespace rigsight
