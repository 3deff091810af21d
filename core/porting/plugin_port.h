#pragma once

// Ports a model or world plugin to another target.

#include "core/gazebo/plugins/plugin_writer.h"
#include "core/text/xml/element.h"

namespace rigsight {

struct PortedPlugin {
    /// The replacements. The first may be a copy of the original that keeps its source spans.
    std::vector<Element> plugins;
    /// Set if a `<sensor>` replaces the plugin. It belongs in the link or joint named `sensorHolder`.
    std::optional<Element> sensor;
    std::string sensorHolder;
    std::vector<Topic> topics;
    std::vector<Span> lost;     ///< The settings that the target has no place for.
    bool isUnsupported = false; ///< The target cannot load the plugin, and has no equivalent.
};

/// Ports a plugin that is not inside a `<sensor>`.
PortedPlugin portPlugin(const World& world, const PluginSite& site, const Target& target,
                        const SourceLocation& where, Diagnostics& notes);

} // namespace rigsight
