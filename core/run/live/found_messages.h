#pragma once

#include "core/datasets/ros/messages.h"

namespace rigsight {

struct LivePlan;

/// For each of a firing's pictures of that scene: what the detectors find in it, and the picture with that
/// and its true boxes drawn on. Markers also go to `/tf`.
void forEachFoundMessageOf(const LivePlan& plan, const Scene& scene, Stamp stamp, const Firing& firing,
                           const std::function<void(const RosMessage&)>& take);

} // namespace rigsight
