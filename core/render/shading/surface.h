#pragma once

// Surface properties at ray hits: position, normal, texture coordinates, alpha and diffuse colour.

#include "core/model/material.h"
#include "core/render/raycast/rays.h"

namespace rigsight {

struct Instance;
class Scene;

/// The geometry at each hit, in the scene frame.
struct SurfaceBatch {
    alignas(64) VectorPerRay position;
    /// The unit shading normal, interpolated across a mesh's facets, on the side that was hit.
    VectorPerRay normal;
    /// The origin of shadow rays, lifted from a facet onto the curved surface that it approximates.
    VectorPerRay shadowStart;
    /// Texture coordinates. These and `uvPerArea` are set only where the instance is textured.
    PerRay<float> u, v;
    PerRay<float> uvPerArea; ///< Texture area for each square metre of surface.
};

/// Precomputes the members of the instance that follow from its transform.
void prepareSurface(Instance& instance);

/// Fills `surfaces` for a run of rays that all hit `instance`.
void findSurfaces(const Instance& instance, RayRun run, const RayBatch& rays, const HitBatch& hits,
                  SurfaceBatch& surfaces);
/// Fills `surfaces` for every ray that hit something. Entries for misses are left unset.
void findSurfaces(const Scene& scene, const RayBatch& rays, const HitBatch& hits, SurfaceBatch& surfaces);

/// The texture coordinates of a single hit. `position` is in the scene frame.
Vec2f uvAt(const Instance& instance, const BarycentricHit& spot, const Vec3f& position);
/// Returns the alpha of the albedo map at a hit, from 0 to 1. The instance must have an albedo map.
float alphaAt(const Instance& instance, const BarycentricHit& spot, const Vec3f& position);
/// Returns the linear diffuse or vertex colour at a hit, before any texture is applied.
Colour diffuseAt(const Instance& instance, const BarycentricHit& spot);
/// Brings texture coordinates within the image where the material clamps or mirrors them.
Vec2f wrappedUv(const Instance& instance, Vec2f uv);
/// Does the same to each texture coordinate of a run.
void wrapUvs(const Instance& instance, RayRun run, SurfaceBatch& surfaces);

} // namespace rigsight
