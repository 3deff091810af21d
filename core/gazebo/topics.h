// What ROS receives, and under which names.
#pragma once

#include "core/gazebo/plugins/plugin_table.h"

namespace rigsight {

struct Sensor;

struct World;

struct Topic {
    std::string role;   ///< After a multicamera's own camera and a slash, if it has one.
    std::string name;   ///< In ROS, from the root.
    std::string type;   ///< As `package/Name`.
    std::string gzName; ///< Empty in Gazebo Classic.
    std::string gzType; ///< Without its package.
    std::string frame;
    bool incoming = false;
    bool hasStoredName = false; ///< The file gives it this ROS name, even if Gazebo's is the same.
    std::string depth, info;    ///< For a cloud that ROS makes: the topics that it is made from.
};

/// Gazebo Sim's drives always publish their transform. Under this topic, no bridge passes it to ROS.
constexpr const char* unbridgedTfTopic = "unbridged_tf";

/// ROS names by role.
using TopicNames = std::map<std::string, std::string>;
TopicNames namesOf(const std::vector<Topic>& topics);

Topic topicFor(const std::string& role, const std::string& name);
/// With a slash before it and none doubled.
std::string absoluteTopic(std::string_view name);

/// `sensor` is the element that holds the plugin, or null.
std::vector<Topic> topicsOfPlugin(const Element& plugin, const PluginType& type, const std::string& model,
                                  const Element* sensor = nullptr);

/// A ROS 2 plugin's name for a topic before its namespace and any remapping.
std::string unmappedTopicOf(const Element& plugin, const PluginType& type, const std::string& role,
                            const Element* sensor);

/// Of a sensor as it is written. Empty when the target would publish nothing for it.
std::vector<Topic> topicsOf(const World& world, const Sensor& sensor, const Target& target);
/// The same with `element` in the place of its own.
std::vector<Topic> topicsOf(const World& world, const Sensor& sensor, const Element& element,
                            const Target& target);

/// The ROS names of a sensor whose file names no topic.
TopicNames defaultRosNamesOf(const World& world, const Sensor& sensor);

/// Gazebo Sim cannot give every topic the name that ROS knew it by. Writes those `names` that differ from
/// Gazebo's into the `<sensor>`, so that every bridge, bag and live topic has them. They hold for as long as
/// its
/// `<topic>` stays the same. With `keepsCloudName`, a depth camera's cloud is written even if the names are
/// equal, since ROS is to get the upright cloud there.
void storeRosNames(const World& world, const Sensor& sensor, Element& element, const Target& target,
                   const TopicNames& names, bool keepsCloudName);
/// The element that `storeRosNames` writes.
constexpr std::string_view rosNamesTag = "rigsight:ros_topics";

/// The world's system that runs a sensor of that type in Gazebo Sim; empty when there is none.
std::string systemForType(const std::string& type);

} // namespace rigsight
