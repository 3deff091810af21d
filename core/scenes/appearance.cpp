// The randomisers of appearance: colours, gloss, tint, textures and backdrops.

#include "core/scenes/asset_folders.h"
#include "core/scenes/patterns.h"
#include "core/scenes/steps.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

namespace rigsight {
namespace {

void repaint(const std::vector<Visual*>& visuals, Material material) {
    material.doubleSided = true; // in case the mesh's own material was
    for (Visual* visual : visuals)
        visual->material = material;
}

std::set<int> objectsOf(const SceneRoles& roles) {
    std::set<int> models = roles.labelled;
    models.insert(roles.scattered.begin(), roles.scattered.end());
    return models;
}

/// Adds the set's textures to the frame, and returns a material that uses them.
Material materialOf(const PbrTextureSet& set, Variation& frame) {
    Material material{.diffuse = Colour::Ones(),
                      .specular = Colour::Ones(),
                      .albedoMap = frame.addTexture(set.albedo),
                      .pbr = {.isStated = true}};
    for (const auto& [role, texture] : set.maps) {
        material.maps.push_back({.role = role, .file = frame.addTexture(texture)});
        // The maps multiply these.
        material.roughness = role == MaterialMap::Role::Roughness ? 1 : material.roughness;
        material.pbr.metalness = role == MaterialMap::Role::Metalness ? 1 : material.pbr.metalness;
    }
    return material;
}

/// Picks from the user's folders, or generates a pattern if there is none.
Material randomCovering(const Photos* photos, const PbrTextures* pbrTextures, Variation& frame, Rng& rng) {
    if (pbrTextures && (!photos || rng.chance(0.5)))
        return materialOf(*pbrTextures->at(rng.below(pbrTextures->files().size()), frame.problems), frame);
    return {.diffuse = Colour::Ones(),
            .albedoMap = frame.addTexture(
                photos ? photos->at(rng.below(photos->files().size()), frame.problems) : randomPattern(rng))};
}

} // namespace

RandomStep coloursStep(const SceneRoles& roles) {
    return [models = roles.modelsAt("randomise/colours/models", objectsOf(roles)),
            material = roles.datasetConfig.word("randomise/colours/material"),
            isForPhoto = roles.datasetConfig.has("render/photo"),
            share = roles.datasetConfig.number("randomise/colours/share")](Variation& frame) {
        Rng rng = frame.rngFor("colours");
        frame.forEachOf(models, false, [&](int, const std::vector<Visual*>& visuals) {
            if (rng.chance(share))
                repaint(visuals, randomMaterial(material, isForPhoto, rng));
        });
    };
}

RandomStep glossStep(const SceneRoles& roles) {
    return [models = objectsOf(roles), datasetConfig = roles.datasetConfig](Variation& frame) {
        Rng rng = frame.rngFor("gloss");
        frame.forEachOf(models, false, [&](int, const std::vector<Visual*>& visuals) {
            const auto specular =
                static_cast<float>(rng.within(datasetConfig.range("randomise/gloss/specular")));
            const auto roughness =
                static_cast<float>(rng.within(datasetConfig.range("randomise/gloss/roughness")));
            for (Visual* visual : visuals)
                visual->gloss = {specular, roughness};
        });
    };
}

RandomStep tintStep(const SceneRoles& roles) {
    return [models = objectsOf(roles), brightness = roles.datasetConfig.range("randomise/tint/brightness"),
            channels = roles.datasetConfig.range("randomise/tint/channels")](Variation& frame) {
        Rng rng = frame.rngFor("object tint");
        frame.forEachOf(models, false, [&](int, const std::vector<Visual*>& visuals) {
            const Colour tint = randomTint(brightness, channels, rng);
            for (Visual* visual : visuals)
                visual->tint = tint;
        });
    };
}

RandomStep texturesStep(const SceneRoles& roles, std::shared_ptr<const Photos> photos,
                        std::shared_ptr<const PbrTextures> pbrTextures) {
    const DatasetConfig& datasetConfig = roles.datasetConfig;
    const auto sizes = datasetConfig.has("randomise/textures/size")
                           ? datasetConfig.range("randomise/textures/size")
                           : std::pair(roles.objectSize * 3, roles.objectSize * 10);
    // Complex distractors have prints of their own, so only the user's images add anything to them.
    const bool coversDistractors =
        !datasetConfig.has("randomise/textures/models") &&
        (photos || pbrTextures || datasetConfig.word("randomise/distractors/shapes") == "simple");
    return [models = roles.modelsAt("randomise/textures/models", roles.scenery), coversDistractors,
            share = datasetConfig.number("randomise/textures/share"), sizes,
            prints = datasetConfig.number("randomise/textures/prints"), photos = std::move(photos),
            pbrTextures = std::move(pbrTextures)](Variation& frame) {
        constexpr size_t mostInFrame = 3; // each takes milliseconds to draw or decode
        Rng rng = frame.rngFor("textures");
        std::vector<Material> coverings;
        frame.forEachOf(models, coversDistractors, [&](int model, const std::vector<Visual*>& visuals) {
            const bool distracts = std::ranges::any_of(frame.added, [&](const Variation::Added& thing) {
                return thing.model == model && thing.distracts;
            });
            // If every distractor were textured, a detector could recognise the real objects by their plain
            // surfaces.
            if (!rng.chance(distracts ? share / 3 : share) || visuals.front()->isShadowCatcher)
                return;
            Material material{.diffuse = Colour::Ones()};
            if (prints > 0 && rng.chance(prints)) {
                material.albedoMap = frame.somePrint(rng);
            } else {
                if (coverings.size() < mostInFrame)
                    coverings.push_back(randomCovering(photos.get(), pbrTextures.get(), frame, rng));
                material =
                    coverings.size() < mostInFrame ? coverings.back() : coverings[rng.below(mostInFrame)];
            }
            material.mapSize = static_cast<float>(rng.within(sizes));
            material.mapTurn = static_cast<float>(rng.angle());
            repaint(visuals, material);
        });
    };
}

RandomStep backdropsStep(const SceneRoles& roles, std::shared_ptr<const Photos> photos) {
    double aspect = 0;
    for (const Sensor* sensor : roles.sensors)
        if (const Config config(kindOf(*sensor), sensor->settings); hasLens(config.kind()))
            aspect =
                std::max(aspect, config.number("camera/image/height") / config.number("camera/image/width"));
    std::set<int> usual = roles.scenery;
    usual.insert(roles.surface);
    return [models = roles.modelsAt("randomise/backdrops/models", usual),
            share = roles.datasetConfig.number("randomise/backdrops/share"), aspect = aspect > 0 ? aspect : 1,
            photos = std::move(photos)](Variation& frame) {
        if (frame.lowDiscrepancySample("backdrops", 3) >= share)
            return;
        Rng rng = frame.rngFor("backdrops");
        frame.world.environment.backdrop = {
            frame.addTexture(photos->at(rng.below(photos->files().size()), frame.problems)), aspect,
            rng.between(0.6, 1), rng.inCube().head<2>(), rng.chance(0.5)};
        frame.forEachOf(models, false, [](int, const std::vector<Visual*>& visuals) {
            for (Visual* visual : visuals) {
                visual->isShadowCatcher = true;
                visual->castsShadows = false;
            }
        });
    };
}

} // namespace rigsight
