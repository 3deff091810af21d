#pragma once

#include "core/base/geometry.h"

#include <map>
#include <string>

namespace rigsight {

class Scene;

/// In the world: `world`, and each model, link, SDF frame and sensor. A camera's is its optical frame, which
/// also goes by the name that its images are stamped with.
std::map<std::string, Pose> framesIn(const Scene& scene);

} // namespace rigsight
