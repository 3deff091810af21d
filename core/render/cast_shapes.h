#pragma once

// Turns a scene's instances into the shapes that a ray caster takes.

#include "core/render/raycast/shapes.h"

namespace rigsight {

struct Instance;

/// Returns the shapes of the `chosen` instances, whose numbers ascend. `origin` is that of the scene frame.
/// The opaque materials of one mesh become one shape, except for small ones, so that a ray searches one tree.
std::vector<CastShape> castShapesOf(std::span<const Instance> instances, std::span<const uint32_t> chosen,
                                    const Vec3& origin);

} // namespace rigsight
