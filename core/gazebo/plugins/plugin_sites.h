#pragma once

#include "core/gazebo/plugins/plugin_table.h"
#include "core/model/entity.h"
#include "core/model/indices.h"

namespace rigsight {

/// A `<plugin>` and where it stands. It points into the world.
struct PluginSite {
    const Element* element;
    const Element* holder;
    const PluginType* type; ///< Null when it is not in the table.
    PluginHost host;
    Entity owner; ///< The model or sensor whose element has it somewhere inside; nothing for the world.
    int model = none;
    int tree = none;
    std::string link; ///< The name of the link that it is on or in, if any.
};

/// In the order of the files, without those of the world's `<gui>`.
std::vector<PluginSite> pluginSitesOf(const World& world);

/// By its `name`, or by its type's where no other has that. Throws Failure, naming `file`.
PluginSite pluginNamed(const World& world, std::string_view name, const std::string& file);

/// The `<world>`; null when there is none.
const Element* worldElementOf(const World& world);

Generation generationOf(const World& world);

/// The name of the target that the files seem to be written for.
/// A plugin counts for more than any number of tags. With `dialect`, the best of that simulator's targets.
std::string guessTarget(const World& world, std::optional<Dialect> dialect = std::nullopt);

/// Whether it has plugins of both Gazebo Classic and Gazebo Sim.
bool servesBothSimulators(const World& world);

/// Whether most of its plugins are those of the simulator that `dialect` is not.
bool isForOtherSimulator(const World& world, Dialect dialect);

} // namespace rigsight
