// The randomisers of how things look: colours, textures, backdrops and lights.

#include "core/generate/patterns.h"
#include "core/generate/photos.h"
#include "core/generate/steps.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

namespace rigsight {
namespace {

/// A black body's light by Wien's law at three wavelengths, white at 6500 K and of one brightness.
Colour lightAt(double kelvin) {
    const Eigen::Array3d micrometres(0.61, 0.55, 0.465);
    const Colour colour = (14388 / micrometres * (1 / 6500.0 - 1 / kelvin)).exp().cast<float>();
    return colour / colour.mean();
}

std::string addTexture(Variation& frame, std::shared_ptr<const Texture> texture) {
    const std::string name = "\n" + std::to_string(frame.textures.size()); // no file's name
    frame.textures[name] = std::move(texture);
    return name;
}

void repaint(const std::vector<Visual*>& visuals, Material material) {
    material.doubleSided = true; // the mesh's own material may have been
    for (Visual* visual : visuals)
        visual->material = material;
}

} // namespace

RandomStep coloursStep(const Cast& cast) {
    std::set<int> usual = cast.labelled;
    usual.insert(cast.scattered.begin(), cast.scattered.end());
    return [models = cast.modelsAt("randomise/colours/models", usual),
            share = cast.recipe.number("randomise/colours/share")](Variation& frame) {
        Dice dice = frame.diceFor("colours");
        frame.forEachOf(models, false, [&](int, const std::vector<Visual*>& visuals) {
            if (dice.chance(share))
                repaint(visuals, randomPaint(dice));
        });
    };
}

RandomStep texturesStep(const Cast& cast, std::shared_ptr<const Photos> photos) {
    const Recipe& recipe = cast.recipe;
    const auto sizes = recipe.has("randomise/textures/size")
                           ? recipe.range("randomise/textures/size")
                           : std::pair(cast.objectSize * 3, cast.objectSize * 10);
    return
        [models = cast.modelsAt("randomise/textures/models", cast.scenery),
         usual = !recipe.has("randomise/textures/models"), share = recipe.number("randomise/textures/share"),
         sizes, photos = std::move(photos)](Variation& frame) {
            constexpr size_t mostInFrame = 3; // each takes milliseconds to draw or decode
            Dice dice = frame.diceFor("textures");
            std::vector<std::string> maps;
            frame.forEachOf(models, usual, [&](int model, const std::vector<Visual*>& visuals) {
                const bool distracts = std::ranges::any_of(frame.added, [&](const Variation::Added& thing) {
                    return thing.model == model && thing.distracts;
                });
                // Were every distractor textured, a plain surface would give the objects away.
                if (!dice.chance(distracts ? share / 3 : share) || visuals.front()->showsBackdrop)
                    return;
                if (maps.size() < mostInFrame)
                    maps.push_back(addTexture(
                        frame, photos ? photos->photo(dice.below(photos->files().size()), frame.problems)
                                      : randomPattern(dice)));
                repaint(visuals,
                        {.diffuse = Colour::Ones(),
                         .albedoMap = maps.size() < mostInFrame ? maps.back() : maps[dice.below(maps.size())],
                         .mapSize = static_cast<float>(dice.within(sizes)),
                         .mapTurn = static_cast<float>(dice.angle())});
            });
        };
}

RandomStep backdropsStep(const Cast& cast, std::shared_ptr<const Photos> photos) {
    double aspect = 0;
    for (const Sensor* sensor : cast.sensors)
        if (const Config config(kindOf(*sensor), sensor->settings); hasLens(config.kind()))
            aspect =
                std::max(aspect, config.number("camera/image/height") / config.number("camera/image/width"));
    std::set<int> usual = cast.scenery;
    usual.insert(cast.surface);
    return [models = cast.modelsAt("randomise/backdrops/models", usual),
            share = cast.recipe.number("randomise/backdrops/share"), aspect = aspect > 0 ? aspect : 1,
            photos = std::move(photos)](Variation& frame) {
        if (frame.evenDraw("backdrops", 3) >= share)
            return;
        Dice dice = frame.diceFor("backdrops");
        frame.world.environment.backdrop = {
            addTexture(frame, photos->photo(dice.below(photos->files().size()), frame.problems)), aspect,
            dice.between(0.6, 1), dice.inCube().head<2>(), dice.chance(0.5)};
        frame.forEachOf(models, false, [](int, const std::vector<Visual*>& visuals) {
            for (Visual* visual : visuals) {
                visual->showsBackdrop = true;
                visual->castsShadows = false;
            }
        });
    };
}

RandomStep lightsStep(const Cast& cast) {
    return [recipe = cast.recipe](Variation& frame) {
        Dice dice = frame.diceFor("lights");
        const double kelvin = dice.within(recipe.range("randomise/lights/colour"));
        Environment& environment = frame.world.environment;
        environment.shadows = true;
        environment.ambient =
            lightAt((kelvin + 6500) / 2) * dice.within(recipe.range("randomise/lights/ambient"));
        const double intensity = dice.within(recipe.range("randomise/lights/intensity"));
        std::vector<double> shares(dice.countWithin(recipe.range("randomise/lights/count")));
        double sum = 0;
        for (double& share : shares) {
            share = sum == 0 ? 1 : dice.between(0.15, 0.8);
            sum += share;
        }
        frame.world.lights.clear();
        for (const double share : shares) {
            const Vec3 turn{0, dice.within(recipe.range("randomise/lights/elevation")), dice.angle()};
            const Colour colour = lightAt(kelvin) * (intensity * share / sum);
            frame.world.lights.push_back({.type = Light::Type::Directional,
                                          .direction = poseAt(Vec3::Zero(), turn) * Vec3::UnitX(),
                                          .diffuse = colour,
                                          .specular = colour,
                                          .castsShadows = true});
        }
    };
}

} // namespace rigsight
