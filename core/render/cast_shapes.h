#pragma once

// Turns a scene's instances into the shapes that a ray caster takes.

#include "core/render/raycast/shapes.h"

namespace rigsight {

struct Instance;

/// Returns the shapes of the `chosen` instances, whose numbers ascend. `origin` is that of the scene frame.
/// The materials of one mesh that lie among each other become one shape, so that a ray searches one tree.
std::vector<CastShape> castShapesOf(std::span<const Instance> instances, std::span<const uint32_t> chosen,
                                    const Vec3& origin);

} // namespace rigsight
