#include "core/gazebo/plugins/plugin_table.h"
#include "core/gazebo/plugins/plugin_writer.h"
#include "core/gazebo/topics.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_parser.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

/// The ROS names of a Gazebo Classic plugin's topics, by role.
TopicNames topicNamesOfPlugin(const std::string& library, const std::string& content) {
    SourceSet sources;
    const Element plugin =
        parseXml(sources, sources.add("/p.xml", "<plugin name='node' filename='" + library + "'>" + content +
                                                    "</plugin>"))
            .front();
    return namesOf(topicsOfPlugin(plugin, *pluginTypeOf(plugin, Generation::Ros1), "robot"));
}

TEST(PluginTable, NoTypeReadsATagTwiceAndEachIsKnownAgainOnceWritten) {
    for (const PluginType& type : pluginTypes()) {
        SCOPED_TRACE(type.name);
        std::set<std::string> tags;
        for (const PluginParam& row : type.params)
            EXPECT_TRUE(row.param.key.empty() || tags.insert(row.param.key).second) << row.param.key;
        const Target& target = *std::ranges::find(targets(), type.generation, &Target::generation);
        EXPECT_EQ(pluginTypeOf(writePlugin(type, {.name = "p"}, target), type.generation), &type);
    }
}

TEST(PluginTopics, Ros1PutsRelativeNamesBelowTheNamespaceAndTheCamera) {
    const TopicNames names = topicNamesOfPlugin(
        "libgazebo_ros_camera.so", "<robotNamespace>ns</robotNamespace><cameraName>eye</"
                                   "cameraName><cameraInfoTopicName>/info</cameraInfoTopicName>");
    EXPECT_EQ(names, (TopicNames{{"image", "/ns/eye/image_raw"}, {"info", "/info"}}));
}

TEST(PluginTopics, Ros2ResolvesPrivateNamesAndRemappings) {
    EXPECT_EQ(
        topicNamesOfPlugin("libgazebo_ros_imu_sensor.so", "<ros><namespace>ns</namespace></ros>").at("imu"),
        "/ns/node/out");
    EXPECT_EQ(topicNamesOfPlugin("libgazebo_ros_imu_sensor.so",
                                 "<ros><namespace>ns</namespace><remapping>~/out:=imu</remapping></ros>")
                  .at("imu"),
              "/ns/imu");
}

} // namespace
} // namespace rigsight
