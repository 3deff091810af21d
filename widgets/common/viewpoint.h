// Looking at a 3D world with the mouse, for the scene and the cloud alike.
#pragma once

#include "core/base/geometry.h"

#include <optional>

class QMouseEvent;
class QWheelEvent;

namespace rigsight {

/// A pinhole view. Places in it are in logical pixels from the top left.
struct Viewpoint {
    Pose worldFromEye = Pose::Identity(); ///< X forward, Z up.
    double verticalFov = 0.63;
    double near = 0.1, far = 100;
    Vec2 size = Vec2::Ones();

    double focalLength() const { return size.y() / 2 / std::tan(verticalFov / 2); }
    Vec3 eye() const { return worldFromEye.translation(); }
    /// A unit vector in the world.
    Vec3 directionThrough(const Vec2& place) const;
    /// Empty behind the near plane.
    std::optional<Vec2> project(const Vec3& point) const;
    double metresPerPixelAt(const Vec3& point) const;

    bool operator==(const Viewpoint& other) const;
};

/// Circles a target with Z up.
struct OrbitCamera {
    Vec3 target = Vec3::Zero();
    double distance = 4;
    double heading = 0; ///< Where it looks, about Z.
    double pitch = 0.4; ///< Down from level.

    Viewpoint viewpoint(const Vec2& size) const;
    void frame(const Bounds& bounds);
    /// The left button turns; any other, or Shift, pans. `moved` is in heights of the view.
    void drag(const QMouseEvent& event, const Vec2& moved);
    void zoom(const QWheelEvent& event);
};

/// Tells a click from a drag.
class Gesture {
public:
    void press(const QMouseEvent& event);
    /// The way since the last move; zero while it may still be a click.
    Vec2 move(const QMouseEvent& event);
    bool isDrag() const { return isDrag_; }

private:
    Vec2 last_ = Vec2::Zero();
    bool isDrag_ = false;
};

Vec2 placeOf(const QMouseEvent& event);

} // namespace rigsight
