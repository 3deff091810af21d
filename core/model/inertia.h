#pragma once

// The inertia that Gazebo Sim accepts: that of some real distribution of mass.

#include "core/base/geometry.h"

namespace rigsight {

/// In ascending order, in kg m².
Vec3 principalMomentsOf(const Eigen::Matrix3d& inertia);

/// No principal moment is negative, and the two smaller ones add up to the largest at least.
bool isPhysical(const Eigen::Matrix3d& inertia);

/// What to add to each of ixx, iyy and izz to make an inertia physical, with 1% to spare. The principal axes
/// stay as they are.
double inertiaShortfallOf(const Eigen::Matrix3d& inertia);

} // namespace rigsight
