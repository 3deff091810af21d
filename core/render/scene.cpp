#include "core/render/scene.h"

#include "core/base/units.h"
#include "core/model/class_names.h"
#include "core/model/target.h"
#include "core/render/assets/assets.h"
#include "core/render/cast_shapes.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/shading/surface.h"

#include <utility>

namespace rigsight {

namespace {

Vec3 usualOriginOf(const World& world, const Placement& placement) {
    for (const Sensor& sensor : world.sensors)
        if (sensor.link != none)
            return localOriginNear(placement.worldFromLink[sensor.link].translation());
    return world.links.empty() ? Vec3::Zero() : localOriginNear(placement.worldFromLink.back().translation());
}

/// Polished metal emits little heat, and mirrors its surroundings instead. A metal with maps may be mostly
/// paint.
float usualEmissivityOf(const Instance& instance) {
    const Material& material = instance.material;
    const bool isBare = material.pbr.metalness > 0.9F && material.roughness < 0.5F && instance.maps.empty();
    return isBare ? 0.05F + material.roughness / 2 : 1;
}

/// `own` is the mesh part whose material the instance has, or null.
void attachTextures(Instance& instance, const MeshPart* own, const Assets& assets) {
    instance.hasVertexColours = own && !own->mesh.colours.empty();
    instance.albedo =
        own && own->embeddedAlbedo ? own->embeddedAlbedo : assets.texture(instance.material.albedoMap);
    instance.glow =
        own && own->embeddedEmissive ? own->embeddedEmissive : assets.texture(instance.material.emissiveMap);
    if (!instance.glow && !instance.material.emissiveMap.empty())
        instance.material.emissive = Colour::Zero(); // otherwise the whole surface would emit
    for (size_t i = 0; const MaterialMap& map : instance.material.maps) {
        if (auto texture = own && own->embeddedMaps.at(i) ? own->embeddedMaps[i] : assets.texture(map.file))
            instance.maps.emplace_back(map, std::move(texture));
        ++i;
    }
}

PlacedProjector placeProjector(const Projector& projector, const Pose& sceneFromLink,
                               std::shared_ptr<const Texture> image, Dialect dialect) {
    const bool classic = dialect == Dialect::Classic;
    const Pose sceneFromOptical = sceneFromLink * projector.linkFromProjector *
                                  (classic ? poseAt(Vec3::Zero(), {pi, 0, 0}) : sensorFromOptical());
    const double aspect = static_cast<double>(image->image().width()) / image->image().height();
    const Vec2 size = 2 * std::tan(projector.fov / 2) * (classic ? Vec2(4.0 / 3, 1) : Vec2(1, 1 / aspect));
    return {sceneFromOptical.cast<float>(), size.cast<float>(), projector.near, projector.far,
            projector.visibilityFlags,      std::move(image)};
}

} // namespace

Scene::Scene(std::shared_ptr<const World> world, Placement placement, const Assets& assets,
             const std::optional<Vec3>& origin, Shapes shapes)
    : world_(std::move(world)),
      placement_(std::move(placement)),
      origin_(origin.value_or(usualOriginOf(*world_, placement_))),
      lights_(world_->lights),
      backdrop_(assets.texture(world_->environment.backdrop.photo)) {
    instances_.reserve(world_->links.size());
    for (int link = 0; std::cmp_less(link, world_->links.size()); ++link) {
        const std::vector<Visual> solids = shapes == Shapes::Collisions
                                               ? world_->collisionsAsVisuals(world_->links[link])
                                               : std::vector<Visual>();
        for (const Visual& visual : shapes == Shapes::Collisions ? solids : world_->links[link].visuals)
            addVisual(link, visual, assets);
    }
    if (shapes == Shapes::Visuals && world_->anySeesCollisions())
        collisions_ = std::make_unique<const Scene>(world_, placement_, assets, origin_, Shapes::Collisions);
    for (const Projector& projector : world_->projectors)
        if (auto image = assets.texture(projector.texture)) {
            const Target* target = findTarget(world_->target);
            projectors_.push_back(placeProjector(
                projector, Eigen::Translation3d(-origin_) * placement_.worldFromLink[projector.link],
                std::move(image), target ? target->dialect : Dialect::Gz));
        }
    for (Light& light : lights_)
        if (light.link != none)
            light.parentFromLight =
                placement_.worldFromLink[std::exchange(light.link, none)] * light.parentFromLight;
}

int Scene::objectFor(const Link& link, const Visual& visual) {
    const auto label = labelOf(*world_, link, visual);
    if (!label)
        return none;
    const int model = objectModelOf(*world_, link, visual);
    const auto [entry, isNew] =
        objectByModelAndLabel_.try_emplace({model, *label}, static_cast<int>(objects_.size()));
    if (isNew)
        objects_.push_back({.model = model, .label = *label, .number = ++objectsOfLabel_[*label]});
    return entry->second;
}

void Scene::addVisual(int linkIndex, const Visual& visual, const Assets& assets) {
    const Link& link = world_->links[linkIndex];
    const Temperature* heat = temperatureOf(*world_, link, visual);
    const auto add = [&](Instance instance, const Affine& visualFromShape, const Material& ownMaterial) {
        instance.worldFromShape =
            placement_.worldFromLink[linkIndex] * visual.linkFromVisual * visualFromShape;
        instance.shapeFromScene =
            (Eigen::Translation3d(-origin_) * instance.worldFromShape).inverse().cast<float>();
        instance.material = visual.material.value_or(ownMaterial);
        instance.material.diffuse *= visual.tint;
        instance.vertexTint = visual.tint;
        if (visual.gloss) {
            instance.material.specular = Colour::Constant(visual.gloss->first);
            instance.material.roughness = visual.gloss->second;
        }
        instance.material.opacity *= 1 - visual.transparency;
        instance.alpha = std::exchange(instance.material.opacity, instance.material.apparentOpacity());
        if ((instance.material.opacity <= 0 && !visual.isPaint) ||
            !instance.shapeFromScene.matrix().allFinite())
            return;
        attachTextures(instance, visual.material ? nullptr : instance.part.get(), assets);
        instance.temperature = static_cast<float>(heat ? heat->temperature : world_->environment.temperature);
        if (heat) {
            instance.hottest = static_cast<float>(heat->hottest);
            instance.signature = assets.texture(heat->signature);
        }
        prepareSurface(instance);
        instance.link = linkIndex;
        instance.visibilityFlags = visual.visibilityFlags;
        instance.laserRetro = visual.laserRetro;
        instance.emissivity = visual.emissivity < 1 ? visual.emissivity : usualEmissivityOf(instance);
        instance.castsShadows = visual.castsShadows && instance.material.opacity > 0.5F;

        instance.isShadowCatcher = visual.isShadowCatcher && backdrop_;
        instance.isPaint = visual.isPaint;
        instance.object = objectFor(link, visual);
        if (instance.object != none)
            objects_[instance.object].instances.push_back(static_cast<uint32_t>(instances_.size()));
        instances_.push_back(std::move(instance));
    };

    if (const auto sized = primitiveOf(visual.shape))
        add({.primitive = sized->primitive}, sized->shapeFromUnit, {});
    auto asset = assets.mesh(visual.shape);
    if (!asset)
        return;
    const auto phase = placement_.actors.find(link.model);
    const bool isSkinned = phase != placement_.actors.end() && !link.element;
    if (isSkinned)
        asset = assets.posed(asset, phase->second);
    static const MeshShape asItIs;
    const MeshShape* shape =
        std::holds_alternative<MeshShape>(visual.shape) ? &std::get<MeshShape>(visual.shape) : &asItIs;
    const std::vector<const MeshPart*> parts = asset->partsNamed(shape->submesh);
    Bounds bounds;
    for (const MeshPart* part : parts)
        bounds.extend(part->bounds);
    Affine visualFromMesh(Eigen::Scaling(shape->scale));
    visualFromMesh.translate(shape->centred ? Vec3(-bounds.center()) : asset->origin);
    for (const MeshPart* part : parts)
        add({.part = {asset, part}, .isSkinned = isSkinned}, visualFromMesh, part->material);
}

// Debian's Embree ignores ray masks, and a tree of only the wanted instances is faster anyway.
const RayCaster& Scene::casterOf(const auto& isIncluded) const {
    std::vector<bool> included(instances_.size());
    std::transform(instances_.begin(), instances_.end(), included.begin(), isIncluded);
    const std::scoped_lock lock(mutex_);
    if (const auto known = casters_.find(included); known != casters_.end())
        return *known->second;
    std::vector<uint32_t> chosen;
    for (uint32_t i = 0; i < instances_.size(); ++i)
        if (included[i])
            chosen.push_back(i);
    auto caster = std::make_shared<const RayCaster>(castShapesOf(instances_, chosen, origin_));
    return *(casters_[std::move(included)] = std::move(caster));
}

const RayCaster& Scene::caster(uint32_t visibilityMask) const {
    return casterOf(
        [&](const Instance& each) { return (each.visibilityFlags & visibilityMask) != 0 && !each.isPaint; });
}

const RayCaster& Scene::casterThroughGlass(uint32_t visibilityMask) const {
    return casterOf([&](const Instance& each) {
        return (each.visibilityFlags & visibilityMask) != 0 && !each.isPaint && !each.isClearGlass();
    });
}

const RayCaster& Scene::shadowCaster() const {
    return casterOf([](const Instance& each) { return each.castsShadows && !each.isPaint; });
}

const RayCaster& Scene::paintCaster() const {
    return casterOf([](const Instance& each) { return each.isPaint; });
}

std::shared_ptr<const RayCaster> Scene::casterFor(const LabelledObject& object,
                                                  uint32_t visibilityMask) const {
    std::vector<uint32_t> chosen = object.instances;
    std::erase_if(chosen, [&](uint32_t i) { return (instances_[i].visibilityFlags & visibilityMask) == 0; });
    return std::make_shared<const RayCaster>(castShapesOf(instances_, chosen, origin_));
}

} // namespace rigsight
