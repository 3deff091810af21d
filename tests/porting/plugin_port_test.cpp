// Porting model plugins between Gazebo Classic with ROS 1 or ROS 2 and Gazebo Sim.

#include "core/gazebo/gz_systems.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/porting/plugin_port.h"
#include "tests/io/world_file.h"

namespace rigsight {
namespace {

class PluginPorting : public WorldFileTest {
protected:
    /// Ports the first plugin of a model.
    void port(const std::string& plugin, const std::string& target,
              const std::string& parts = "<link name='base'/>") {
        readModel(parts + plugin);
        notes = {};
        ported = portPlugin(world, pluginSitesOf(world).at(0), *findTarget(target), {"m.sdf", 1}, notes);
    }

    /// Returns the texts of all the first plugin's children with that tag, separated by spaces.
    std::string stated(const std::string& tag, size_t plugin = 0) const {
        std::vector<std::string> texts;
        for (const Element* child : ported.plugins.at(plugin).childrenNamed(tag))
            texts.push_back(child->value.text);
        return join(texts, " ");
    }
    void expectStated(const std::map<std::string, std::string>& values) const {
        for (const auto& [tag, text] : values)
            EXPECT_EQ(stated(tag), text) << tag;
    }
    const std::string& library() const { return ported.plugins.at(0).attribute("filename"); }

    PortedPlugin ported;
    Diagnostics notes;
    const std::string wheels = "<leftJoint>l</leftJoint><rightJoint>r</rightJoint><wheelSeparation>0.5</"
                               "wheelSeparation><wheelDiameter>0.3</wheelDiameter>";
};

TEST_F(PluginPorting, ADriveKeepsItsGeometryAndTopicsInGazeboSim) {
    port(rosPluginXmlOf("diff_drive",
                        wheels + "<robotNamespace>ns</robotNamespace><wheelAcceleration>2</wheelAcceleration>"
                                 "<wheelTorque>20</wheelTorque><colour>red</colour>"),
         "harmonic");
    EXPECT_EQ(library(), "gz-sim-diff-drive-system");
    expectStated({{"left_joint", "l"},
                  {"right_joint", "r"},
                  {"wheel_separation", "0.5"},
                  {"wheel_radius", "0.15"},
                  {"max_linear_acceleration", "2"},
                  {"min_linear_acceleration", "-2"},
                  {"odom_publish_frequency", "100"},
                  {"frame_id", "odom"},
                  {"child_frame_id", "base_footprint"}});
    EXPECT_EQ(namesOf(ported.topics),
              (TopicNames{{"command", "/ns/cmd_vel"}, {"odometry", "/ns/odom"}, {"tf", "/tf"}}));
    expectDiagnostics(notes, {{"note", "export-caveat", "slip"},
                              {"warning", "export-dropped", "wheelTorque 20"},
                              {"note", "export-dropped", "colour red"}});
    EXPECT_EQ(ported.lost.size(), 2);
}

TEST_F(PluginPorting, ADriveThatSentNoTransformSendsNoneToRos) {
    port(rosPluginXmlOf(
             "diff_drive",
             wheels +
                 "<publishOdomTF>false</publishOdomTF><publishWheelJointState>true</publishWheelJointState>"),
         "harmonic");
    EXPECT_EQ(
        namesOf(ported.topics),
        (TopicNames{{"command", "/cmd_vel"}, {"odometry", "/odom"}, {"joint_states", "/joint_states"}}));
    EXPECT_EQ(stated("joint_name", 1), "l r");
}

TEST_F(PluginPorting, SkidSteerBecomesTwoPairsOfWheelsAndBack) {
    port(rosPluginXmlOf("skid_steer_drive",
                        "<leftFrontJoint>a</leftFrontJoint><rightFrontJoint>b</rightFrontJoint>"
                        "<leftRearJoint>c</leftRearJoint><rightRearJoint>d</rightRearJoint>"),
         "classic-ros2");
    expectStated({{"num_wheel_pairs", "2"},
                  {"left_joint", "a c"},
                  {"right_joint", "b d"},
                  {"wheel_separation", "0.4 0.4"},
                  {"wheel_diameter", "0.15 0.15"},
                  {"publish_odom", "true"}});
    port(flatXmlOf(ported.plugins[0]), "classic-ros1");
    EXPECT_EQ(library(), "libgazebo_ros_skid_steer_drive.so");
    expectStated(
        {{"leftFrontJoint", "a"}, {"rightFrontJoint", "b"}, {"leftRearJoint", "c"}, {"rightRearJoint", "d"}});
}

TEST_F(PluginPorting, GazeboSimsDriveCountsItsWheelsInGazeboClassicToo) {
    const std::string drive =
        systemXmlOf("DiffDrive", "<left_joint>l</left_joint><right_joint>r</right_joint><wheel_radius>0.1</"
                                 "wheel_radius><topic>go</topic>");
    port(drive, "classic-ros1");
    expectStated({{"wheelDiameter", "0.2"}, {"odometrySource", "encoder"}, {"commandTopic", "go"}});
    port(drive, "classic-ros2");
    expectStated({{"odometry_source", "0"}, {"publish_odom_tf", "true"}});
    EXPECT_EQ(textAt(ported.plugins[0], "ros/remapping"), "cmd_vel:=go");
}

TEST_F(PluginPorting, ACarsDimensionsAreMeasuredFromItsJoints) {
    std::string parts = "<link name='base'/>";
    for (const auto& [name, at] : {std::pair{"rear_left", "-1 0.6"},
                                   {"rear_right", "-1 -0.6"},
                                   {"left_steering", "1.5 0.5"},
                                   {"right_steering", "1.5 -0.5"}})
        parts += fmt::format(
            "<link name='{0}'><pose>{1} 0 0 0 0</pose><collision "
            "name='c'><geometry><cylinder><radius>0.3</radius></cylinder></geometry></collision></link>"
            "<joint name='{0}_joint' type='revolute'><parent>base</parent><child>{0}</child></joint>",
            name, at);
    port(rosPluginXmlOf("ackermann_drive"), "harmonic", parts);
    expectStated({{"wheel_separation", "1.2"},
                  {"kingpin_width", "1"},
                  {"wheel_base", "2.5"},
                  {"wheel_radius", "0.3"},
                  {"steering_limit", "0.6"}});
    port(rosPluginXmlOf("ackermann_drive"), "harmonic");
    expectDiagnostics(
        notes, {{"warning", "export-caveat", "<wheel_radius>"}, {"note", "export-caveat", "yaw rate"}});
}

TEST_F(PluginPorting, PlanarMoveBecomesTwoSystems) {
    port(rosPluginXmlOf("planar_move", "<commandTopic>go</commandTopic>"), "fortress");
    ASSERT_EQ(ported.plugins.size(), 2);
    EXPECT_EQ(library(), "ignition-gazebo-velocity-control-system");
    EXPECT_EQ(gzSystemClassOf(ported.plugins[1]), "OdometryPublisher");
    EXPECT_EQ(namesOf(ported.topics), (TopicNames{{"command", "/go"}, {"odometry", "/odom"}, {"tf", "/tf"}}));
}

TEST_F(PluginPorting, ATruePoseIsOfALinkInGazeboClassicAndOfTheModelInGazeboSim) {
    port(rosPluginXmlOf("p3d", "<bodyName>base</bodyName><topicName>truth</topicName>"), "harmonic",
         "<link name='base'><pose>0 0 1 0 0 0</pose></link>");
    expectStated({{"dimensions", "3"},
                  {"odom_topic", "truth"},
                  {"odom_frame", "world"},
                  {"odom_publish_frequency", ""}});
    expectDiagnostics(notes, {{"warning", "export-caveat", "not at the model's origin"},
                              {"note", "export-caveat", "whole model"}});
    port(systemXmlOf("OdometryPublisher", "<odom_frame>odom</odom_frame>"), "classic-ros1");
    expectStated({{"bodyName", "base"}, {"frameName", "world"}, {"updateRate", "50"}});
    port(systemXmlOf("OdometryPublisher", "<odom_frame>map</odom_frame>"), "classic-ros1");
    EXPECT_EQ(stated("frameName"), "map");
}

TEST_F(PluginPorting, JointsAreListedAsEachGenerationExpects) {
    port(rosPluginXmlOf("joint_state_publisher", "<jointName>a, b</jointName>"), "classic-ros2");
    EXPECT_EQ(stated("joint_name"), "a b");
    std::string parts = "<link name='base'/>";
    for (const char* type : {"revolute", "fixed", "prismatic"})
        parts += fmt::format("<joint name='{0}' type='{0}'><parent>world</parent><child>base</child></joint>",
                             type);
    port(systemXmlOf("JointStatePublisher"), "classic-ros1", parts);
    EXPECT_EQ(stated("jointName"), "revolute, prismatic");
}

TEST_F(PluginPorting, AProjectorsLinkAndNameAreSplitAndJoined) {
    port(rosPluginXmlOf("projector",
                        "<projector>base/lamp</projector><projectorTopicName>on</projectorTopicName>"),
         "classic-ros2");
    expectStated({{"projector_link", "base"}, {"projector_name", "lamp"}});
    EXPECT_EQ(namesOf(ported.topics), (TopicNames{{"switch", "/on"}}));
    port(flatXmlOf(ported.plugins[0]), "classic-ros1");
    expectStated({{"projector", "base/lamp"}, {"projectorTopicName", "on"}});
}

TEST_F(PluginPorting, AnImuPluginBecomesASensor) {
    const std::string plugin =
        rosPluginXmlOf("imu", "<bodyName>base</bodyName><topicName>raw</topicName><frameName>/f</frameName>"
                              "<updateRate>20</updateRate><gaussianNoise>0.1</gaussianNoise>");
    port(plugin, "harmonic");
    EXPECT_EQ(ported.sensorHolder, "base");
    for (const auto& [path, text] : {std::pair{"@type", "imu"},
                                     {"topic", "raw"},
                                     {"gz_frame_id", "f"},
                                     {"update_rate", "20"},
                                     {"imu/angular_velocity/y/noise/stddev", "0.1"}})
        EXPECT_EQ(textAt(ported.sensor.value(), path), text) << path;
    port(plugin, "classic-ros2");
    EXPECT_EQ(textAt(ported.sensor.value(), "plugin/ros/remapping"), "~/out:=raw");
    port(plugin, "harmonic", "<link name='base'><sensor name='s' type='imu'/></link>");
    EXPECT_FALSE(ported.sensor) << "the link's own IMU takes over the topic";
}

TEST_F(PluginPorting, AForceTorquePluginBecomesASensorOnItsJoint) {
    port(rosPluginXmlOf("ft_sensor", "<jointName>wrist</jointName><topicName>ft</topicName>"), "harmonic",
         "<link name='hand'/><joint name='wrist' "
         "type='revolute'><parent>world</parent><child>hand</child></joint>");
    EXPECT_EQ(ported.sensorHolder, "wrist");
    EXPECT_EQ(ported.sensor.value().attribute("type"), "force_torque");
    EXPECT_EQ(ported.topics.at(0).frame, "hand");
    port(rosPluginXmlOf("f3d", "<bodyName>base</bodyName><topicName>ft</topicName>"), "classic-ros2");
    EXPECT_EQ(library(), "libgazebo_ros_ft_sensor.so");
    port(flatXmlOf(ported.plugins[0]), "classic-ros1");
    EXPECT_EQ(library(), "libgazebo_ros_f3d.so");
}

TEST_F(PluginPorting, Ros2ControlIsSwappedWithItsParameters) {
    port(pluginXmlOf("libgazebo_ros2_control.so", "<parameters>c.yaml</parameters>"), "harmonic");
    EXPECT_EQ(library(), "gz_ros2_control-system");
    EXPECT_EQ(stated("parameters"), "c.yaml");
    expectDiagnostics(notes, {{"warning", "export-caveat", "gz_ros2_control/GazeboSimSystem"}});
}

TEST_F(PluginPorting, WhatHasNoEquivalentIsReportedWithTheNearest) {
    const std::vector<std::tuple<std::string, std::string, ExpectedProblem>> cases{
        {rosPluginXmlOf("force"), "harmonic", {"warning", "export-dropped", "ApplyLinkWrench"}},
        {rosPluginXmlOf("f3d"), "harmonic", {"warning", "export-silent", "force_torque sensor"}},
        {rosPluginXmlOf("control"), "harmonic", {"warning", "export-dropped", "gz_ros2_control"}},
        {pluginXmlOf("libmy_sonar.so"), "harmonic", {"warning", "export-silent", "libmy_sonar.so"}},
        {systemXmlOf("Label"), "classic-ros1", {"warning", "export-dropped", "rigsight record"}}};
    for (const auto& [plugin, target, note] : cases) {
        port(plugin, target);
        EXPECT_TRUE(ported.isUnsupported && ported.plugins.empty()) << plugin;
        expectDiagnostics(notes, {note});
    }
    port(systemXmlOf("Imu"), "classic-ros1");
    EXPECT_TRUE(!ported.isUnsupported && ported.plugins.empty() && notes.empty())
        << "Gazebo Classic needs none";
}

} // namespace
} // namespace rigsight
