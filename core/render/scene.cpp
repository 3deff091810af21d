#include "core/render/scene.h"

#include "core/render/assets.h"
#include "core/render/surface.h"
#include "core/world/class_names.h"

#include <utility>

namespace rigsight {
namespace {

/// The visual's own, else that of the nearest model around it.
const Heat* heatOf(const World& world, const Link& link, const Visual& visual) {
    if (visual.heat)
        return &*visual.heat;
    for (int model = link.model; model != none; model = world.models[model].parent)
        if (world.models[model].heat)
            return &*world.models[model].heat;
    return nullptr;
}

} // namespace

Scene::Scene(std::shared_ptr<const World> world, Placement placement, const Assets& assets)
    : world_(std::move(world)), placement_(std::move(placement)), lights_(world_->lights) {
    for (size_t link = 0; link < world_->links.size(); ++link)
        for (const Visual& visual : world_->links[link].visuals)
            addVisual(static_cast<int>(link), visual, assets);
    for (Light& light : lights_)
        if (light.link != none)
            light.parentFromLight =
                placement_.worldFromLink[std::exchange(light.link, none)] * light.parentFromLight;
}

int Scene::objectFor(const Link& link, const Visual& visual) {
    const auto label = labelOf(*world_, link, visual);
    if (!label)
        return none;
    const int model = world_->outermost(link.model);
    const auto [entry, isNew] =
        objectByModelAndLabel_.try_emplace({model, *label}, static_cast<int>(objects_.size()));
    if (isNew)
        objects_.push_back({.model = model, .label = *label, .number = ++objectsOfLabel_[*label]});
    return entry->second;
}

void Scene::addVisual(int linkIndex, const Visual& visual, const Assets& assets) {
    const Link& link = world_->links[linkIndex];
    const Heat* heat = heatOf(*world_, link, visual);
    const auto add = [&](Instance instance, const Affine& visualFromShape, const Material& ownMaterial) {
        instance.worldFromShape =
            placement_.worldFromLink[linkIndex] * visual.linkFromVisual * visualFromShape;
        instance.shapeFromWorld = instance.worldFromShape.inverse().cast<float>();
        instance.material = visual.material.value_or(ownMaterial);
        instance.material.opacity *= 1 - visual.transparency;
        if (instance.material.opacity <= 0 || !instance.shapeFromWorld.matrix().allFinite())
            return;
        const bool embedded = !visual.material && instance.part && instance.part->embeddedTexture;
        instance.albedo =
            embedded ? instance.part->embeddedTexture : assets.texture(instance.material.albedoMap);
        instance.temperature = static_cast<float>(heat ? heat->temperature : world_->environment.temperature);
        if (heat) {
            instance.hottest = static_cast<float>(heat->hottest);
            instance.signature = assets.texture(heat->signature);
        }
        prepareFlatFaces(instance);
        instance.link = linkIndex;
        instance.visibilityFlags = visual.visibilityFlags;
        instance.castsShadows = visual.castsShadows && instance.material.opacity > 0.5F;
        instance.object = objectFor(link, visual);
        if (instance.object != none)
            objects_[instance.object].instances.push_back(static_cast<uint32_t>(instances_.size()));
        instances_.push_back(std::move(instance));
    };

    if (const auto sized = primitiveOf(visual.shape))
        add({.primitive = sized->primitive}, sized->shapeFromUnit, {});
    const auto* shape = std::get_if<MeshShape>(&visual.shape);
    const auto asset = shape ? assets.mesh(shape->file) : nullptr;
    if (!asset)
        return;
    const std::vector<const MeshPart*> parts = asset->partsNamed(shape->submesh);
    Bounds bounds;
    for (const MeshPart* part : parts)
        bounds.extend(part->bounds);
    Affine visualFromMesh(Eigen::Scaling(shape->scale));
    if (shape->centred)
        visualFromMesh.translate(Vec3(-bounds.center()));
    for (const MeshPart* part : parts)
        add({.part = {asset, part}}, visualFromMesh, part->material);
}

const RayCaster& Scene::caster(uint32_t visibilityMask) const {
    std::vector<bool> included(instances_.size());
    for (size_t i = 0; i < included.size(); ++i)
        included[i] = (instances_[i].visibilityFlags & visibilityMask) != 0;
    return casterOf(std::move(included));
}

const RayCaster& Scene::shadowCaster() const {
    std::vector<bool> included(instances_.size());
    for (size_t i = 0; i < included.size(); ++i)
        included[i] = instances_[i].castsShadows;
    return casterOf(std::move(included));
}

// Debian's Embree ignores ray masks, and a tree of only the wanted instances is faster anyway.
const RayCaster& Scene::casterOf(std::vector<bool> included) const {
    const std::scoped_lock lock(mutex_);
    if (const auto known = casters_.find(included); known != casters_.end())
        return *known->second;
    std::vector<RayCaster::Entry> entries;
    for (uint32_t i = 0; i < instances_.size(); ++i)
        if (const Instance& instance = instances_[i]; included[i])
            entries.push_back({i, instance.part ? &instance.part->bvh : nullptr, instance.primitive,
                               instance.worldFromShape, instance.material.doubleSided});
    auto caster = std::make_unique<const RayCaster>(entries);
    return *(casters_[std::move(included)] = std::move(caster));
}

} // namespace rigsight
