#pragma once

#include "core/model/placement.h"
#include "core/model/world.h"
#include "core/render/assets/mesh_asset.h"
#include "core/render/assets/texture.h"
#include "core/render/raycast/primitive.h"
#include "core/render/raycast/rays.h"

#include <mutex>
#include <optional>

namespace rigsight {

class Assets;
class RayCaster;

/// One primitive or mesh part, placed, with all that a sensor can learn from it.
struct Instance {
    std::shared_ptr<const MeshPart> part; ///< Null for a primitive.
    Primitive primitive;
    Affine worldFromShape;
    Eigen::AffineCompact3f shapeFromScene; ///< From the frame of the scene's rays.
    Eigen::Matrix3f worldFromShapeAxes;    ///< The linear part of `worldFromShape`.
    float shapeVolumePerWorldVolume = 1;

    /// For a primitive's flat faces, by axis: the world normal of the positive one, and `Surface::uvPerArea`.
    std::array<std::pair<Vec3f, float>, 3> flatFaces;

    Material material;
    std::shared_ptr<const Texture> albedo;
    std::shared_ptr<const Texture> glow; ///< The emissive map.
    float temperature = 0;               ///< In kelvin; with a signature, that of its black.
    float hottest = 0;                   ///< That of the signature's white.
    std::shared_ptr<const Texture> signature;
    float emissivity = 1;

    int link = none;
    int object = none; ///< In the scene's labelled objects.
    uint32_t visibilityFlags = 0;
    float laserRetro = 0;
    bool castsShadows = true;

    bool showsBackdrop = false;
    bool isPaint = false;

    bool hasVertexColours = false;

    /// A texture that is clear all over is taken for an exporter's mistake.
    bool hasHoles() const {
        return albedo && albedo->alphaRange().first < material.alphaCutoff &&
               albedo->alphaRange().second >= material.alphaCutoff;
    }
    bool blends() const { return material.blendsByAlpha && albedo && albedo->alphaRange().first < 1; }
    /// In the shape's own frame.
    Bounds bounds() const { return part ? part->bounds : boundsOf(primitive); }
};

/// Whatever carries one label within one model: what gets one mask and one box.
struct LabelledObject {
    int model = none;
    ClassId label = 0;
    uint32_t number = 0; ///< From 1 within its label, in the order of the file.
    std::vector<uint32_t> instances;
};

struct PlacedProjector {
    Eigen::Isometry3f sceneFromOptical;
    Vec2f size; ///< Of its image, one metre ahead.
    float near, far;
    uint32_t visibilityFlags;
    std::shared_ptr<const Texture> image;
};

/// A world at one instant, ready for rays. It never changes, and threads may share it.
class Scene {
public:
    enum class Shapes { Visuals, Collisions };
    /// By default the `origin` is near the first sensor.
    Scene(std::shared_ptr<const World> world, Placement placement, const Assets& assets,
          const std::optional<Vec3>& origin = std::nullopt, Shapes shapes = Shapes::Visuals);

    /// Rays are in single precision, so they are traced in the scene frame: the world's axes, moved to this
    /// point.
    const Vec3& origin() const { return origin_; }
    Vec3f inScene(const Vec3& pointInWorld) const { return (pointInWorld - origin_).cast<float>(); }

    /// The same instant made of collision shapes. It exists only where a sensor sees those.
    const Scene& collisions() const { return *collisions_; }

    const World& world() const { return *world_; }
    const Placement& placement() const { return placement_; }
    const std::vector<Instance>& instances() const { return instances_; }
    const std::vector<LabelledObject>& objects() const { return objects_; }
    /// Each one's parent is the world.
    const std::vector<Light>& lights() const { return lights_; }
    const std::vector<PlacedProjector>& projectors() const { return projectors_; }
    /// The environment's photo; null for none.
    const Texture* backdrop() const { return backdrop_.get(); }

    /// For the visuals whose flags share a bit with a sensor's mask. Built on first use.
    const RayCaster& caster(uint32_t visibilityMask) const;
    /// For the visuals that cast shadows.
    const RayCaster& shadowCaster() const;
    /// For the visuals that are only paint, which the two above leave out.
    const RayCaster& paintCaster() const;
    /// For one object alone, as that mask sees it.
    std::shared_ptr<const RayCaster> casterFor(const LabelledObject& object, uint32_t visibilityMask) const;

private:
    void addVisual(int linkIndex, const Visual& visual, const Assets& assets);
    int objectFor(const Link& link, const Visual& visual);
    const RayCaster& casterOf(std::vector<bool> included) const;

    std::shared_ptr<const World> world_;
    Placement placement_;
    Vec3 origin_;
    std::vector<Instance> instances_;
    std::vector<LabelledObject> objects_;
    std::vector<Light> lights_;
    std::vector<PlacedProjector> projectors_;
    std::shared_ptr<const Texture> backdrop_;
    std::unique_ptr<const Scene> collisions_;
    std::map<std::pair<int, ClassId>, int> objectByModelAndLabel_;
    std::map<ClassId, uint32_t> objectsOfLabel_;

    mutable std::mutex mutex_;
    mutable std::map<std::vector<bool>, std::shared_ptr<const RayCaster>> casters_;
};

} // namespace rigsight
