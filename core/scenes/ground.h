#pragma once

// Placement of scattered objects on a surface, without collisions.

#include "core/base/random/rng.h"
#include "core/scenes/footprint.h"
#include "core/scenes/scene_roles.h"

namespace rigsight {

/// The area in which objects are scattered, and the obstacles already on it. In metres, in the world frame.
class Ground {
public:
    explicit Ground(const SceneRoles& roles);

    /// The centre of the area. Z is the height of the surface there.
    Vec3 centre() const { return {area_.center().x(), area_.center().y(), top_}; }
    Vec2 size() const { return area_.sizes(); }

    /// Finds a random world pose for a solid with these hull `corners` and the rotation `turn`, at least
    /// `gap` from obstacles and from the `taken` footprints. Adds its footprint to `taken`. Returns nullopt
    /// if no room is found.
    std::optional<Pose> findRoom(const std::vector<Vec3>& corners, const Eigen::Matrix3d& turn, double gap,
                                 std::vector<Footprint>& taken, Rng& rng) const;

private:
    struct Obstacle {
        Footprint footprint;
        double bottom, top;
    };

    void findObstacles(const SceneRoles& roles);
    /// Tilts the solid to the slope and lowers it onto the surface. Returns false if it would overhang an
    /// edge, or if the ground is too steep or uneven.
    bool settle(const std::vector<Vec3>& corners, const Footprint& footprint, Pose& worldFromSolid) const;

    Eigen::AlignedBox2d area_;
    double top_ = 0;
    double raysFrom_ = 0;
    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<const RayCaster> surface_; ///< Null for a level plane.
    std::vector<Obstacle> obstacles_;
};

} // namespace rigsight
