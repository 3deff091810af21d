#pragma once

// Works out the topics of a sensor or plugin in a target: their ROS and Gazebo names, types and frame_ids.

#include "core/gazebo/plugins/plugin_table.h"

namespace rigsight {

struct Sensor;

struct World;

struct Topic {
    /// What the topic carries. In a multicamera, it follows the camera's name and a slash.
    std::string role;
    std::string name;   ///< The absolute ROS name.
    std::string type;   ///< The ROS message type, as `package/Name`.
    std::string gzName; ///< The Gazebo topic; empty in Gazebo Classic.
    std::string gzType; ///< The Gazebo message type, without its package.
    std::string frame;
    bool incoming = false;
    bool hasStoredName = false; ///< Whether the file stores this ROS name, even if it equals Gazebo's.
    std::string depth, info;    ///< The input topics of a point cloud that ROS computes; otherwise empty.
};

/// A topic that no bridge passes to ROS. It hides the transform that Gazebo Sim's drives always publish.
constexpr const char* unbridgedTfTopic = "unbridged_tf";

/// ROS topic names, keyed by role.
using TopicNames = std::map<std::string, std::string>;
TopicNames namesOf(const std::vector<Topic>& topics);

Topic topicFor(const std::string& role, const std::string& name);
/// Returns the name with a leading slash and no doubled or trailing ones. An empty name stays empty.
std::string absoluteTopic(std::string_view name);

/// Returns a plugin's topics. `sensor` is the `<sensor>` that holds the plugin, or null.
std::vector<Topic> topicsOfPlugin(const Element& plugin, const PluginType& type, const std::string& model,
                                  const Element* sensor = nullptr);

/// A ROS 2 plugin's name for a topic before its namespace and any remapping.
std::string unmappedTopicOf(const Element& plugin, const PluginType& type, const std::string& role,
                            const Element* sensor);

/// Returns the topics of a sensor as it is written. Empty if the target would publish nothing for it.
std::vector<Topic> topicsOf(const World& world, const Sensor& sensor, const Target& target);
/// Returns the topics that the sensor would have if it were written as `element`.
std::vector<Topic> topicsOf(const World& world, const Sensor& sensor, const Element& element,
                            const Target& target);

/// The ROS names of a sensor whose file names no topic.
TopicNames defaultRosNamesOf(const World& world, const Sensor& sensor);

/// Gazebo Sim cannot give every topic its former ROS name. This writes the `names` that differ from Gazebo's
/// into the `<sensor>`, so that every bridge, bag and live topic uses them. They apply while the sensor's
/// `<topic>` is unchanged. With `keepsCloudName`, a depth camera's point cloud name is written even if it
/// equals Gazebo's, since ROS is to get the correctly oriented cloud there.
void storeRosNames(const World& world, const Sensor& sensor, Element& element, const Target& target,
                   const TopicNames& names, bool keepsCloudName);
/// The element that `storeRosNames` writes.
constexpr std::string_view rosNamesTag = "rigsight:ros_topics";

/// The world's system that runs a sensor of that type in Gazebo Sim; empty when there is none.
std::string systemForType(const std::string& type);

} // namespace rigsight
