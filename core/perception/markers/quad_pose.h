#pragma once

// From a marker's outline in one or more images to its pose. Its frame has X right, Y up and Z out of its
// face.

#include "core/optics/lens.h"
#include "core/perception/markers/dictionaries.h"

namespace rigsight {

/// Moves the corners to where lines fitted along the black square's edges meet. Where the edges are too faint
/// or small to follow, it leaves them.
Quad refineQuad(const Image<uint8_t>& grey, const Quad& rough, int cells, const Lens& lens);

/// In the order of a `Quad`.
std::array<Vec3, 4> cornersOfMarker(const Vec2& size);
/// The pose that best puts those corners at these points.
Pose poseFromCorners(const std::array<Vec3, 4>& points);

/// In the optical frame. Empty where the lens has no ray for a corner.
std::optional<Pose> poseOfQuad(const Quad& corners, const Vec2& size, const Lens& lens);

} // namespace rigsight
