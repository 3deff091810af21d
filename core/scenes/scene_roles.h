#pragma once

#include "core/model/dataset_config.h"
#include "core/render/scene.h"

#include <set>

namespace rigsight {

/// The world at time 0, and the part that each of its top-level models plays, by index.
struct SceneRoles {
    /// `sensors` are those that are recorded. Throws Failure, at the configuration's line.
    SceneRoles(std::shared_ptr<const World> own, const Assets& assets, DatasetConfig settings,
               std::vector<const Sensor*> recorded);

    /// Those that a key of the configuration names, or else `usual`.
    std::set<int> modelsAt(std::string_view path, const std::set<int>& usual) const;
    /// Of its visuals, in the world.
    Bounds boundsOf(int model) const;
    int modelOf(const Instance& instance) const {
        return world->outermost(world->links[instance.link].model);
    }

    std::shared_ptr<const World> world;
    DatasetConfig datasetConfig;
    std::vector<const Sensor*> sensors;
    std::shared_ptr<const Scene> scene;

    std::set<int> labelled;
    std::set<int> carriers; ///< Of the recorded sensors.
    std::set<int> scenery;  ///< All that is neither, and is not scattered.
    int surface = none;
    std::set<int> scattered, distracting;
    double objectSize = 1; ///< Median size of the scattered objects, or else of the labelled ones, in metres.
};

} // namespace rigsight
