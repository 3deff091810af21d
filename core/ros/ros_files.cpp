#include "core/ros/ros_files.h"

#include "core/base/text.h"
#include "core/model/ros_names.h"
#include "core/text/yaml/yaml_reader.h"

#include <fmt/core.h>

#include <set>

namespace rigsight {
std::vector<Topic> withOpticalFrameCloud(std::vector<Topic> topics) {
    const TopicNames names = namesOf(topics);
    const auto raw = std::ranges::find(topics, "points", &Topic::role);
    if (raw == topics.end() || raw->gzName.empty() || !names.contains("depth"))
        return topics;
    Topic made = *raw;
    made.gzName.clear();
    made.depth = names.at("depth");
    made.info = names.at("info");
    raw->name = rosTopicOf(raw->gzName);
    if (made.name == raw->name && made.hasStoredName)
        raw->name = raw->name.substr(0, raw->name.rfind('/')) + "/gazebo_points";
    else if (made.name == raw->name)
        made.name = raw->name.substr(0, raw->name.rfind('/')) + "/optical_points";
    raw->frame += ", but with X forward";
    topics.push_back(std::move(made));
    return topics;
}

std::string rosTypeOf(const Topic& topic, const Target& target) {
    const std::string type = topic.role == "command" ? velocityCommandTypeOf(target) : topic.type;
    return target.generation == Generation::Ros1 ? type : replaceAll(type, "/", "/msg/");
}

std::string bridgeYaml(const std::vector<Topic>& topics, const Target& target) {
    std::vector<Topic> all = topics;
    std::ranges::stable_sort(all, {}, &Topic::gzName);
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
    text += "      Show Names: false\n      Marker Scale: 0.3\n";
    display("RobotModel", "Robot");
    text +=
        ros1
            ? "      Robot Description: robot_description\n"
            : "      Description Source: Topic\n      Description Topic:\n        Value: /robot_description\n"
              "        Durability Policy: Transient Local\n";
    const std::set<std::string> shown{"Image", "LaserScan", "PointCloud",    "PointCloud2",
                                      "Range", "Odometry",  "WrenchStamped", "FluidPressure"};
    for (const Topic& topic : topics) {
        const std::string kind = topic.type.substr(topic.type.find('/') + 1);
        if (topic.incoming || !shown.contains(kind) || topic.frame.ends_with("X forward"))
            continue;
        display(kind == "WrenchStamped" && !ros1 ? "Wrench" : kind, topic.name);
        // a drive's covariance is huge along the axes that it cannot move in
        if (kind == "Odometry")
            text += "      Keep: 1\n      Covariance:\n        Value: false\n";
        else if (kind == "LaserScan" || kind.starts_with("PointCloud"))
            text += "      Style: Points\n      Size (Pixels): 3\n";
        if (ros1)
            text +=
                fmt::format("      {}Topic: {}\n", kind == "Image" ? "Image " : "", yamlQuoted(topic.name));
        else // a best-effort subscriber matches a reliable publisher too
            text += fmt::format("      Topic:\n        Value: {}\n        Reliability Policy: Best Effort\n",
                                yamlQuoted(topic.name));
    }
    return text + fmt::format("  Tools:\n    - Class: {0}/MoveCamera\n  Views:\n    Current:\n      Class: "
                              "{0}/Orbit\n      Distance: 5\n      Pitch: 0.6\n      Yaw: 3.6\nWindow "
                              "Geometry:\n  Width: 1500\n  Height: 950\n",
                              package);
}

} // namespace rigsight
