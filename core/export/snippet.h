#pragma once

// Exports a sensor or some plugins as an SDF, URDF or xacro snippet to paste into a robot's file.

#include "core/gazebo/plugins/plugin_sites.h"
#include "core/ros/link_tree.h"
#include "core/ros/ros_files.h"

#include <map>

namespace rigsight {

class SourceSet;

enum class SnippetFormat { Sdf, Urdf, Xacro };

/// A sensor or some plugins, ready to go into a robot's file.
struct Snippet {
    std::string home; ///< The tag of the element into which the fragment is pasted.
    /// The XML to paste: into a `<link>` for SDF, and into `<robot>` for the other formats.
    std::string fragment;
    /// The fragment inside a minimal file that tools can load; for xacro, a file to include.
    std::string document;
    /// A minimal robot that includes `macroFile` and calls the macro; empty unless the format is xacro.
    std::string example;
    std::vector<Topic> topics;
    std::vector<StaticFrame> frames;  ///< The frames that the snippet adds to the robot.
    std::vector<std::string> systems; ///< The Gazebo Sim systems that the world must load.
    Diagnostics notes;
};

/// The sensors that publish on each ROS topic, once they are exported.
using TopicPublishers = std::map<std::string, std::vector<const Sensor*>>;
TopicPublishers topicPublishersOf(const World& world, const Target& target);

/// Returns the snippet for one sensor, with a warning for each topic that it shares with other `publishers`.
/// Throws Failure for a sensor that cannot be exported.
Snippet makeSnippet(const World& world, const Sensor& sensor, const Target& target, SnippetFormat format,
                    const std::string& macroFile = "", const TopicPublishers& publishers = {});

/// Returns the snippet for some plugins of one model, which must not be inside sensors. `plugins` must not be
/// empty.
Snippet makeSnippet(const World& world, const SourceSet& sources, const std::vector<PluginSite>& plugins,
                    const Target& target, SnippetFormat format, const std::string& macroFile = "");

} // namespace rigsight
