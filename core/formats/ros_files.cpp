#include "core/formats/ros_files.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/source/yaml_reader.h"

#include <fmt/core.h>

#include <set>

namespace rigsight {
namespace {

/// YAML's double quotes and escapes are Python's too.
std::string pythonText(std::string_view text) {
    return yamlQuoted(text);
}

std::string launchNode(std::string_view package, std::string_view executable, const std::string& name,
                       const std::string& rest) {
    return fmt::format("        Node(\n            package=\"{}\",\n            executable=\"{}\",\n         "
                       "   name=\"{}\",\n{}        ),\n",
                       package, executable, name, rest);
}

} // namespace

std::vector<Topic> withUprightCloud(std::vector<Topic> topics) {
    const TopicNames names = namesOf(topics);
    const auto raw = std::ranges::find(topics, "points", &Topic::role);
    if (raw == topics.end() || raw->gzName.empty() || !names.contains("depth"))
        return topics;
    Topic made = *raw;
    made.gzName.clear();
    made.depth = names.at("depth");
    made.info = names.at("info");
    if (made.name == raw->gzName)
        made.name = raw->gzName.substr(0, raw->gzName.rfind('/')) + "/optical_points";
    raw->name = raw->gzName;
    raw->frame += ", but with X forward";
    topics.push_back(std::move(made));
    return topics;
}

std::string rosTypeOf(const Topic& topic, const Target& target) {
    return target.generation == Generation::Ros1 ? topic.type : replaceAll(topic.type, "/", "/msg/");
}

std::string bridgeYaml(const std::vector<Topic>& topics, const Target& target) {
    std::vector<Topic> all = topics;
    all.push_back(topicFor("clock", "/clock"));
    all.back().gzName = "/clock";
    std::string text;
    std::set<std::string> written;
    for (const Topic& topic : all) {
        if (topic.gzName.empty() || !written.insert(topic.name + ' ' + topic.gzName).second)
            continue;
        text += topic.name == topic.gzName ? fmt::format("- topic_name: {}\n", yamlQuoted(topic.name))
                                           : fmt::format("- ros_topic_name: {}\n  gz_topic_name: {}\n",
                                                         yamlQuoted(topic.name), yamlQuoted(topic.gzName));
        text += fmt::format("  ros_type_name: {}\n  gz_type_name: {}.msgs.{}\n  direction: {}\n",
                            rosTypeOf(topic, target), target.release == Release::Fortress ? "ignition" : "gz",
                            topic.gzType, topic.incoming ? "ROS_TO_GZ" : "GZ_TO_ROS");
    }
    return text;
}

std::string launchFile(const std::string& bridgeName, const std::vector<Topic>& topics,
                       const std::vector<StaticFrame>& frames) {
    std::string nodes =
        launchNode("ros_gz_bridge", "parameter_bridge", "gz_bridge",
                   fmt::format("            parameters=[{{\"config_file\": os.path.join(here, {})}}],\n",
                               pythonText(bridgeName)));
    int number = 0;
    for (const Topic& topic : topics)
        if (!topic.depth.empty())
            nodes +=
                "        # Gazebo's own cloud has X forward, although it carries the optical frame.\n" +
                launchNode(
                    "depth_image_proc", "point_cloud_xyz_node", fmt::format("cloud_{}", ++number),
                    fmt::format(
                        "            parameters=[{{\"use_sim_time\": True}}],\n            remappings=[\n"
                        "                (\"image_rect\", {}),\n                ({}, {}),\n                "
                        "(\"points\", {}),\n            ],\n",
                        pythonText(topic.depth),
                        pythonText(topic.depth.substr(0, topic.depth.rfind('/')) + "/camera_info"),
                        pythonText(topic.info), pythonText(topic.name)));
    number = 0;
    for (const auto& [parent, name, parentFromFrame] : frames) {
        std::string arguments;
        const auto pose = xyzRpyOf(parentFromFrame);
        for (size_t i = 0; const char* flag : {"x", "y", "z", "roll", "pitch", "yaw"})
            arguments +=
                fmt::format("                \"--{}\", \"{}\",\n", flag, formatNumber(pose.at(i++), 9));
        nodes += launchNode("tf2_ros", "static_transform_publisher", fmt::format("frame_{}", ++number),
                            fmt::format("            arguments=[\n{}                \"--frame-id\", {},\n    "
                                        "            \"--child-frame-id\", {},\n            ],\n",
                                        arguments, pythonText(parent), pythonText(name)));
    }
    return "\"\"\"Gives Gazebo's topics to ROS 2. Start it beside the simulator.\"\"\"\n\nimport os\n\n"
           "from launch import LaunchDescription\nfrom launch_ros.actions import Node\n\n\n"
           "def generate_launch_description() -> LaunchDescription:\n    here = "
           "os.path.dirname(os.path.abspath(__file__))\n"
           "    return LaunchDescription([\n" +
           nodes + "    ])\n";
}

std::string rvizConfig(const std::vector<Topic>& topics, const std::string& fixedFrame,
                       const Target& target) {
    const bool ros1 = target.generation == Generation::Ros1;
    const std::string package = ros1 ? "rviz" : "rviz_default_plugins";
    std::string text = fmt::format("Panels:\n  - Class: {}/Displays\n    Name: Displays\nVisualization "
                                   "Manager:\n  Global Options:\n    Fixed Frame: {}\n  Displays:\n",
                                   ros1 ? "rviz" : "rviz_common", yamlQuoted(fixedFrame));
    const auto display = [&](const std::string& kind, const std::string& name) {
        text += fmt::format("    - Class: {}/{}\n      Name: {}\n      Enabled: true\n", package, kind,
                            yamlQuoted(name));
    };
    display("Grid", "Grid");
    display("TF", "TF");
    const std::set<std::string> shown{"Image", "LaserScan", "PointCloud", "PointCloud2", "Range", "Odometry"};
    for (const Topic& topic : topics) {
        const std::string kind = topic.type.substr(topic.type.find('/') + 1);
        if (topic.incoming || !shown.contains(kind) || topic.frame.ends_with("X forward"))
            continue;
        display(kind, topic.name);
        if (ros1)
            text +=
                fmt::format("      {}Topic: {}\n", kind == "Image" ? "Image " : "", yamlQuoted(topic.name));
        else // which matches a reliable publisher too
            text += fmt::format("      Topic:\n        Value: {}\n        Reliability Policy: Best Effort\n",
                                yamlQuoted(topic.name));
    }
    return text + fmt::format("  Tools:\n    - Class: {0}/MoveCamera\n  Views:\n    Current:\n      Class: "
                              "{0}/Orbit\n      Distance: 5\n",
                              package);
}

} // namespace rigsight
