#pragma once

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

/// From x, y, z in metres, then roll, pitch and yaw in radians about the fixed X, Y and Z axes.
Pose poseFromXyzRpy(std::span<const double> xyzRpy);
Pose poseAt(const Vec3& position, const Vec3& rollPitchYaw = Vec3::Zero());
/// The inverse of `poseFromXyzRpy`, with pitch within ±π/2 and rounding dust cleared to zero.
std::array<double, 6> xyzRpyOf(const Pose& pose);

/// Sensor frame: X forward, Z up. Optical frame: Z forward, X right, Y down.
const Pose& sensorFromOptical();

/// A point on a coarse grid near `point`, to measure single-precision coordinates from. It is zero within 32
/// m of the origin.
Vec3 localOriginNear(const Vec3& point);

/// The axis-aligned box around a transformed box.
Bounds transformed(const Affine& targetFromSource, const Bounds& boundsInSource);

// For a record, without the rounding dust.
std::vector<double> numbersOf(const Vec3& vector);

/// x, y, z and w, as ROS has them.
std::vector<double> quaternionOf(const Eigen::Matrix3d& rotation);

} // namespace rigsight
