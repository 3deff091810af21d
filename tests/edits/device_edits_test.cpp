// Edits of whole devices, in each way that a robot can be written.

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/edits/devices/device_copies.h"
#include "core/edits/devices/preset_edits.h"
#include "core/edits/devices/streams.h"
#include "core/edits/migration/fixes.h"
#include "core/edits/migration/migration.h"
#include "core/edits/scene/mount.h"
#include "core/edits/scene/move_edits.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/sensors/add_sensor.h"
#include "core/edits/sensors/sensor_edits.h"
#include "core/io/stated_topics.h"
#include "core/model/kinematics/placement.h"
#include "tests/edits/edited_text.h"
#include "tests/support/edits.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class DeviceEdits : public EditedTextTest {
protected:
    static Entity device(const std::string& name) { return {Entity::Kind::Device, "r::" + name}; }

    std::string add(const std::string& name, const Pose& pose = Pose::Identity(),
                    const std::string& preset = "realsense-d435") {
        return apply(addDevice(document, linkIn(document, "base"),
                               {.preset = findPreset(preset), .name = name, .pose = pose}));
    }
    void set(const std::string& sensor, const std::string& key, const std::string& value) {
        apply(editSensor(document, sensorIn(document, sensor).id, {{key, value}}));
    }
    double number(const std::string& sensor, const std::string& key) const {
        return std::get<double>(world().sensorNamed(sensor, "").settings.at(key));
    }
    Pose poseOf(const std::string& name) const { return worldFromEntity(world(), device(name)); }

    template <typename Part>
    static std::vector<std::string> namesOf(const std::vector<Part>& parts) {
        std::vector<std::string> names(parts.size());
        std::ranges::transform(parts, names.begin(), &Part::name);
        return names;
    }
    std::vector<std::string> topics() const {
        std::vector<std::string> names;
        for (const Sensor& sensor : world().sensors)
            std::ranges::copy(namesOf(statedTopicsOf(world(), sensor)), std::back_inserter(names));
        return names;
    }
    std::vector<std::string> warnings() const {
        std::vector<std::string> found;
        for (const Problem& problem : problemsOf(document, *findTarget(world().target)))
            if (problem.severity != Severity::Note && problem.code != "sensor-self-occluded")
                found.push_back(problem.message);
        return found;
    }
};

struct RobotForm {
    std::string name, file, text;
};

std::ostream& operator<<(std::ostream& out, const RobotForm& form) {
    return out << form.name;
}

const std::string baseInertia =
    "<inertial><mass value='1'/><inertia ixx='1' iyy='1' izz='1' ixy='0' ixz='0' iyz='0'/></inertial>";
const std::string classicDrive = "<gazebo><plugin name='odom' "
                                 "filename='libgazebo_ros_planar_move.so'><ros/><robot_base_frame>base</"
                                 "robot_base_frame></plugin></gazebo>";

class DeviceInEachForm : public DeviceEdits, public testing::WithParamInterface<RobotForm> {
protected:
    void SetUp() override { open(GetParam().text, GetParam().file); }
};

INSTANTIATE_TEST_SUITE_P(
    Robots, DeviceInEachForm,
    testing::Values(
        RobotForm{"Urdf", "r.urdf",
                  "<robot name='r'>\n  <link name='base'>" + baseInertia + "</link>\n</robot>\n"},
        RobotForm{"ClassicUrdf", "r.urdf",
                  "<robot name='r'>\n  <link name='base'>" + baseInertia + "</link>\n  " + classicDrive +
                      "\n</robot>\n"},
        RobotForm{"Xacro", "r.xacro",
                  "<robot name='r' xmlns:xacro='x'>\n  <link name='base'>" + baseInertia +
                      "</link>\n</robot>\n"},
        RobotForm{"ClassicXacro", "r.xacro",
                  "<robot name='r' xmlns:xacro='x'>\n  <link name='base'>" + baseInertia + "</link>\n  " +
                      classicDrive + "\n</robot>\n"},
        RobotForm{"Sdf", "r.sdf",
                  "<sdf version='1.9'>\n  <model name='r'>\n    <link name='base'/>\n  </model>\n</sdf>\n"},
        RobotForm{"OldSdf", "r.sdf",
                  "<sdf version='1.6'>\n  <model name='r'>\n    <link name='base'/>\n  </model>\n</sdf>\n"}),
    [](const auto& form) { return form.param.name; });

TEST_P(DeviceInEachForm, DeletingItLeavesTheFileAsItWas) {
    add("front");
    EXPECT_THAT(namesOf(world().devices), ElementsAre("front"));
    EXPECT_THAT(namesOf(world().sensors), ElementsAre("front_depth", "front_color"));
    apply(switchStream(document, device("front"), "infra1", true));
    apply(switchStream(document, device("front"), "color", false));
    apply(removeEntity(document, device("front")));
    EXPECT_EQ(text(), GetParam().text);
    EXPECT_FALSE(document.isModified());
}

TEST_P(DeviceInEachForm, RenamingItGivesWhatAddingItUnderThatNameWould) {
    add("rear");
    const std::string wanted = text();
    document.undo();
    add("camera"); // which `camera_info` also starts with
    apply(renameEntity(document, device("camera"), "rear"));
    EXPECT_EQ(text(), wanted);
}

TEST_P(DeviceInEachForm, ACopyHasItsOwnNamesAndTopicsAndTheTunedValues) {
    add("front");
    set("front_color", "camera/image/width", "800");
    set("front_color", "camera/noise/stddev", "0.02");
    const size_t links = world().links.size();
    apply(duplicateEntity(document, device("front"), "rear"));

    EXPECT_THAT(namesOf(world().devices), ElementsAre("front", "rear"));
    EXPECT_EQ(world().links.size(), 2 * links - 1);
    EXPECT_EQ(number("rear_color", "camera/image/width"), 800);
    EXPECT_EQ(number("rear_color", "camera/noise/stddev"), 0.02);
    const std::vector<std::string> all = topics();
    EXPECT_EQ(std::set(all.begin(), all.end()).size(), all.size());
    EXPECT_THAT(warnings(), testing::IsEmpty());

    set("rear_color", "camera/image/width", "320");
    set("rear_color", "camera/noise/stddev", "0.05");
    EXPECT_EQ(number("front_color", "camera/image/width"), 800);
    EXPECT_EQ(number("front_color", "camera/noise/stddev"), 0.02);
    EXPECT_EQ(number("rear_color", "camera/noise/stddev"), 0.05);
}

TEST_P(DeviceInEachForm, AMirrorImageIsUprightOnTheOtherSide) {
    add("left", poseAt({0.3, 0.2, 0.5}, {0.1, 0.2, 0.7}));
    apply(addMirroredDevice(document, device("left"), ""));
    EXPECT_THAT(poseOf("left"), isPose({0.3, 0.2, 0.5}, {0.1, 0.2, 0.7}));
    const Vec3 middle(0, -0.0175, 0); // of a D435's body, from its left imager
    EXPECT_LT((poseOf("right") * middle - Vec3(1, -1, 1).asDiagonal() * (poseOf("left") * middle)).norm(),
              2e-5);
    EXPECT_TRUE(poseOf("right").linear().isApprox(poseAt({0, 0, 0}, {-0.1, 0.2, -0.7}).linear(), 1e-5));
    // The colour imager stays 15 mm to the left of the origin, as on the real device.
    EXPECT_THAT(poseOf("right").inverse() * worldFromEntity(world(), sensorIn(document, "right_color")),
                isPose({0, 0.015, 0}));
}

TEST_P(DeviceInEachForm, OneOnTheCentreLineIsMirroredFromFrontToBack) {
    add("front", poseAt({0.3, 0, 0.5}, {0, 0.2, 0}));
    EXPECT_THAT(apply(addMirroredDevice(document, device("front"), "")), HasSubstr("front to back"));
    EXPECT_TRUE(poseOf("rear").isApprox(poseAt({-0.3, -0.035, 0.5}, {0, 0.2, pi}), 1e-5));
}

TEST_P(DeviceInEachForm, AMirrorImageThatLandsInAnotherDeviceSaysSo) {
    add("a", poseAt({0.3, 0.2, 0.5}));
    add("b", poseAt({0.3, -0.1, 0.5}));
    EXPECT_THAT(apply(addMirroredDevice(document, device("a"), "c")), HasSubstr("'c' now overlaps 'b'"));
    add("d", poseAt({0.3, 0.4, 0.5}));
    EXPECT_THAT(apply(addMirroredDevice(document, device("d"), "e")), Not(HasSubstr("overlaps")));
}

TEST_P(DeviceInEachForm, NoPresetStopsTheRobotFromLoading) {
    Diagnostics unreadable;
    for (const Preset& preset : allPresets(unreadable)) {
        apply(addDevice(document, linkIn(document, "base"),
                        {.preset = preset, .name = "it", .pose = Pose::Identity()}));
        for (const Problem& problem : problemsOf(document, *findTarget(world().target)))
            EXPECT_FALSE(problem.stopsLoading) << preset.name << ": " << problem.message;
        document.undo();
    }
}

TEST_F(DeviceEdits, MigrationConvertsEveryStreamOfAGuardedMacro) {
    open("<robot name='r' xmlns:xacro='x'>\n  <xacro:arg name='is_sim' default='false'/>\n  <link "
         "name='base'>" +
             baseInertia + "</link>\n  <xacro:if value='$(arg is_sim)'>" + classicDrive +
             "</xacro:if>\n</robot>\n",
         "r.xacro");
    EXPECT_THAT(add("front"), HasSubstr("the target is now classic-ros2"));
    Diagnostics notes;
    apply(migrate(document, *findTarget("harmonic"), notes));
    EXPECT_EQ(std::ranges::count(notes, "migrate-left", &Diagnostic::code), 0);
    std::string all;
    for (FileId id = 0; id < document.sources().size(); ++id)
        all += document.sources().file(id).text();
    EXPECT_THAT(all, Not(HasSubstr("libgazebo_ros_camera")));
    EXPECT_THAT(all, HasSubstr("/front_depth/depth/image_raw")) << "the bridge keeps Classic's name";
    apply(switchStream(document, device("front"), "infra1", true));
    EXPECT_THAT(topics(), testing::Contains("/front_infra1/image_raw"));
}

TEST_F(DeviceEdits, ACopysPoseMayReplaceAnExpression) {
    open("<robot name='r' xmlns:xacro='x'>\n  <xacro:property name='side' value='0.2'/>\n  <link "
         "name='base'/>\n  <link name='lidar_link'/>\n"
         "  <joint name='lidar_joint' type='fixed'><parent link='base'/><child link='lidar_link'/><origin "
         "xyz='0 ${side} 0' rpy='0 0 ${pi}'/></joint>\n"
         "  <gazebo reference='lidar_link'><sensor name='lidar' type='gpu_lidar'/></gazebo>\n</robot>\n",
         "r.xacro");
    apply(addMirroredDevice(document, device("lidar"), ""));
    EXPECT_TRUE(poseOf("lidar").isApprox(poseAt({0, 0.2, 0}, {0, 0, pi})));
    EXPECT_TRUE(poseOf("lidar2").isApprox(poseAt({0, -0.2, 0}, {0, 0, pi})));
    EXPECT_THAT(text(), HasSubstr("xyz='0 -0.2 0' rpy='0 0 ${pi}'"));
}

TEST_P(DeviceInEachForm, RepeatsStandAtEqualAnglesAsOneUndoStep) {
    add("eye", poseAt({0.4, 0, 0.5}));
    apply(repeatDevice(document, device("eye"), 3));
    EXPECT_THAT(poseOf("eye2"), isPose({-0.2, 0.2 * std::sqrt(3), 0.5}, {0, 0, 120 * degree}));
    EXPECT_THAT(poseOf("eye3"), isPose({-0.2, -0.2 * std::sqrt(3), 0.5}, {0, 0, -120 * degree}));
    document.undo();
    EXPECT_THAT(namesOf(world().devices), ElementsAre("eye"));
}

TEST_P(DeviceInEachForm, AStreamThatIsSwitchedOffKeepsItsSettings) {
    add("front");
    set("front_color", "camera/image/width", "800");
    const std::string before = text();

    apply(switchStream(document, device("front"), "color", false));
    EXPECT_THAT(namesOf(world().sensors), ElementsAre("front_depth"));
    EXPECT_THAT(topics(), Not(testing::Contains(HasSubstr("color"))));
    EXPECT_THAT(warnings(), testing::IsEmpty());
    EXPECT_THAT(failureOf([&] { switchStream(document, device("front"), "depth", false); }),
                isRefusal("edit-ineffective", "only stream"));
    apply(switchStream(document, device("front"), "color", true));
    EXPECT_EQ(text(), before);
}

TEST_P(DeviceInEachForm, AModeSetsItsStreamAndSwitchesItOn) {
    add("front");
    add("rear");
    apply(chooseMode(document, device("rear"), "infra2", "640x480@30"));
    EXPECT_EQ(number("rear_infra2", "camera/image/width"), 640);
    EXPECT_NEAR(number("rear_infra2", "camera/horizontal_fov"), 75 * degree, 1e-6);
    EXPECT_THAT(worldFromEntity(world(), sensorIn(document, "rear_infra2")), isPose({0, -0.05, 0}));
    EXPECT_EQ(streamsOf(world(), world().devices[1])[2].mode, "640x480@30");
    EXPECT_EQ(streamsOf(world(), world().devices[0])[2].sensor, nullptr);
    EXPECT_THAT(failureOf([&] { chooseMode(document, device("rear"), "depth", "1x1@1"); }),
                isRefusal("value-invalid", "848x480@30"));
    EXPECT_THAT(failureOf([&] { chooseMode(document, device("rear"), "sonar", "1"); }),
                isRefusal("stream-unknown", "infra1"));
}

TEST_P(DeviceInEachForm, BadNamesAndCarriedPartsAreRefused) {
    add("front");
    add("rear");
    EXPECT_THAT(failureOf([&] { renameEntity(document, device("front"), "rear"); }),
                isRefusal("name-duplicate", "rear"));
    EXPECT_THAT(failureOf([&] { duplicateEntity(document, device("front"), "${x}"); }),
                isRefusal("name-invalid", "ROS"));
    apply(moveEntity(document, device("rear"), {.parent = linkIn(document, "front_link")}));
    EXPECT_THAT(failureOf([&] { removeEntity(document, device("front")); }),
                isRefusal("edit-ineffective", "rear_joint"));
    apply(renameEntity(document, device("front"), "fore"));
    EXPECT_EQ(world().links[world().joints[world().devices[1].joint].parent].name, "fore_link");
}

TEST_F(DeviceEdits, AXacroRobotGetsOneIncludeAndOneCallUnderItsOwnPrefixAndGuard) {
    open("<robot name='r' xmlns:xacro='x'>\n  <xacro:arg name='prefix' default=''/>\n  <xacro:arg "
         "name='is_sim' default='false'/>\n"
         "  <link name='$(arg prefix)base'>" +
             baseInertia + "</link>\n  <xacro:if value='$(arg is_sim)'>" + classicDrive +
             "</xacro:if>\n</robot>\n",
         "r.xacro");
    const std::string before = text();
    add("front", poseAt({0.3, 0, 0.1}));
    add("rear", poseAt({-0.3, 0, 0.1}));
    EXPECT_EQ(replaceAll(text(), "\"", "'"),
              replaceAll(before, "</robot>",
                         "  <xacro:include filename='realsense_d435.urdf.xacro'/>\n"
                         "  <xacro:realsense_d435 name='$(arg prefix)front' parent='$(arg prefix)base' "
                         "xyz='0.3 0 0.1' rpy='0 0 0' sim='$(arg is_sim)'/>\n"
                         "  <xacro:realsense_d435 name='$(arg prefix)rear' parent='$(arg prefix)base' "
                         "xyz='-0.3 0 0.1' rpy='0 0 0' sim='$(arg is_sim)'/>\n</robot>"));
    EXPECT_THAT(world().plugins, testing::IsEmpty());
    EXPECT_EQ(world().target, "classic-ros2");
    EXPECT_THAT(warnings(), testing::IsEmpty());

    set("rear_color", "camera/image/width", "641");
    document.reread({.arguments = {{"is_sim", "true"}, {"prefix", "two_"}}});
    EXPECT_THAT(namesOf(world().devices), ElementsAre("two_front", "two_rear"));
    EXPECT_EQ(textAt(*world().sensorNamed("two_rear_color", "").element, "plugin/cx"), "320.0");
    apply(renameEntity(document, device("two_rear"), "two_back"));
    EXPECT_THAT(text(), HasSubstr("$(arg prefix)back"));
}

TEST_F(DeviceEdits, AFileOfTheMacrosNameIsNeverOverwritten) {
    scratch.write("realsense_d435.urdf.xacro", "<robot/>");
    openRobot("");
    add("front");
    document.save();
    EXPECT_EQ(scratch.read("realsense_d435.urdf.xacro"), "<robot/>");
    EXPECT_THAT(text(), HasSubstr("realsense_d435_2.urdf.xacro"));
}

TEST_F(DeviceEdits, AUrdfThatOnlyDeclaresXacroGetsNoMacro) {
    open("<robot name='r' xmlns:xacro='x'><link name='base'/></robot>", "r.urdf");
    add("front");
    EXPECT_THAT(text(), Not(HasSubstr("<xacro:")));
}

const std::string vendorMacro =
    R"(<xacro:macro name="sensor_acme" params="parent name:=eye topic:=images *origin">
  <link name="${name}_screw_frame"/>
  <joint name="${name}_joint" type="fixed"><parent link="${parent}"/><child link="${name}_screw_frame"/><xacro:insert_block name="origin"/></joint>
  <link name="${name}_link"><visual><geometry><box size="0.02 0.1 0.02"/></geometry></visual></link>
  <joint name="${name}_link_joint" type="fixed"><parent link="${name}_screw_frame"/><child link="${name}_link"/><origin xyz="0 0 0.01"/></joint>
  SENSOR
</xacro:macro>
<xacro:sensor_acme parent="base"><origin xyz="0.2 0.1 0" rpy="0 0 0"/></xacro:sensor_acme>
)";
const std::string vendorSensor = "<gazebo reference='${name}_link'><sensor name='${name}' "
                                 "type='camera'><topic>${topic}</topic></sensor></gazebo>";

TEST_F(DeviceEdits, AVendorsMacroIsADeviceThatIsEditedThroughItsCall) {
    for (const std::string& sensor : {vendorSensor, std::string()}) {
        openRobot(replaceAll(vendorMacro, "SENSOR", sensor));
        const std::string before = text();
        ASSERT_THAT(namesOf(world().devices), ElementsAre("eye"));
        EXPECT_EQ(world().devices[0].links.size(), 2);

        apply(addMirroredDevice(document, device("eye"), "other"));
        EXPECT_THAT(poseOf("other"), isPose({0.2, -0.1, 0.01}));
        EXPECT_EQ(std::ranges::count(text(), '\n'), std::ranges::count(before, '\n') + 1);
        const std::vector<std::string> all = topics();
        EXPECT_EQ(std::set(all.begin(), all.end()).size(), all.size());

        apply(renameEntity(document, device("eye"), "nose"));
        EXPECT_THAT(namesOf(world().links),
                    ElementsAre("base", "nose_screw_frame", "nose_link", "other_screw_frame", "other_link"));
        apply(removeEntity(document, device("nose")));
        apply(removeEntity(document, device("other")));
        EXPECT_THAT(namesOf(world().links), ElementsAre("base"));
        EXPECT_THAT(text(), HasSubstr("name:=eye"));
    }
}

TEST_F(DeviceEdits, AHandWrittenLidarIsADeviceButABracketIsNot) {
    const std::string body = "<visual><geometry><box size='0.1 0.1 0.1'/></geometry></visual>";
    openRobot(limb("base_scan", "fixed", "0.1 0.1 0", "base", body) +
              limb("sensor_arch", "fixed", "0 0 1", "base", body) +
              "<gazebo reference='base_scan'><sensor name='lds' type='ray'><plugin name='laser' "
              "filename='libgazebo_ros_ray_sensor.so'>"
              "<ros><remapping>~/out:=scan</remapping></ros><frame_name>base_scan</frame_name></plugin></"
              "sensor></gazebo>\n"
              "<gazebo reference='sensor_arch'><sensor name='top' type='imu'/></gazebo>\n");
    ASSERT_THAT(namesOf(world().devices), ElementsAre("base_scan"));
    apply(duplicateEntity(document, device("base_scan"), "aft_scan"));
    EXPECT_EQ(textAt(*world().sensorNamed("aft_scan_lds", "").element, "plugin/frame_name"), "aft_scan");
    EXPECT_THAT(topics(), ElementsAre("/scan", "/aft_scan_lds/scan"));
}

class Landing : public DeviceEdits {
protected:
    /// A chassis whose top is at z = 0.1 and whose front is at x = 0.3, under a 2 cm plate that reaches x =
    /// 0.2.
    void SetUp() override {
        open("<robot name='r'><link name='base'><visual><geometry><box size='0.6 0.4 "
             "0.2'/></geometry></visual></link>" +
                 limb("plate", "fixed", "0 0 0.11", "base",
                      "<visual><geometry><box size='0.4 0.4 0.02'/></geometry></visual>") +
                 limb("tip", "fixed", "1 0 0") + "</robot>",
             "r.urdf");
    }
    void land(const std::string& preset, const std::string& link = "base") {
        apply(addDevice(document, linkIn(document, link), {findPreset(preset)}));
    }
};

TEST_F(Landing, CamerasTakeTheFrontEdgeThenTheFaceBelowItThenItsSides) {
    land("realsense-d435");
    land("realsense-d435");
    land("realsense-d435");
    // The body is 25 mm high and 90 mm wide, and its middle is 17.5 mm to the right of the origin.
    EXPECT_LT((poseOf("camera").translation() - Vec3(0.3, 0.0175, 0.1125)).norm(), 0.001);
    EXPECT_LT((poseOf("camera2").translation() - Vec3(0.3255, 0.0175, 0.0875)).norm(), 0.001);
    EXPECT_LT((poseOf("camera3").translation() - Vec3(0.3, 0.1275, 0.1125)).norm(), 0.001);
}

TEST_F(Landing, CollisionShapesStandInForAMissingMesh) {
    open("<robot name='r'><link name='base'><visual><geometry><mesh filename='gone.stl'/></geometry></visual>"
         "<collision><geometry><box size='0.6 0.4 0.2'/></geometry></collision></link></robot>",
         "meshless.urdf");
    land("realsense-d435");
    EXPECT_LT((poseOf("camera").translation() - Vec3(0.3, 0.0175, 0.1125)).norm(), 0.001);
}

TEST_F(Landing, WithNoRoomLeftALidarStandsOnTheCamera) {
    open(
        "<robot name='r'><link name='base'><visual><geometry><box size='0.06 0.06 0.02'/></geometry></visual>"
        "</link></robot>",
        "tiny.urdf");
    land("ouster-os1-64");
    const double alone = poseOf("lidar").translation().z();
    document.undo();
    land("realsense-d435");
    land("ouster-os1-64");
    EXPECT_NEAR(poseOf("lidar").translation().z() - alone, 0.025, 0.0011); // the camera's height
}

TEST_F(Landing, ACameraOnAToolFrameLooksAlongZAndIsUpright) {
    std::string arm = "<robot name='r'><link name='base'/>";
    for (int i = 0; i < 4; ++i)
        arm +=
            limb(fmt::format("l{}", i), "continuous", "0.2 0 0", i == 0 ? "base" : fmt::format("l{}", i - 1),
                 "<visual><geometry><box size='0.1 0.1 0.1'/></geometry></visual>");
    // The tool's Z is the last link's +X, and its X points down.
    open(arm + "<link name='tool0'/><joint name='t' type='fixed'><parent link='l3'/><child link='tool0'/>"
               "<origin xyz='0.05 0 0' rpy='0 1.5707963 0'/></joint></robot>",
         "arm.urdf");
    land("realsense-d435", "tool0");
    EXPECT_LT((poseOf("camera").translation() - Vec3(0.8755, 0, 0)).norm(), 0.001);
    EXPECT_TRUE(poseOf("camera").linear().isIdentity(1e-3)) << poseOf("camera").linear();
    // The next one rests on it, 1 mm clear of its 25 mm body.
    land("realsense-d435", "tool0");
    EXPECT_LT((poseOf("camera2").translation() - Vec3(0.8755, 0, 0.026)).norm(), 0.001);
    EXPECT_TRUE(poseOf("camera2").linear().isIdentity(1e-3)) << poseOf("camera2").linear();
}

TEST_F(Landing, ADepthCameraIsBlockedByTheRobotWithinItsNearLimit) {
    // It looks at the plate's edge, which is 5 cm away and fills the middle of its image.
    apply(addDevice(document, linkIn(document, "base"),
                    {.preset = findPreset("realsense-d435"), .pose = poseAt({-0.25, 0, 0.11})}));
    const Measurement measured = measure(
        openToRender(scratch.write("saved.urdf", document.sources().file(document.mainFile()).text())),
        "camera_depth", {.measure = {.noise = false}});
    EXPECT_FALSE(std::isfinite(imageOf<float>(measured, "depth").at(424, 240)));
    EXPECT_NE(imageOf<float>(measured, "depth").at(424, 240), INFINITY);
}

TEST_F(Landing, ADepthCameraAtALinksOriginSeesOutOfThatLink) {
    // The link's shape stands for the camera: a window 3 cm ahead. The wall's face is 2 m ahead.
    const fs::path file = scratch.write("housed.urdf", R"(<robot name="r">
        <link name="wall"><visual><origin xyz="2.5 0 1"/><geometry><box size="1 1 1"/></geometry></visual></link>
        <link name="housing"><visual><origin xyz="0.035 0 0"/><geometry><box size="0.01 0.2 0.1"/></geometry></visual></link>
        <joint name="j" type="fixed"><parent link="wall"/><child link="housing"/><origin xyz="0 0 1"/></joint></robot>)");
    const auto depthFrom = [&](double x) {
        Document housed = openToRender(file);
        housed.apply(addDevice(housed, linkIn(housed, "housing"),
                               {.preset = findPreset("realsense-d435"), .pose = poseAt({x, 0, 0})}));
        const Measurement measured = measure(
            openToRender(scratch.write("saved.urdf", housed.sources().file(housed.mainFile()).text())),
            "camera_depth", {.measure = {.noise = false}});
        return imageOf<float>(measured, "depth").at(424, 240);
    };
    EXPECT_NEAR(depthFrom(0), 2, 0.02);
    EXPECT_EQ(depthFrom(-0.02), -INFINITY);
}

TEST_F(Landing, ALidarWhoseBeamsPointDownSaysThatItMayNeedAStand) {
    const auto saysSo = [&](const std::string& preset, const std::optional<Pose>& pose) {
        const Edit edit =
            addDevice(document, linkIn(document, "base"), {.preset = findPreset(preset), .pose = pose});
        return join(edit.remarks, "\n").find("lower beams") != std::string::npos;
    };
    EXPECT_TRUE(saysSo("ouster-os1-64", std::nullopt));
    EXPECT_FALSE(saysSo("ouster-os1-64", poseAt({0, 0, 1})));
    EXPECT_FALSE(saysSo("realsense-d435", std::nullopt));
}

TEST_F(Landing, ALidarStandsInTheMiddleOnWhateverCoversTheLink) {
    land("ouster-os1-64");
    EXPECT_LT((poseOf("lidar").translation() - Vec3(0, 0, 0.12 + 0.073 / 2)).norm(), 0.001);
}

TEST_F(Landing, ABareCameraIsOutsideItsLinkAndAnImuOrAFrameKeepsTheOrigin) {
    for (const char* type : {"camera", "imu"})
        apply(addSensor(document, linkIn(document, "base"), type, type));
    EXPECT_THAT(worldFromEntity(world(), sensorIn(document, "camera")), isPose({0.3, 0, 0.11}));
    EXPECT_THAT(worldFromEntity(world(), sensorIn(document, "imu")), isPose({0, 0, 0}));
    land("rplidar-a1", "tip");
    EXPECT_THAT(poseOf("lidar"), isPose({1, 0, 0}));
}

TEST(StandingOnTheFloor, ASunkRobotIsRaisedOntoWhatItCouldCollideWith) {
    const Scratch scratch;
    const auto heightIn = [&](const std::string& floor, double robotHeight) {
        const std::string slab = "<geometry><box><size>9 9 0.1</size></box></geometry>";
        const fs::path world = scratch.write(
            "w.sdf", worldOf("<model name='floor'><link name='l'><visual name='v'>" + slab + "</visual>" +
                             replaceAll(floor, "SLAB", slab) + "</link></model>"));
        const fs::path robot = scratch.write(
            "r.sdf",
            fmt::format(
                "<sdf version='1.9'><model name='r'><pose>0 0 {} 0 0 0</pose><link name='l'><visual name='v'>"
                "<geometry><sphere><radius>0.2</radius></sphere></geometry></visual></link></model></sdf>",
                robotHeight));
        const Document document =
            openToRender(robot, {.surroundings = ReadOptions::Surroundings::WorldFile, .worldFile = world});
        return place(document.world())
            .worldFromModel[indexOf(document.world(), modelIn(document, "r"))]
            .translation()
            .z();
    };
    EXPECT_NEAR(heightIn("<collision name='c'>SLAB</collision>", 0), 0.25, 1e-4);
    EXPECT_EQ(heightIn("<collision name='c'>SLAB</collision>", 3), 3); // a drone stays in the air
    EXPECT_EQ(heightIn("", 0), 0);                                     // and a boat in the water
}

} // namespace
} // namespace rigsight
