#pragma once

// The translate and rotate gizmo of the scene view.

#include "widgets/common/viewpoint.h"

namespace rigsight {

class Sketch;

/// The increments to which a drag snaps. 0 disables snapping.
struct SnapSteps {
    double metres = 0;
    double radians = 0;
};

/// The handles that translate or rotate a pose. They keep a constant size on the screen. Screen positions are
/// in logical pixels from the top left.
struct Gizmo {
    static constexpr double radius = 68; ///< In logical pixels.
    /// The arrow or ring of `axis` (0 to 2) or, with `plane`, the square perpendicular to that axis.
    struct Handle {
        int axis;
        bool plane = false;

        bool operator==(const Handle&) const = default;
    };

    Viewpoint viewpoint;
    Pose pose; ///< In the world frame.
    bool turns = false;
    bool worldAxes = false;

    /// Returns the handle's polyline, in the world frame.
    std::vector<Vec3> outlineOf(Handle handle) const;
    /// Returns the handle within 8 pixels of a screen position, or `nullopt`.
    std::optional<Handle> handleAt(const Vec2& place) const;
    /// Returns the world pose that results from dragging `handle` between two screen positions.
    Pose dragged(Handle handle, const Vec2& from, const Vec2& to, const SnapSteps& snap) const;
    void draw(Sketch& sketch, std::optional<Handle> lit) const;

private:
    std::vector<Handle> handles() const;
    Vec3 directionOf(int axis) const;
    std::optional<Vec3> offsetOnPlane(const Vec2& place, const Vec3& normal) const;
    double angleDragged(Handle handle, const Vec2& from, const Vec2& to) const;
};

} // namespace rigsight
