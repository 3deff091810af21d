#pragma once

// Intersection of a beam with a triangle mesh, by rasterisation.

#include "core/render/raycast/beam.h"
#include "core/render/raycast/shapes.h"

namespace rigsight {

/// Tests the `chosen` rays of a beam against a mesh, and keeps each nearer hit in `hits` and `beam.far`. Rays
/// that share an origin or a direction are points in a plane, so each triangle is set up once and tested only
/// against the points that it covers. Returns false if the rays share neither or Embree would be faster; some
/// hits may then be missing. `precedences` has one for each of the mesh's parts.
bool rasterise(const CastShape& shape, const Affine& shapeFromWorld, const float* precedences,
               const RayBatch& rays, const RaySet& chosen, float heading, Beam& beam, HitBatch& hits);

} // namespace rigsight
