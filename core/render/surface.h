#pragma once

#include "core/render/ray_runs.h"

namespace rigsight {

struct Instance;
class Scene;

/// The geometry at each hit, in the world frame.
struct SurfaceBatch {
    alignas(64) VectorPerRay position;
    VectorPerRay normal; ///< Smooth across a mesh's facets; of unit length, on the side that was seen.
    /// Where shadow rays start: lifted off a facet onto the curved surface that it stands for.
    VectorPerRay shadowStart;
    /// These are set only where the instance has an albedo or emissive map.
    PerRay<float> u, v;
    PerRay<float> uvPerArea; ///< Texture area for each square metre of surface.
};

/// Fills in what follows from the instance's transform, so that no hit has to work it out.
void prepareSurface(Instance& instance);

/// For a run of rays that all met the instance.
void findSurfaces(const Instance& instance, Run run, const RayBatch& rays, const HitBatch& hits,
                  SurfaceBatch& surfaces);
/// For each ray that met anything.
void findSurfaces(const Scene& scene, const RayBatch& rays, const HitBatch& hits, SurfaceBatch& surfaces);

/// The texture coordinates of a single hit. `position` is in the world.
Vec2f uvAt(const Instance& instance, const Spot& spot, const Vec3f& position);

} // namespace rigsight
