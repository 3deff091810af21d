#include "core/scenes/randomiser.h"

#include "core/model/class_names.h"
#include "core/scenes/asset_folders.h"
#include "core/scenes/ground.h"
#include "core/scenes/steps.h"

namespace rigsight {

template <typename Folder>
std::shared_ptr<const Folder> Randomiser::folderAt(const DatasetConfig& datasetConfig,
                                                   const std::string& path, int largestSide) {
    if (!datasetConfig.has(path))
        return nullptr;
    auto folder =
        std::make_shared<const Folder>(datasetConfig.folder(path), datasetConfig.whereIs(path), largestSide);
    imageFiles_[path] = folder->inputs();
    return folder;
}

Randomiser::Randomiser(const std::shared_ptr<const World>& world, std::shared_ptr<const Assets> assets,
                       const DatasetConfig& datasetConfig, const std::vector<const Sensor*>& sensors)
    : bare_(*world), assets_(std::move(assets)), seed_(datasetConfig.whole("record/seed")) {
    const SceneRoles roles(world, *assets_, datasetConfig, sensors);
    bare_.classNames = classNamesOf(*world);
    bare_.references.clear();
    bare_.motion.triggers.clear(); // every frame is a trigger
    for (Link& link : bare_.links) {
        if (const int model = world->outermost(link.model);
            roles.scattered.contains(model) || roles.distracting.contains(model)) {
            link.visuals.clear();
            link.collisions.clear();
        }
    }
    const auto isOn = [&](const std::string& name) { return datasetConfig.has("randomise/" + name); };
    const auto ground =
        isOn("scatter") || isOn("distractors") ? std::make_shared<const Ground>(roles) : nullptr;
    variesLayoutAndView_ = isOn("scatter") && isOn("viewpoint");
    if (isOn("empty"))
        steps_.push_back(emptyFramesStep(roles));
    if (isOn("joints"))
        steps_.push_back(jointsStep(roles));
    if (ground)
        steps_.push_back(scatterStep(roles, ground));
    if (isOn("viewpoint"))
        steps_.push_back(viewpointStep(roles, ground.get()));
    if (isOn("colours"))
        steps_.push_back(coloursStep(roles));
    if (isOn("backdrops") && !isOn("backdrops/folder"))
        datasetConfig.refuse("randomise/backdrops", "needs a folder of photos");
    if (isOn("backdrops"))
        steps_.push_back(
            backdropsStep(roles, folderAt<Photos>(datasetConfig, "randomise/backdrops/folder", 1600)));
    if (isOn("textures"))
        steps_.push_back(texturesStep(roles,
                                      folderAt<Photos>(datasetConfig, "randomise/textures/folder", 1600),
                                      folderAt<PbrTextures>(datasetConfig, "randomise/textures/pbr", 1024)));
    if (isOn("room"))
        steps_.push_back(roomStep(roles, ground));
    if (isOn("lights")) // only a photo shows the panorama itself
        steps_.push_back(
            lightsStep(roles, folderAt<Panoramas>(datasetConfig, "randomise/lights/folder",
                                                  datasetConfig.has("render/photo") ? 1024 : 128)));
    for (const auto& [name, make] : {std::pair{"gloss", &glossStep},
                                     {"tint", &tintStep},
                                     {"temperatures", &temperaturesStep},
                                     {"lens", &lensStep},
                                     {"noise", &noiseStep},
                                     {"response", &responseStep}})
        if (isOn(name))
            steps_.push_back(make(roles));
    if (ground || isOn("backdrops"))
        bare_.environment.contactShadowRange = static_cast<float>(roles.objectSize * 0.5);
}

SampledScene Randomiser::take(uint64_t number, double time, Diagnostics& problems) const {
    Variation frame{seed_, number, bare_, {.time = time}};
    for (const RandomStep& step : steps_)
        step(frame);

    problems.add(frame.problems);
    return {std::make_shared<const World>(std::move(frame.world)),
            std::make_shared<const Assets>(assets_, std::move(frame.textures)), std::move(frame.overrides),
            std::move(frame.illumination)};
}

} // namespace rigsight
