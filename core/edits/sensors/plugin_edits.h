#pragma once

// Adds, changes and removes the plugins that `pluginTypes` describes. A plugin is identified by its index in
// `pluginSitesOf`. Each edit throws Failure if it cannot be made.

#include "core/edits/sensors/sensor_edits.h"
#include "core/gazebo/plugins/plugin_sites.h"

namespace rigsight {

size_t indexOfPlugin(const World& world, const Element& plugin);

Edit editPlugin(const Document& document, size_t plugin, const std::vector<Assignment>& assignments,
                EditConsent consent = {});
Edit removePlugin(const Document& document, size_t plugin, EditConsent consent = {});

/// Adds the plugin called `name` in any generation, or its equivalent for `target`. `holder` is a sensor, a
/// link, a joint or a model, and supplies the names that the plugin refers to.
Edit addPlugin(const Document& document, const std::string& name, const Entity& holder, const Target& target,
               EditConsent consent = {});

/// Sets the lens values in a sensor's Gazebo Classic plugin, so that its camera_info matches its image.
Edit matchLens(const Document& document, const std::string& sensorId, EditConsent consent = {});

} // namespace rigsight
