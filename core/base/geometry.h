#pragma once

// Vector, transform and bounding box types, and conversions of poses. Units are metres and radians.

#include <Eigen/Geometry>

#include <array>
#include <span>
#include <vector>

namespace rigsight {

using Vec2 = Eigen::Vector2d;
using Vec3 = Eigen::Vector3d;
using Vec2f = Eigen::Vector2f;
using Vec3f = Eigen::Vector3f;
using Quaternion = Eigen::Quaterniond;
using Bounds = Eigen::AlignedBox3d;
/// A rigid transform. Name both frames: `worldFromSensor * pointInSensor`.
using Pose = Eigen::Isometry3d;
/// A transform that may also scale.
using Affine = Eigen::Affine3d;

/// Builds a pose from x, y, z in metres, then roll, pitch and yaw in radians about the fixed X, Y and Z axes.
Pose poseFromXyzRpy(std::span<const double> xyzRpy);
Pose poseAt(const Vec3& position, const Vec3& rollPitchYaw = Vec3::Zero());
/// The inverse of `poseFromXyzRpy`. Pitch is within ±π/2, and magnitudes below 1e-12 become zero.
std::array<double, 6> xyzRpyOf(const Pose& pose);

/// The rotation from the optical frame (Z forward, X right, Y down) to the sensor frame (X forward, Z up).
const Pose& sensorFromOptical();

/// Returns the nearest point on a 64 m grid, as an origin for single-precision coordinates near `point`. It
/// is zero within 32 m of the origin on each axis.
Vec3 localOriginNear(const Vec3& point);

/// Returns the axis-aligned bounding box of a transformed box. An empty box stays empty.
Bounds transformed(const Affine& targetFromSource, const Bounds& boundsInSource);

// These round to nine decimals, so that output files do not show floating-point error.
std::vector<double> numbersOf(const Vec3& vector);

/// Returns the quaternion in ROS's order, x, y, z, w, with w never negative.
std::vector<double> quaternionOf(const Eigen::Matrix3d& rotation);

} // namespace rigsight
