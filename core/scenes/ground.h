#pragma once

#include "core/base/random/rng.h"
#include "core/scenes/footprint.h"
#include "core/scenes/scene_roles.h"

namespace rigsight {

/// Where things are scattered: an area of a surface, and what already stands on it.
class Ground {
public:
    explicit Ground(const SceneRoles& roles);

    /// With its top as Z.
    Vec3 centre() const { return {area_.center().x(), area_.center().y(), top_}; }
    Vec2 size() const { return area_.sizes(); }

    /// Finds room for a solid that is turned so, clear of those `taken`, to which it is added.
    std::optional<Pose> findRoom(const std::vector<Vec3>& corners, const Eigen::Matrix3d& turn, double gap,
                                 std::vector<Footprint>& taken, Rng& rng) const;

private:
    struct Obstacle {
        Footprint footprint;
        double bottom, top;
    };

    void findObstacles(const SceneRoles& roles);
    /// Leans the solid with the slope and lowers it. False where it would hang over an edge.
    bool settle(const std::vector<Vec3>& corners, const Footprint& footprint, Pose& worldFromSolid) const;

    Eigen::AlignedBox2d area_;
    double top_ = 0;
    double raysFrom_ = 0;
    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<const RayCaster> surface_; ///< Null for a level plane.
    std::vector<Obstacle> obstacles_;
};

} // namespace rigsight
