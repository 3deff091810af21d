#include "core/generate/randomiser.h"

#include "core/generate/ground.h"
#include "core/generate/photos.h"
#include "core/generate/steps.h"
#include "core/world/class_names.h"

namespace rigsight {

Randomiser::Randomiser(const std::shared_ptr<const World>& world, std::shared_ptr<const Assets> assets,
                       const Recipe& recipe, const std::vector<const Sensor*>& sensors)
    : bare_(*world), assets_(std::move(assets)), seed_(recipe.whole("record/seed")) {
    const Cast cast(world, *assets_, recipe, sensors);
    bare_.classNames = classNamesOf(*world);
    bare_.references.clear();
    bare_.motion.triggers.clear(); // every frame is a trigger
    for (Link& link : bare_.links) {
        if (const int model = world->outermost(link.model);
            cast.scattered.contains(model) || cast.distracting.contains(model)) {
            link.visuals.clear();
            link.collisions.clear();
        }
    }
    const auto isOn = [&](const std::string& name) { return recipe.has("randomise/" + name); };
    const auto ground =
        isOn("scatter") || isOn("distractors") ? std::make_shared<const Ground>(cast) : nullptr;
    if (isOn("empty"))
        steps_.push_back(emptyFramesStep(cast));
    if (isOn("joints"))
        steps_.push_back(jointsStep(cast));
    if (ground)
        steps_.push_back(scatterStep(cast, ground));
    if (isOn("viewpoint"))
        steps_.push_back(viewpointStep(cast, ground.get()));
    if (isOn("colours"))
        steps_.push_back(coloursStep(cast));
    if (isOn("backdrops") && !isOn("backdrops/folder"))
        recipe.refuse("randomise/backdrops", "needs a folder of photos");
    if (isOn("backdrops"))
        steps_.push_back(backdropsStep(cast, photosAt(recipe, "randomise/backdrops/folder")));
    if (isOn("textures"))
        steps_.push_back(texturesStep(cast, photosAt(recipe, "randomise/textures/folder")));
    for (const auto& [name, make] : {std::pair{"lights", &lightsStep},
                                     {"temperatures", &temperaturesStep},
                                     {"lens", &lensStep},
                                     {"noise", &noiseStep}})
        if (isOn(name))
            steps_.push_back(make(cast));
    if (ground || isOn("backdrops"))
        bare_.environment.contactReach = static_cast<float>(cast.objectSize * 0.5);
}

std::shared_ptr<const Photos> Randomiser::photosAt(const Recipe& recipe, const std::string& path) {
    if (!recipe.has(path))
        return nullptr;
    return photos_[path] = std::make_shared<const Photos>(recipe.folder(path), recipe.whereIs(path));
}

Take Randomiser::take(uint64_t number, double time, Diagnostics& problems) const {
    Variation frame{seed_, number, bare_, {.time = time}};
    for (const RandomStep& step : steps_)
        step(frame);

    problems.add(frame.problems);
    return {std::make_shared<const World>(std::move(frame.world)),
            std::make_shared<const Assets>(assets_, std::move(frame.textures)), std::move(frame.overrides)};
}

std::map<std::string, std::vector<fs::path>> Randomiser::photoFiles() const {
    std::map<std::string, std::vector<fs::path>> files;
    for (const auto& [path, photos] : photos_)
        files[path] = photos->files();
    return files;
}

} // namespace rigsight
