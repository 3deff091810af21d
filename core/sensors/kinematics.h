#pragma once

// Derives velocity and acceleration from a pose as a function of time, by finite differences.

#include "core/base/geometry.h"

#include <functional>

namespace rigsight {

/// The motion of a frame, in the axes of the frame that its pose is measured in. The units are m/s, rad/s and
/// m/s².
struct Kinematics {
    Pose pose;
    Vec3 velocity;
    Vec3 angularVelocity;
    Vec3 acceleration;
};

/// Differentiates `poseAfter`, which takes seconds from now. At a keyframe or at a corner of a path, the
/// result is the motion that starts there.
Kinematics kinematicsOf(const std::function<Pose(double)>& poseAfter);

/// Returns the motion that an IMU sampled every `period` seconds reports at `time`, such that its readings
/// integrate to its trajectory. Smooth motion gives the instantaneous values. Near a discontinuity, which
/// would fall between two readings, the angular velocity is the mean until the next reading, and the
/// acceleration is the mean over a period to either side, weighted towards the middle.
Kinematics sampledKinematicsOf(const std::function<Pose(double)>& poseAfter, double time, double period);

} // namespace rigsight
