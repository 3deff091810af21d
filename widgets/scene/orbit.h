#pragma once

#include "core/base/geometry.h"
#include "core/base/units.h"

namespace rigsight {

/// A viewpoint that circles a target with Z up. Drags are in heights of the view.
struct Orbit {
    static constexpr double verticalFov = 36 * degree;

    Vec3 target = Vec3::Zero();
    double distance = 4;
    double heading = 0; ///< Where it looks, about Z.
    double pitch = 0.4; ///< Down from level.

    Pose worldFromEye() const {
        Pose pose = poseAt(target, {0, pitch, heading});
        return pose.translate(Vec3(-distance, 0, 0));
    }

    /// Through a point of the view, measured right and down from its centre.
    Vec3 directionThrough(const Vec2& point) const {
        return worldFromEye().linear() *
               Vec3(1, -point.x() * heightAtOneMetre(), -point.y() * heightAtOneMetre());
    }

    void turn(const Vec2& drag) {
        heading -= drag.x() * 2.5;
        pitch = std::clamp(pitch + drag.y() * 2.5, -1.55, 1.55);
    }
    void pan(const Vec2& drag) {
        target += worldFromEye().linear() * Vec3(0, drag.x(), drag.y()) * distance * heightAtOneMetre();
    }
    void zoom(double steps) { distance = std::clamp(distance * std::pow(0.85, steps), 0.02, 1e5); }

    void frame(const Bounds& bounds) {
        target = bounds.center();
        distance = std::max(bounds.diagonal().norm(), 0.15) / heightAtOneMetre();
    }

    static double heightAtOneMetre() { return 2 * std::tan(verticalFov / 2); }
};

} // namespace rigsight
