#pragma once

#include "core/model/material.h"
#include "core/render/raycast/ray_runs.h"

namespace rigsight {

struct Instance;
class Scene;

/// The geometry at each hit, in the scene frame.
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

/// The texture coordinates of a single hit. `position` is in the scene frame.
Vec2f uvAt(const Instance& instance, const BarycentricHit& spot, const Vec3f& position);
/// The alpha of the instance's albedo map there, from 0 to 1.
float alphaAt(const Instance& instance, const BarycentricHit& spot, const Vec3f& position);
/// The instance's diffuse colour there, before any map.
Colour diffuseAt(const Instance& instance, const BarycentricHit& spot);
/// Brings texture coordinates within the image where the material clamps or mirrors them.
Vec2f wrappedUv(const Instance& instance, Vec2f uv);

} // namespace rigsight
