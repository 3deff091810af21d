#pragma once

#include "core/base/geometry.h"

#include <functional>
#include <vector>

namespace rigsight {

/// A frame's motion, in the axes of the frame that its pose is measured in.
struct Kinematics {
    Pose pose;
    Vec3 velocity;
    Vec3 angularVelocity;
    Vec3 acceleration;
};

/// `poseAfter` takes seconds from now. At a keyframe or a corner, this is the motion that starts there.
Kinematics kinematicsOf(const std::function<Pose(double)>& poseAfter);

/// What an IMU that reads every `period` seconds gives at `time`, so that its readings integrate to its
/// motion. Where the motion is smooth, that is the instant's own. Near a sudden change, which would fall
/// between two readings, the angular velocity is the mean until the next reading, and the acceleration the
/// mean over a period to either side, weighted towards the middle.
Kinematics sampledKinematicsOf(const std::function<Pose(double)>& poseAfter, double time, double period);

} // namespace rigsight
