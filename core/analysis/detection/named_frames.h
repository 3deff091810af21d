#pragma once

// The named coordinate frames of a scene, in which marker poses can be reported.

#include "core/base/geometry.h"

#include <map>
#include <string>

namespace rigsight {

class Scene;

/// Returns the world pose of `world` and of each model, link, SDF frame and sensor, keyed by id and by
/// unambiguous name. A camera's pose is its optical frame, which is also listed under its images' frame_id.
std::map<std::string, Pose> framesIn(const Scene& scene);

} // namespace rigsight
