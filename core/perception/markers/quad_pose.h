#pragma once

// Estimates a marker's pose from its corners. The marker frame has X right, Y up and Z out of its face.

#include "core/optics/lens.h"
#include "core/perception/markers/dictionaries.h"

namespace rigsight {

/// Moves the corners to the intersections of lines fitted to the black square's edges. Leaves them unchanged
/// if the edges are too faint or too short to follow.
Quad refineQuad(const Image<uint8_t>& grey, const Quad& rough, int cells, const Lens& lens);

/// Returns the corners in the marker frame, in the order of a `Quad`.
std::array<Vec3, 4> cornersOfMarker(const Vec2& size);
/// Returns the pose that best maps `cornersOfMarker` to these points.
Pose poseFromCorners(const std::array<Vec3, 4>& points);

/// Returns the marker's pose in the optical frame, in the unit of `size`. Empty if the lens has no ray for a
/// corner, or no pose fits.
std::optional<Pose> poseOfQuad(const Quad& corners, const Vec2& size, const Lens& lens);

} // namespace rigsight
