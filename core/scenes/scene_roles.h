#pragma once

// Classifies a world's models for the randomisers: labelled, scattered, distractor, scenery or sensor
// carrier.

#include "core/model/recording/dataset_config.h"
#include "core/render/scene.h"

#include <set>

namespace rigsight {

/// The world at time 0, and the roles of its top-level models. Models are indices into `World::models`.
struct SceneRoles {
    /// `recorded` are the sensors to record. Throws Failure, with the configuration's line.
    SceneRoles(std::shared_ptr<const World> own, const Assets& assets, DatasetConfig settings,
               std::vector<const Sensor*> recorded);

    /// Returns the models that the configuration key `path` names, or `usual` if the key is absent.
    std::set<int> modelsAt(std::string_view path, const std::set<int>& usual) const;
    /// Returns the bounding box of a model's visuals, in the world frame; empty if it has none.
    Bounds boundsOf(int model) const;
    int modelOf(const Instance& instance) const {
        return world->outermost(world->links[instance.link].model);
    }

    std::shared_ptr<const World> world;
    DatasetConfig datasetConfig;
    std::vector<const Sensor*> sensors;
    std::shared_ptr<const Scene> scene;

    std::set<int> labelled;
    std::set<int> carriers; ///< The models that carry the recorded sensors.
    /// The visible models that are not labelled, carriers, scattered or distractors.
    std::set<int> scenery;
    int surface = none;
    std::set<int> scattered, distracting;
    double objectSize = 1; ///< Median size of the scattered objects, or else of the labelled ones, in metres.
    double largestSize = 0; ///< The longest side of any scattered object, in metres.
};

} // namespace rigsight
