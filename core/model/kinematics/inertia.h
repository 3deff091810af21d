#pragma once

// Checks and repairs inertia matrices, in kg m². Gazebo Sim accepts only those of a real distribution of
// mass.

#include "core/base/geometry.h"

namespace rigsight {

/// Returns the principal moments of inertia in ascending order, in kg m².
Vec3 principalMomentsOf(const Eigen::Matrix3d& inertia);

/// Whether no principal moment is negative, and the two smaller ones add up to at least the largest.
bool isPhysical(const Eigen::Matrix3d& inertia);

/// Returns what to add to each of ixx, iyy and izz to make an inertia physical, with 1% to spare; 0 if it is
/// physical already. The principal axes do not change.
double inertiaShortfallOf(const Eigen::Matrix3d& inertia);

} // namespace rigsight
