#pragma once

// Model plugins that act as a sensor, such as hector's IMU, or that publish several sensors' readings, such
// as the RealSense plugin.

#include "core/gazebo/plugins/plugin_sites.h"
#include "core/gazebo/topics.h"

namespace rigsight {

struct Georeference;
struct Sensor;

/// The link that such a plugin reads: the one that it names, or else the model's first.
int linkReadBy(const World& world, const PluginSite& site);

/// Copies the plugin's noise into the `<sensor>` that replaces it. A GPS's noise goes below `gpsTag`, with
/// the horizontal position noise divided by `metresPerUnit`.
void addPluginNoise(Element& sensor, const PluginSite& site, const std::string& gpsTag, double metresPerUnit);

/// In this element, a `<sensor>` keeps the origin of the GPS plugin that it replaced. It has the same
/// children as `<spherical_coordinates>`, and applies only where the world has none.
constexpr std::string_view storedGpsOriginTag = "rigsight:spherical_coordinates";

/// Returns the origin that hector's GPS plugin measures from, in a world whose own is `ofWorld`.
Georeference georeferenceOfHectorGps(const Element& plugin, const Georeference& ofWorld);
/// Returns the world's origin on Earth. A world that states none takes that of the first GPS with one of its
/// own.
Georeference sharedGpsOriginOf(const World& world);

/// Returns the `<sensor>` type that replaces a model plugin of that family, or an empty string.
std::string sensorTypeForFamily(std::string_view family);

/// Guesses from its library's name and its topic whether a plugin that is not in the table is a sensor.
bool looksLikeSensor(const Element& plugin);

struct RealSenseStream {
    TopicNames topics;
    std::string frame;
};

/// What a RealSense plugin publishes for a sensor; empty for one that is not among its four cameras.
std::optional<RealSenseStream> realSenseStreamOf(const PluginSite& site, const Sensor& sensor);

} // namespace rigsight
