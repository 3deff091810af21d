// What takes the place of a model's or a world's plugin in another target.
#pragma once

#include "core/gazebo/plugins/plugin_writer.h"
#include "core/text/xml/element.h"

namespace rigsight {

struct PortedPlugin {
    std::vector<Element>
        plugins; ///< They take its place. The first may be a copy of it that keeps its spans.
    std::optional<Element>
        sensor; ///< Where a sensor does its work, for the link or joint named `sensorHolder`.
    std::string sensorHolder;
    std::vector<Topic> topics;
    std::vector<Span> lost; ///< The settings that the target has no place for.
    bool leftOver = false;  ///< The target cannot load it, and has nothing for it.
};

/// For one that is not in a sensor.
PortedPlugin portPlugin(const World& world, const PluginSite& site, const Target& target,
                        const SourceLocation& where, Diagnostics& notes);

} // namespace rigsight
