#pragma once

// Builds the live ROS messages that report detections.

#include "core/datasets/writers/ros_messages.h"

namespace rigsight {

struct LivePlan;

/// Calls `take` with the messages for each image of a sensor sample: the detections, and an overlay image
/// that shows them with the ground-truth bounding boxes. Marker poses are also sent on `/tf`.
void forEachDetectionMessage(const LivePlan& plan, const Scene& scene, Stamp stamp,
                             const SensorSample& sample, const std::function<void(const RosMessage&)>& take);

} // namespace rigsight
