#include "core/scenes/scene_roles.h"

#include "core/base/text.h"
#include "core/model/entity.h"
#include "core/render/object_extents.h"

namespace rigsight {

SceneRoles::SceneRoles(std::shared_ptr<const World> own, const Assets& assets, DatasetConfig settings,
                       std::vector<const Sensor*> recorded)
    : world(std::move(own)),
      datasetConfig(std::move(settings)),
      sensors(std::move(recorded)),
      scene(std::make_shared<const Scene>(world, place(*world), assets)) {
    for (const Sensor* sensor : sensors)
        carriers.insert(world->outermost(world->links[sensor->link].model));
    for (const LabelledObject& object : scene->objects())
        if (const int model = world->outermost(object.model); !carriers.contains(model))
            labelled.insert(model);
    for (const int model : modelsAt("randomise/scatter/surface", {}))
        surface = model;
    distracting = modelsAt("randomise/distractors/models", {});

    std::set<int> subjects = labelled;
    std::erase_if(subjects, [&](int model) { return model == surface || distracting.contains(model); });
    if (datasetConfig.has("randomise/scatter")) {
        subjects = scattered = modelsAt("randomise/scatter/models", subjects);
        if (scattered.empty())
            datasetConfig.refuse("randomise/scatter",
                                 "has nothing to scatter: label some models, or name them in 'models'");
    }
    for (const std::string_view path : {"randomise/scatter/models", "randomise/distractors/models"})
        for (const int model : modelsAt(path, {}))
            if (carriers.contains(model) || model == surface || boundsOf(model).isEmpty())
                datasetConfig.refuse(path,
                                     "cannot hold " + inQuotes(world->models[model].id) +
                                         ", which carries a sensor, is the surface or has nothing to see");
    for (const Instance& instance : scene->instances())
        if (const int model = modelOf(instance); !labelled.contains(model) && !carriers.contains(model) &&
                                                 !scattered.contains(model) && !distracting.contains(model))
            scenery.insert(model);

    std::vector<double> sizes;
    sizes.reserve(subjects.size());
    for (const int model : subjects)
        sizes.push_back(boundsOf(model).sizes().maxCoeff());
    std::ranges::sort(sizes);
    objectSize = sizes.empty() ? 1 : sizes[sizes.size() / 2];
    largestSize = scattered.empty() ? 0 : sizes.back();
}

std::set<int> SceneRoles::modelsAt(std::string_view path, const std::set<int>& usual) const {
    if (!datasetConfig.has(path))
        return usual;
    std::set<int> models;
    for (const std::string& name : datasetConfig.value(path).words) {
        try {
            const int model = indexOf(*world, entityNamed(*world, Entity::Kind::Model, name, ""));
            if (world->models[model].parent != none)
                throw Failure({}, "value-invalid",
                              inQuotes(name) + " is nested in another model; name that one");
            models.insert(model);
        } catch (const Failure& failure) {
            throw Failure(datasetConfig.whereIs(path), failure.diagnostic().code,
                          failure.diagnostic().message);
        }
    }
    return models;
}

Bounds SceneRoles::boundsOf(int model) const {
    Bounds bounds;
    for (const Instance& instance : scene->instances())
        if (modelOf(instance) == model)
            bounds.extend(tightBounds(instance, Pose::Identity()));
    return bounds;
}

} // namespace rigsight
