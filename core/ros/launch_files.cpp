#include "core/ros/launch_files.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/model/ros_names.h"
#include "core/text/xml/element_path.h"
#include "core/text/xml/xml_printer.h"
#include "core/text/yaml/yaml_reader.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using Remappings = std::vector<std::pair<std::string, std::string>>;

/// A node of a Python launch file. Strings are quoted as YAML, whose escapes are valid in Python too.
struct LaunchNode {
    std::string package, executable, name;
    std::string parameters; ///< The entries of a Python dict, without the braces.
    Remappings remappings;
    std::vector<std::pair<std::string, std::string>> arguments; ///< Each flag with its value.

    std::string python() const {
        std::vector<std::string> lines{fmt::format(R"(package="{}",)", package),
                                       fmt::format(R"(executable="{}",)", executable),
                                       fmt::format(R"(name="{}",)", name)};
        if (!parameters.empty())
            lines.push_back(fmt::format("parameters=[{{{}}}],", parameters));
        for (const auto& [keyword, pairs] :
             {std::pair{"remappings", &remappings}, {"arguments", &arguments}}) {
            if (pairs->empty())
                continue;
            lines.push_back(fmt::format("{}=[", keyword));
            for (const auto& [first, second] : *pairs) {
                const std::string both = fmt::format("{}, {}", yamlQuoted(first), yamlQuoted(second));
                lines.push_back(pairs == &remappings ? fmt::format("    ({}),", both)
                                                     : fmt::format("    {},", both));
            }
            lines.emplace_back("],");
        }
        return fmt::format("        Node(\n            {}\n        ),\n", join(lines, "\n            "));
    }
};

constexpr const char* simTimeParameter = R"("use_sim_time": True)";

// image_transport looks for camera_info in the depth image's namespace. Humble does so before remapping the
// image topic and later releases after, so both names are remapped.
LaunchNode cloudNode(const Topic& cloud, int number) {
    return {"depth_image_proc",
            "point_cloud_xyz_node",
            fmt::format("cloud_{}", number),
            simTimeParameter,
            {{"image_rect", cloud.depth},
             {"camera_info", cloud.info},
             {cloud.depth.substr(0, cloud.depth.rfind('/')) + "/camera_info", cloud.info},
             {"points", cloud.name}}};
}

LaunchNode staticTransformNode(const StaticFrame& frame, int number) {
    LaunchNode node{"tf2_ros", "static_transform_publisher", fmt::format("frame_{}", number)};
    const auto pose = xyzRpyOf(frame.parentFromFrame);
    for (size_t i = 0; const char* flag : {"--x", "--y", "--z", "--roll", "--pitch", "--yaw"})
        node.arguments.emplace_back(flag, formatNumber(pose.at(i++), 9));
    node.arguments.insert(node.arguments.end(),
                          {{"--frame-id", frame.parent}, {"--child-frame-id", frame.name}});
    return node;
}

} // namespace

std::string launchFile(const std::string& bridgeName, const std::vector<Topic>& topics, const TfPlan& tf) {
    std::string nodes;
    if (!bridgeName.empty())
        nodes = LaunchNode{"ros_gz_bridge", "parameter_bridge", "gz_bridge",
                           fmt::format(R"("config_file": os.path.join(here, {}))", yamlQuoted(bridgeName))}
                    .python();
    for (int number = 0; const Topic& topic : topics)
        if (!topic.depth.empty())
            nodes += "        # Gazebo's own cloud has X forward, although it carries the optical frame.\n" +
                     cloudNode(topic, ++number).python();
    for (int number = 0; const StaticFrame& frame : tf.frames)
        nodes += staticTransformNode(frame, ++number).python();
    std::string reading;
    if (!tf.description.empty()) {
        reading = fmt::format("    with open(os.path.join(here, \"{}\"), encoding=\"utf-8\") as file:\n"
                              "        description = file.read()\n",
                              robotDescriptionFile);
        nodes +=
            (tf.frames.empty() ? "        # Remove this if your own launch file publishes the robot's TF.\n"
                               : "        # Only for /robot_description: the nodes above give TF.\n") +
            LaunchNode{"robot_state_publisher", "robot_state_publisher", "robot_state_publisher",
                       fmt::format(R"("robot_description": description, {})", simTimeParameter),
                       tf.frames.empty() ? Remappings{{"joint_states", tf.jointStates}}
                                         : Remappings{{"/tf", "~/tf"}, {"/tf_static", "~/tf_static"}}}
                .python();
    }
    if (tf.needsJointStates)
        nodes += "        # No plugin publishes the joints, so they are shown at rest.\n" +
                 LaunchNode{"joint_state_publisher", "joint_state_publisher", "joint_state_publisher",
                            simTimeParameter}
                     .python();
    return fmt::format(R"py("""Gives {} to ROS 2. Start it beside the simulator."""

import os

from launch import LaunchDescription
from launch_ros.actions import Node


def generate_launch_description() -> LaunchDescription:
    here = os.path.dirname(os.path.abspath(__file__))
{}    return LaunchDescription([
{}    ])
)py",
                       bridgeName.empty() ? "the robot's frames" : "Gazebo's topics", reading, nodes);
}

std::string ros1LaunchFile(const TfPlan& tf) {
    Element launch{.name = "launch"};
    launch.add(named("param", "robot_description"))
        .set("textfile", fmt::format("$(dirname)/{}", robotDescriptionFile));
    const auto addNode = [&](const std::string& name) -> Element& {
        return launch.add(named("node", name)).set("pkg", name).set("type", name);
    };
    addNode("robot_state_publisher")
        .add("remap")
        .set("from", "joint_states")
        .set("to", rosTopicOf(tf.jointStates));
    if (tf.needsJointStates)
        addNode("joint_state_publisher");
    return printXmlDocument(launch);
}

} // namespace rigsight
