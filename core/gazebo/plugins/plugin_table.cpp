#include "core/gazebo/plugins/plugin_table.h"

#include "core/base/text.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/plugins/plugin_rows.h"
#include "core/text/xml/element_path.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

/// How many of the plugin's parameters the type knows.
std::ptrdiff_t fitOf(const Element& plugin, const PluginType& type) {
    return std::ranges::count_if(plugin.children, [&](const Element& child) {
        return type.withKey(child.name) || (child.name == "ros" && type.generation == Generation::Ros2);
    });
}

} // namespace

const PluginParam* PluginType::withRole(std::string_view role) const {
    const auto found = std::ranges::find(params, role, &PluginParam::role);
    return found == params.end() ? nullptr : &*found;
}

const PluginParam* PluginType::withKey(std::string_view key) const {
    const auto found =
        std::ranges::find_if(params, [&](const PluginParam& row) { return row.param.key == key; });
    return found == params.end() || key.empty() ? nullptr : &*found;
}

std::string PluginType::valueIn(const Element& plugin, std::string_view role) const {
    const PluginParam* row = withRole(role);
    if (!row)
        return "";
    const std::string stated = row->param.key.empty() ? "" : textAt(plugin, row->param.key);
    return stated.empty() ? row->initial : stated;
}

const std::vector<PluginType>& pluginTypes() {
    static const std::vector<PluginType> types = [] {
        std::vector<PluginType> all;
        using namespace plugin_rows;
        for (const auto list : {ros1Plugins, ros2Plugins, vendorPlugins, vehiclePlugins, simSystems})
            std::ranges::move(list(), std::back_inserter(all));
        return all;
    }();
    return types;
}

const PluginType* findPluginType(Generation generation, std::string_view name) {
    const auto found = std::ranges::find_if(pluginTypes(), [&](const PluginType& type) {
        return type.generation == generation && type.name == name;
    });
    return found == pluginTypes().end() ? nullptr : &*found;
}

const PluginType* pluginTypeOf(const Element& plugin, Generation usual) {
    const std::string& file = plugin.attribute("filename");
    const auto named = std::ranges::find_if(pluginTypes(), [&](const PluginType& type) {
        return type.generation != Generation::Sim && file == type.library;
    });
    if (plugin.name != "plugin" || named == pluginTypes().end())
        return findPluginType(Generation::Sim, gzSystemClassOf(plugin));
    const std::string& name = named->name;
    const PluginType* ros1 = findPluginType(Generation::Ros1, name);
    const PluginType* ros2 = findPluginType(Generation::Ros2, name);
    if (!ros1 || !ros2)
        return ros1 ? ros1 : ros2;
    if (plugin.child("ros")) // only ROS 2 has <ros>; any ROS 1 tags are leftovers
        return ros2;
    const std::ptrdiff_t lead = fitOf(plugin, *ros2) - fitOf(plugin, *ros1);
    return lead > 0 || (lead == 0 && usual == Generation::Ros2) ? ros2 : ros1;
}

std::string_view sensorTypesFor(const PluginType& type) {
    static const std::map<std::string_view, std::string_view> pluginsByTypes{
        {"camera depth multicamera wideanglecamera", "camera"},
        {"camera depth wideanglecamera", "triggered_camera prosilica thermal_camera"},
        {"multicamera", "multicamera triggered_multicamera"},
        {"depth", "thermal_depth_camera openni_kinect depth_camera"},
        {"ray lidar", "laser block_laser range hector_sonar"},
        {"gpu_ray gpu_lidar", "gpu_laser velodyne_gpu_laser"},
        {"ray lidar gpu_ray gpu_lidar", "ray_sensor velodyne_laser"},
        {"imu", "imu_sensor"},
        {"gps", "gps_sensor"},
        {"contact", "bumper"}};
    for (const auto& [types, plugins] : pluginsByTypes)
        if (std::ranges::count(splitWords(plugins), type.name) > 0)
            return types;
    return "";
}

std::string alternativeForFamily(std::string_view family) {
    const std::map<std::string_view, std::string> advice{
        {"f3d", "a force_torque sensor on the joint that carries the link"},
        {"ft_sensor", "a force_torque sensor on a joint"},
        {"force", "the ApplyLinkWrench system in the world, which takes EntityWrench messages"},
        {"projector", "the <projector> element alone, which is always on from Harmonic"},
        {"video", "a still texture"},
    };
    return advice.contains(family) ? advice.at(family) : "";
}

} // namespace rigsight
