#pragma once

#include "core/base/geometry.h"

namespace rigsight {

/// The ground that something covers, as the polygon of 16 sides around it. Two that do not overlap prove that
/// the things do not.
class Footprint {
public:
    Footprint();

    void extend(const Vec3& point);
    Footprint movedBy(const Vec2& offset) const;
    bool isWithin(double gap, const Footprint& other) const;
    Eigen::AlignedBox2d bounds() const;

private:
    static constexpr int axes = 8;
    using Reach = Eigen::Array<double, axes, 1>;

    static Reach along(const Vec2& point);

    Reach low_, high_;
};

} // namespace rigsight
