#pragma once

// Plugins of a model that are a sensor, such as hector's IMU, or that publish several, as the RealSense
// plugin does.

#include "core/gazebo/plugins/plugin_sites.h"
#include "core/gazebo/topics.h"

namespace rigsight {

struct Sensor;

/// The link that such a plugin reads: the one that it names, or else the model's first.
int linkReadBy(const World& world, const PluginSite& site);

/// Gives a `<sensor>` that stands for the plugin the plugin's noise. A GPS's is in `metresPerUnit`
/// horizontally, below `gpsTag`.
void addPluginNoise(Element& sensor, const PluginSite& site, const std::string& gpsTag, double metresPerUnit);

/// The type of `<sensor>` that does the work of a model's plugin of that family; empty for none.
std::string sensorTypeForFamily(std::string_view family);

/// For a plugin that is not in the table: whether its library's name or its topic says that it measures
/// something.
bool looksLikeSensor(const Element& plugin);

struct RealSenseStream {
    TopicNames topics;
    std::string frame;
};

/// What a RealSense plugin publishes for a sensor; empty for one that is not among its four cameras.
std::optional<RealSenseStream> realSenseStreamOf(const PluginSite& site, const Sensor& sensor);

} // namespace rigsight
