#pragma once

#include "core/datasets/writers/ros_messages.h"

namespace rigsight {

struct LivePlan;

/// For each of a firing's images of that scene: what the detectors find in it, and the image with that
/// and its true boxes drawn on. Markers also go to `/tf`.
void forEachFoundMessageOf(const LivePlan& plan, const Scene& scene, Stamp stamp,
                           const SensorSample& sensorSample,
                           const std::function<void(const RosMessage&)>& take);

} // namespace rigsight
