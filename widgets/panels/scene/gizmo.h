#pragma once

#include "widgets/common/viewpoint.h"

namespace rigsight {

class Sketch;

/// A drag goes in multiples of these; 0 for smoothly.
struct SnapSteps {
    double metres = 0;
    double radians = 0;
};

/// The handles that move or turn a pose. They keep their size on the screen.
struct Gizmo {
    static constexpr double radius = 68; ///< In logical pixels.
    /// An arrow or a ring, or the square across that axis.
    struct Handle {
        int axis;
        bool plane = false;

        bool operator==(const Handle&) const = default;
    };

    Viewpoint viewpoint;
    Pose pose; ///< In the world.
    bool turns = false;
    bool worldAxes = false;

    /// The line in the world along which the handle is drawn.
    std::vector<Vec3> outlineOf(Handle handle) const;
    std::optional<Handle> handleAt(const Vec2& place) const;
    /// The pose after the handle has been dragged between those places.
    Pose dragged(Handle handle, const Vec2& from, const Vec2& to, const SnapSteps& snap) const;
    void draw(Sketch& sketch, std::optional<Handle> lit) const;

private:
    std::vector<Handle> handles() const;
    Vec3 directionOf(int axis) const;
    std::optional<Vec3> offsetOnPlane(const Vec2& place, const Vec3& normal) const;
    double angleDragged(Handle handle, const Vec2& from, const Vec2& to) const;
};

} // namespace rigsight
