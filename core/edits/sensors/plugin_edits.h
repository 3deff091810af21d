// Edits of the plugins in the table. A plugin is known by its place in `pluginSitesOf`. Each throws Failure.
#pragma once

#include "core/edits/sensors/sensor_edits.h"
#include "core/gazebo/plugins/plugin_sites.h"

namespace rigsight {

size_t indexOfPlugin(const World& world, const Element& plugin);

Edit editPlugin(const Document& document, size_t plugin, const std::vector<Assignment>& assignments,
                EditConsent consent = {});
Edit removePlugin(const Document& document, size_t plugin, EditConsent consent = {});

/// By its name in any generation. `holder` is a sensor, a link, a joint or a model, from which the names in
/// it are taken.
Edit addPlugin(const Document& document, const std::string& name, const Entity& holder, const Target& target,
               EditConsent consent = {});

/// Makes the camera info of a sensor's Gazebo Classic plugin describe its image.
Edit matchLens(const Document& document, const std::string& sensorId, EditConsent consent = {});

} // namespace rigsight
