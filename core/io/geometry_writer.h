// Shapes, materials and masses as SDF or URDF spells them. Files are named by their whole path.
#pragma once

#include "core/model/bodies.h"
#include "core/text/xml/element.h"

namespace rigsight {

struct World;

/// `<pose>`, or for URDF `<origin>`.
Element poseElement(const Pose& pose, bool urdf);
/// URDF gets the nearest of its own shapes, and `exact` is then cleared.
Element geometryElement(const Shape& shape, bool urdf, bool& exact);
Element sdfMaterialElement(const Material& material);
Element inertialElement(const Inertial& inertial, bool urdf);

/// Of the link and those that Gazebo merges into it, in its own frame. Its mass is 0 when none has any.
Inertial mergedInertialOf(const World& world, int link);

} // namespace rigsight
