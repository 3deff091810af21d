#pragma once

// The places at which a requirement's object is tried. Lengths are in metres, in the region's frame.

#include "core/model/kinematics/placement.h"
#include "core/model/outline.h"
#include "core/model/requirement.h"

namespace rigsight {

class Scene;

/// The region's shape, which does not depend on how finely it is sampled.
struct RegionShape {
    /// The frame is level and at the robot's origin, with Z from the floor. With no robot it is the world's.
    Pose worldFromRegion = Pose::Identity();
    Outline footprint;       ///< The convex hull of the robot's base and wheels, without its devices.
    std::vector<Vec3> reach; ///< For a workspace, positions of the tip.

    double distanceFromFootprint(const Vec2& point) const;
};

/// `robot` is a top-level model, or `none`. Throws Failure.
RegionShape regionShapeOf(const Scene& scene, int robot, const Requirement& requirement,
                          const Overrides& overrides);

/// Places on a regular grid.
struct RegionGrid {
    std::vector<Pose> places; ///< Of the object's centre. Any object but a box faces the robot.
    std::vector<Eigen::Vector3i> cells;
    double spacing = 0;
    /// The sides of one cell, which are near `spacing` and divide the region's box evenly.
    Vec3 cell = Vec3::Zero();
    bool isVolume = false;

    /// Returns the area in m², or the volume in m³, that one place stands for.
    double cellSize() const { return isVolume ? cell.prod() : cell.x() * cell.y(); }
};

/// Returns about `count` places for an object with these half sides. Throws Failure if it fits nowhere.
RegionGrid regionGridOf(const RegionShape& shape, const Requirement& requirement, const Vec3& half,
                        size_t count);

/// Returns about `count` sets of joint positions that span the travel of the robot's joints, other than its
/// wheels. The first is `start`. None takes a link below the floor.
std::vector<Overrides> posturesOf(const Scene& scene, int robot, const Overrides& start, size_t count);

/// Whether the link moves against the robot's base and reaches the floor, as a wheel or a caster does.
std::vector<bool> rollingLinksOf(const Scene& scene, int robot);

} // namespace rigsight
