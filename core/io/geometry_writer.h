#pragma once

// Writes poses, shapes, materials and inertia as SDF or URDF elements. File paths are written as absolute.

#include "core/model/kinematics/bodies.h"
#include "core/text/xml/element.h"

namespace rigsight {

struct World;

/// Returns an SDF `<pose>` or a URDF `<origin>`, in metres and radians.
Element poseElement(const Pose& pose, bool urdf, int significantDigits = 12);
/// Returns a `<geometry>`. A shape that URDF lacks is replaced by the closest one it has, whichever format is
/// written, and `exact` is then set to false.
Element geometryElement(const Shape& shape, bool urdf, bool& exact, int significantDigits = 12);
Element sdfMaterialElement(const Material& material);
Element inertialElement(const Inertial& inertial, bool urdf);

/// Returns the combined inertia of the link and the links that Gazebo lumps into it, in the link's frame. The
/// mass is 0 if none of them has mass.
Inertial mergedInertialOf(const World& world, int link);

} // namespace rigsight
