#pragma once

#include "core/gazebo/plugins/plugin_sites.h"
#include "core/ros/link_tree.h"
#include "core/ros/ros_files.h"

#include <map>

namespace rigsight {

class SourceSet;

enum class SnippetFormat { Sdf, Urdf, Xacro, Uwsim };

/// A sensor or some plugins, ready to go into a robot's file.
struct Snippet {
    std::string home;     ///< The tag of what the fragment is pasted into.
    std::string fragment; ///< To paste: into a `<link>` for SDF, into `<robot>` for the others.
    std::string document; ///< The same inside a minimal file that tools can load; for xacro, one to include.
    std::string example;  ///< For xacro, a minimal robot that includes `macroFile` and calls it.
    std::vector<Topic> topics;
    std::vector<StaticFrame> frames;  ///< The frames that it adds to the robot.
    std::vector<std::string> systems; ///< That the world needs.
    Diagnostics notes;
};

/// The sensors that publish on each ROS topic, once they are exported.
using TopicPublishers = std::map<std::string, std::vector<const Sensor*>>;
TopicPublishers topicPublishersOf(const World& world, const Target& target);

/// Warns of a topic that the sensor shares with other `publishers`. Throws Failure for a sensor that cannot
/// be written.
Snippet makeSnippet(const World& world, const Sensor& sensor, const Target& target, SnippetFormat format,
                    const std::string& macroFile = "", const TopicPublishers& publishers = {});

/// For plugins of one model that are in no sensor.
Snippet makeSnippet(const World& world, const SourceSet& sources, const std::vector<PluginSite>& plugins,
                    const Target& target, SnippetFormat format, const std::string& macroFile = "");

} // namespace rigsight
