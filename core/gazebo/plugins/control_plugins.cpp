#include "core/gazebo/plugins/control_plugins.h"

#include "core/text/xml/element.h"

#include <array>

namespace rigsight {

std::span<const ControlPlugins> controlPlugins() {
    static constexpr std::array<ControlPlugins, 3> all{
        {{"libgazebo_ros2_control.so", "gazebo_ros2_control", "gazebo_ros2_control/GazeboSystem",
          Dialect::Classic},
         {"ign_ros2_control-system", "ign_ros2_control::IgnitionROS2ControlPlugin",
          "ign_ros2_control/IgnitionSystem", Dialect::Gz},
         {"gz_ros2_control-system", "gz_ros2_control::GazeboSimROS2ControlPlugin",
          "gz_ros2_control/GazeboSimSystem", Dialect::Gz}}};
    return all;
}

const ControlPlugins* controlPluginsFor(const Target& target) {
    if (target.dialect == Dialect::Classic)
        return target.generation == Generation::Ros2 ? controlPlugins().data() : nullptr;
    return &controlPlugins()[target.release == Release::Fortress ? 1 : 2];
}

const ControlPlugins* controlPluginsOf(const Element& plugin) {
    for (const ControlPlugins& each : controlPlugins())
        if (plugin.name == "plugin" &&
            (plugin.attribute("filename").find(each.library) != std::string::npos ||
             plugin.value.text == each.hardware))
            return &each;
    return nullptr;
}

bool loadsIn(const Target& target, const ControlPlugins& plugins) {
    return &plugins == controlPluginsFor(target) ||
           (target.release == Release::Fortress && plugins.dialect == Dialect::Gz);
}

} // namespace rigsight
