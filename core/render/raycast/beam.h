#pragma once

#include "core/render/raycast/box_tree.h"
#include "core/render/raycast/ray_set.h"

namespace rigsight {

/// A batch of rays that all run much the same way, while shapes are tried against it.
struct Beam {
    /// A camera's rays share their origin, and those to the sun their direction.
    enum class Shared { Origin, Direction, Nothing };

    Shared shared;
    ConvexRegion region;  ///< Holds all the rays. Its origin is that of one of them.
    Vec3f direction;      ///< Of that ray.
    Eigen::Matrix3f axes; ///< Its rows run across, down and along that ray.
    RaySet live;          ///< Those that are not skipped.

    alignas(64) VectorPerRay perStep; ///< One over each direction.
    alignas(64) PerRay<float> far;    ///< Drawn in to the nearest hit so far, times its precedence; -1 for a
                                      ///< skipped ray.
};

/// Distances are compared times their shape's precedence, which is at most this much under 1.
constexpr float widestPrecedence = 4e-6F;

/// Also sets each ray's hit to a miss. False when the rays spread too widely.
bool fitBeam(const RayBatch& rays, Beam& beam, HitBatch& hits);
/// Skips, from here on, those of `tried` that have hit something.
void dropStopped(const RaySet& tried, const HitBatch& hits, Beam& beam);

/// The rays that pass through the box between their near limit and the beam's far one.
RaySet raysMeeting(const Box3f& box, const RayBatch& rays, const Beam& beam);

} // namespace rigsight
