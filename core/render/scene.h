#pragma once

// A world at one instant, flattened into instances and lights for ray tracing.

#include "core/model/kinematics/placement.h"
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

/// One placed primitive or mesh part, with every property that a sensor can measure.
struct Instance {
    std::shared_ptr<const MeshPart> part; ///< Null for a primitive.
    bool isSkinned = false; ///< Whether `part` is an actor's, and so differs from one instant to the next.
    Primitive primitive;
    Affine worldFromShape;
    /// Transforms from the scene frame, in which rays are traced.
    Eigen::AffineCompact3f shapeFromScene;
    Eigen::Matrix3f worldFromShapeAxes; ///< The linear part of `worldFromShape`.
    float shapeVolumePerWorldVolume = 1;

    /// For a primitive's flat faces, by axis: the positive face's world normal, and
    /// `SurfaceBatch::uvPerArea`.
    std::array<std::pair<Vec3f, float>, 3> flatFaces;

    Material material;
    std::shared_ptr<const Texture> albedo;
    std::shared_ptr<const Texture> glow; ///< The emissive map; null if there is none.
    std::vector<std::pair<MaterialMap, std::shared_ptr<const Texture>>>
        maps; ///< The material's, where they have loaded.
    /// The material's own opacity. `material.opacity` is its apparent one, which includes its transmission.
    float alpha = 1;
    /// In kelvin. With a heat `signature` texture, the temperature of its black texels.
    float temperature = 0;
    float hottest = 0; ///< The temperature of the signature's white texels, in kelvin.
    std::shared_ptr<const Texture> signature;
    float emissivity = 1;

    int link = none;
    int object = none; ///< An index into `Scene::objects`, or `none` if unlabelled.
    uint32_t visibilityFlags = 0;
    float laserRetro = 0;
    bool castsShadows = true;

    bool isShadowCatcher = false;
    bool isPaint = false;

    bool hasVertexColours = false;
    Colour vertexTint = Colour::Ones(); ///< A factor on the vertex colours, which replace `material.diffuse`.

    /// Whether the alpha test cuts holes. A texture that is transparent all over is treated as an exporter's
    /// mistake, and cuts none.
    bool hasHoles() const {
        return albedo && albedo->alphaRange().first < material.alphaCutoff &&
               albedo->alphaRange().second >= material.alphaCutoff;
    }
    bool blends() const { return material.blendsByAlpha && albedo && albedo->alphaRange().first < 1; }
    bool isTextured() const { return albedo || glow || !maps.empty(); }
    /// Whether it is smooth glass, which a lidar's light passes through.
    bool isClearGlass() const {
        return material.pbr.transmission > 0.5F && material.pbr.metalness < 0.5F && material.roughness < 0.2F;
    }
    /// The bounding box in the shape's own frame.
    Bounds bounds() const { return part ? part->bounds : boundsOf(primitive); }
};

/// The instances of one model that share a label. They get one instance mask and one bounding box.
struct LabelledObject {
    int model = none;
    ClassId label = 0;
    uint32_t number = 0; ///< Counts from 1 within the label, in file order.
    std::vector<uint32_t> instances;
};

struct PlacedProjector {
    Eigen::Isometry3f sceneFromOptical;
    Vec2f size; ///< The projected image's size at a distance of 1 m, in metres.
    float near, far;
    uint32_t visibilityFlags;
    std::shared_ptr<const Texture> image;
};

/// A world at one instant, ready for ray tracing. Immutable and thread-safe.
class Scene {
public:
    enum class Shapes { Visuals, Collisions };
    /// By default the `origin` is near the first sensor.
    Scene(std::shared_ptr<const World> world, Placement placement, const Assets& assets,
          const std::optional<Vec3>& origin = std::nullopt, Shapes shapes = Shapes::Visuals);

    /// The origin of the scene frame, in metres in the world frame. Rays use single precision, so they are
    /// traced in the scene frame, which is the world frame translated to this point.
    const Vec3& origin() const { return origin_; }
    Vec3f inScene(const Vec3& pointInWorld) const { return (pointInWorld - origin_).cast<float>(); }

    /// The same instant built from collision shapes. Call it only if `World::anySeesCollisions()`.
    const Scene& collisions() const { return *collisions_; }

    const World& world() const { return *world_; }
    const Placement& placement() const { return placement_; }
    const std::vector<Instance>& instances() const { return instances_; }
    const std::vector<LabelledObject>& objects() const { return objects_; }
    /// The lights, with `parentFromLight` in the world frame.
    const std::vector<Light>& lights() const { return lights_; }
    const std::vector<PlacedProjector>& projectors() const { return projectors_; }
    /// The environment's backdrop photo; null if there is none.
    const Texture* backdrop() const { return backdrop_.get(); }

    /// Returns the ray caster of the visuals whose flags share a bit with a sensor's mask. It is built on
    /// first use.
    const RayCaster& caster(uint32_t visibilityMask) const;
    /// Like `caster`, without clear glass.
    const RayCaster& casterThroughGlass(uint32_t visibilityMask) const;
    /// Returns the ray caster of the visuals that cast shadows.
    const RayCaster& shadowCaster() const;
    /// Returns the ray caster of paint-only visuals, which `caster` and `shadowCaster` leave out.
    const RayCaster& paintCaster() const;
    /// Builds a ray caster of one object's instances that pass the visibility mask.
    std::shared_ptr<const RayCaster> casterFor(const LabelledObject& object, uint32_t visibilityMask) const;

private:
    void addVisual(int linkIndex, const Visual& visual, const Assets& assets);
    int objectFor(const Link& link, const Visual& visual);
    const RayCaster& casterOf(const auto& isIncluded) const;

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
