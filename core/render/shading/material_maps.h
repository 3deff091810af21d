#pragma once

// Evaluates a material's maps at one point of a surface, for every integrator.

#include "core/render/scene.h"
#include "core/render/shading/surface.h"

namespace rigsight {

/// A point's place in its textures.
struct TexturePlace {
    Vec2f uv = Vec2f::Zero(), secondUv = Vec2f::Zero();
    float area = 0; ///< The footprint to filter over. The whole image has area 1.
    /// Two steps along the surface in the world frame, and the change in `uv` along each. Needed for normal
    /// maps.
    std::array<Vec3f, 2> steps{Vec3f::Zero(), Vec3f::Zero()};
    std::array<Vec2f, 2> uvSteps{Vec2f::Zero(), Vec2f::Zero()};

    /// Sets all but `uv` and `area`, from a hit on a triangle of the instance's mesh.
    void locateOn(const TriangleMesh& mesh, const Instance& instance, const BarycentricHit& spot);
};

struct MaterialSample {
    Colour albedo;
    Vec3f normal; ///< A unit vector in the world frame.
    float roughness, metalness, transmission;
    float occlusion = 1;
    Colour bakedLight = Colour::Zero();

    MaterialSample(const Material& material, Colour ownAlbedo, Vec3f ownNormal)
        : albedo(std::move(ownAlbedo)),
          normal(std::move(ownNormal)),
          roughness(material.roughness),
          metalness(material.pbr.metalness),
          transmission(material.pbr.transmission) {}

    /// Applies the instance's `maps`. The normal must be that of the surface's front.
    void applyMaps(const Instance& instance, const TexturePlace& place);
};

/// Projects a material's albedo map along the world axis that is closest to the normal.
class BoxMapping {
public:
    /// `origin` is the scene's. The instance must have an albedo map, and a `mapSize`.
    BoxMapping(const Instance& instance, const Vec3& origin);
    /// Sets the texture coordinates of a run of hits.
    void mapRun(RayRun run, SurfaceBatch& surfaces) const;
    /// Sets the place's `uv`, and the steps that a normal map needs. `position` is in the scene frame.
    void locate(TexturePlace& place, const Vec3f& position, const Vec3f& normal) const;
    float uvPerArea() const { return std::abs(uvFromFlat_.determinant()); }

private:
    Vec2f unfoldedUvAt(const Vec3f& position, int axis) const;

    const Texture* map_;
    Eigen::Matrix2f uvFromFlat_;
    std::array<Vec2f, 3> uvAtOrigin_;
};

} // namespace rigsight
