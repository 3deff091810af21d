#pragma once

// 2D overlap tests for placing objects on the ground.

#include "core/base/geometry.h"

namespace rigsight {

/// A conservative outline of an object on the world's XY plane: a bounding polygon with 16 sides, in metres.
/// If two footprints do not overlap, neither do their objects.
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
