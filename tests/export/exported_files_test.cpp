// Which sensors and plugins an export chooses, and which files it makes for each target.

#include "core/export/export_files.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> fileNamesIn(const Export& result) {
    std::vector<std::string> names(result.files.size());
    std::ranges::transform(result.files, names.begin(), &FileContent::path);
    return names;
}

std::string exportedFile(const Export& result, const fs::path& name) {
    return result.files.at(std::ranges::find(result.files, name, &FileContent::path) - result.files.begin())
        .bytes;
}

TEST(ExportedFiles, FormatsAreNamedInAnyCase) {
    const auto requestFor = [](const char* label) {
        ExportRequest request{};
        request.setFormat(label);
        return request;
    };
    EXPECT_THAT(exportFormatLabels(), ElementsAre("SDF", "URDF", "xacro", "UWSim"));
    EXPECT_EQ(requestFor("Urdf").format, SnippetFormat::Urdf);
    EXPECT_EQ(requestFor("XACRO").format, SnippetFormat::Xacro);
    EXPECT_EQ(requestFor("sdf").otherFormat, nullptr);
    EXPECT_NE(requestFor("uwsim").otherFormat, nullptr);
}

TEST(ExportedFiles, OnlyGazeboSimNeedsABridgeAndNoSensorTakesItsName) {
    const Scratch scratch;
    const Document document =
        openText(scratch, worldOf(rig("<sensor name='bridge' type='imu'/>" + sensorXml("eye", "thermal"))));
    EXPECT_THAT(fileNamesIn(exportOf(document, {.target = findTarget("harmonic"), .sensors = {"bridge"}})),
                testing::IsSupersetOf({"bridge_2.sdf", "bridge.yaml", "world_systems.sdf", "bridge.launch.py",
                                       "sensors.rviz"}));
    const Export ros1 = exportOf(document, {.target = findTarget("classic-ros1"), .sensors = {"eye"}});
    EXPECT_THAT(fileNamesIn(ros1),
                AllOf(testing::IsSupersetOf({"eye.sdf", "tf.launch", "object_example.sdf"}),
                      Not(testing::Contains(HasSubstr("bridge")))));
    EXPECT_THAT(exportedFile(exportOf(document, {findTarget("harmonic")}), "object_example.sdf"),
                AllOf(HasSubstr("<temperature>310.15<"), Not(HasSubstr("<label>"))));
    EXPECT_EQ(
        failureOf([&] { exportOf(openText(scratch, worldOf(wallAt(1))), {findTarget("harmonic")}); }).code,
        "sensor-unknown");
}

TEST(ExportedFiles, APluginIsExportedAloneWithTheJointsThatItNames) {
    const Scratch scratch;
    const Document document = openText(
        scratch, "<sdf version='1.7'><model name='cart'><link name='base'>" + sensorXml("eye", "camera") +
                     "</link><link name='wheel'/><joint name='axle' "
                     "type='revolute'><parent>base</parent><child>wheel</child></joint>"
                     "<plugin name='wrench' "
                     "filename='libgazebo_ros_ft_sensor.so'><jointName>axle</jointName><topicName>load</"
                     "topicName></plugin></model></sdf>");
    for (const SnippetFormat format : {SnippetFormat::Sdf, SnippetFormat::Urdf}) {
        const Export result =
            exportOf(document, {.target = findTarget("harmonic"), .format = format, .plugins = {"wrench"}});
        const Document copy = openText(scratch, result.files.at(0).bytes, "copy.xml");
        ASSERT_EQ(copy.world().sensors.size(), 1U) << result.text;
        EXPECT_EQ(copy.world().sensors[0].type, "force_torque");
        EXPECT_EQ(copy.world().joints.at(copy.world().sensors[0].joint).name, "axle");
        EXPECT_THAT(exportedFile(result, "world_systems.sdf"), HasSubstr("ForceTorque"));
    }
    const Export whole = exportOf(document, {findTarget("harmonic"), SnippetFormat::Sdf, true});
    EXPECT_NE(openText(scratch, whole.text, "copy.xml").world().sensorNamed("wrench", "").joint, none);
}

TEST(ExportedFiles, CameraInfoHasTheFocalLengthOfTheImage) {
    const Scratch scratch;
    const Document document =
        openText(scratch, worldOf(rig(sensorXml("eye", "camera") + "<sensor name='imu' type='imu'/>")));
    const World& world = document.world();
    for (const Target& target : targets()) {
        const std::vector<Calibration> infos = exportedCameraInfos(world, world.sensors[0], target);
        ASSERT_EQ(infos.size(), 1U);
        EXPECT_NEAR(infos[0].fx, 100, 1e-3) << target.name;
        EXPECT_TRUE(exportedCameraInfos(world, world.sensors[1], target).empty());
    }
}

} // namespace
} // namespace rigsight
