// Adding sensors and plugins, values that depend on each other, and calibration files.
#include "core/edits/sensors/add_sensor.h"
#include "core/edits/sensors/calibration_edits.h"
#include "core/edits/sensors/linked_values.h"
#include "core/edits/sensors/plugin_edits.h"
#include "core/sensors/kinds.h"
#include "core/text/xml/element.h"
#include "tests/edits/edited_text.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

class SensorValueEdits : public EditedTextTest {
protected:
    const Sensor& sensor() const { return world().sensors.at(0); }
    double number(const std::string& key) const {
        return Config(kindOf(sensor()), sensor().settings).number(key);
    }
    Field field(const std::string& key) const { return {kindOf(sensor()).findParam(key), 0, key}; }
    std::string set(const std::vector<Assignment>& assignments) {
        return apply(editSensor(document, sensor().id, assignments));
    }

    /// Opens a camera of 100x80 pixels, with fx = 100, fy = 110, cx = 52 and cy = 38.
    void openCalibrated() {
        open(worldOf(rig(sensorXml(
            "s", "camera",
            "<lens><intrinsics><fx>100</fx><fy>110</fy><cx>52</cx><cy>38</cy></intrinsics></lens>"))));
    }

    fs::path writeCalibration(const std::string& size, const std::string& model,
                              const std::string& coefficients) const {
        return scratch.write(
            "c.yaml",
            fmt::format("{}camera_matrix: {{rows: 3, cols: 3, data: [200, 0, 159.5, 0, 210, 119, 0, 0, 1]}}\n"
                        "distortion_model: {}\ndistortion_coefficients: {{rows: 1, cols: 4, data: [{}]}}\n",
                        size, model, coefficients));
    }

    const std::string k = "camera/lens/intrinsics/";
    const std::string qvga = "image_width: 320\nimage_height: 240\n";
};

TEST_F(SensorValueEdits, AFocalLengthTakesFyAndTheFieldOfViewAlong) {
    openCalibrated();
    set(withLinkedValues(sensor(), field(k + "fx"), "50"));
    EXPECT_EQ(number(k + "fy"), 55);
    EXPECT_NEAR(number("camera/horizontal_fov"), pi / 2, 1e-7);
    EXPECT_EQ(number(k + "cx"), 52);
}

TEST_F(SensorValueEdits, AFieldOfViewScalesTheFocalLengthsAndAHeightOnlyCy) {
    openCalibrated();
    set(withLinkedValues(sensor(), field("camera/horizontal_fov"), "90deg"));
    set(withLinkedValues(sensor(), field("camera/image/height"), "160"));
    EXPECT_NEAR(number(k + "fx"), 50, 1e-5);
    EXPECT_NEAR(number(k + "fy"), 55, 1e-5);
    EXPECT_EQ(number(k + "cx"), 52);
    EXPECT_EQ(number(k + "cy"), 76);
    EXPECT_EQ(withLinkedValues(sensor(), field("camera/image/height"), "tall").size(), 1);
}

TEST_F(SensorValueEdits, StatedIntrinsicsDecideTheEffectiveFieldOfView) {
    openCalibrated();
    set({{k + "fx", "50"}});
    EXPECT_NEAR(
        std::get<double>(effectiveValue({kindOf(sensor()), sensor().settings}, "camera/horizontal_fov")),
        pi / 2, 1e-9);
}

TEST_F(SensorValueEdits, ATrialAppliesValidValuesWithoutAnEdit) {
    open(worldOf(rig(sensorXml("s", "camera"))));
    EXPECT_EQ(trialSettings(sensor(), {{"camera/clip/near", "5cm"}})->at("camera/clip/near"), Setting(0.05));
    for (const Assignment& bad : std::vector<Assignment>{{"camera/clip/near", "500"},
                                                         {"camera/clip/near", "x"},
                                                         {"camera/clip/near", std::nullopt},
                                                         {"nothing", "1"}})
        EXPECT_FALSE(trialSettings(sensor(), {bad})) << bad.key;
}

TEST_F(SensorValueEdits, AVerticalAngleIsConvertedForTheNewImageSize) {
    open(worldOf(rig(sensorXml("s", "camera"))));
    set({{"camera/vertical_fov", "90deg"}, {"camera/image/height", "50"}});
    EXPECT_NEAR(number("camera/horizontal_fov"), 2 * std::atan(2), 1e-7);
    EXPECT_EQ(editSensor(document, sensor().id, {{"camera/image/height", std::nullopt}}).label,
              "Reset height");
}

TEST_F(SensorValueEdits, APluginsLensValuesFollowOnlyIfTheyMatchedTheImage) {
    open(worldOf(rig(sensorXml(
        "s", "camera", "",
        "<plugin name='p' "
        "filename='libgazebo_ros_camera.so'><Cx>49.5</Cx><focalLength>77</focalLength></plugin>"))));
    set({{"camera/image/width", "200"}});
    EXPECT_THAT(text(), HasSubstr("<Cx>99.5</Cx><focalLength>77</focalLength>"));
}

TEST_F(SensorValueEdits, ProvenanceNamesTheLineAndTheRouteOfAValue) {
    openRobot(
        R"(<xacro:macro name="eye" params="rate"><gazebo reference="base"><sensor name="s" type="camera">
<update_rate>${rate}</update_rate><camera><image><width>${2 * 50}</width></image></camera></sensor></gazebo></xacro:macro>
<xacro:eye rate="5"/>)");
    const auto textFor = [&](const char* key) { return provenanceOf(document, sensor(), field(key)).text; };
    EXPECT_EQ(textFor("update_rate"), "r.xacro:4, by the parameter 'rate', in the macro 'eye'");
    EXPECT_EQ(textFor("camera/image/width"), "r.xacro:3, computed, in the macro 'eye'");
    EXPECT_THAT(textFor("camera/image/height"), HasSubstr("the default"));
    EXPECT_THAT(textFor("camera/vertical_fov"), HasSubstr("from the field of view"));
}

TEST_F(SensorValueEdits, ACalibrationsCentreMovesByHalfAPixelAndComesBackUnchanged) {
    openCalibrated();
    apply(applyCalibrationFile(document, sensor(),
                               writeCalibration(qvga, "plumb_bob", "-0.1, 0.02, 0.003, 0.004")));
    for (const auto& [key, value] : Settings{{"camera/image/width", 320.0},
                                             {k + "fy", 210.0},
                                             {k + "cx", 160.0},
                                             {k + "cy", 119.5},
                                             {"camera/distortion/k2", 0.02},
                                             {"camera/distortion/p1", 0.003},
                                             {"camera/distortion/p2", 0.004}})
        EXPECT_EQ(Setting(number(key)), value) << key;
    EXPECT_NEAR(number("camera/horizontal_fov"), 2 * std::atan(0.8), 1e-6);
    const std::vector<FileContent> files = calibrationFilesOf(world(), sensor(), "ros");
    EXPECT_EQ(files.at(0).path, "s_ros.yaml");
    EXPECT_THAT(files[0].bytes, HasSubstr("159.5"));
}

TEST_F(SensorValueEdits, AFisheyeCalibrationReplacesThePinholesDistortion) {
    open(worldOf(rig(sensorXml("s", "camera", "<distortion><k1>0.1</k1></distortion>"))));
    apply(applyCalibrationFile(document, sensor(), writeCalibration(qvga, "equidistant", "0, 0, 0.001, 0")));
    EXPECT_EQ(sensor().settings.at("camera/lens/model"), Setting(std::string("fisheye")));
    EXPECT_EQ(number("camera/fisheye/k3"), 0.001);
    EXPECT_EQ(number("camera/distortion/k1"), 0);
}

TEST_F(SensorValueEdits, ACalibrationWithNoSizeMustSuitTheCamerasOwn) {
    openCalibrated();
    const fs::path file = writeCalibration("", "plumb_bob", "0, 0, 0, 0");
    EXPECT_THAT(failureOf([&] { applyCalibrationFile(document, sensor(), file); }),
                isRefusal("calibration-invalid", "100x80"));
    set({{"camera/image/width", "300"}, {"camera/image/height", "240"}});
    EXPECT_THAT(apply(applyCalibrationFile(document, sensor(), file)), HasSubstr("keeps its 300x240"));
    open(worldOf(rig("<sensor name='s' type='imu'/>")));
    EXPECT_THAT(failureOf([&] { applyCalibrationFile(document, sensor(), file); }),
                isRefusal("calibration-invalid", "none of Kalibr's figures"));
    open(worldOf(rig("<sensor name='s' type='altimeter'/>")));
    EXPECT_THAT(failureOf([&] { applyCalibrationFile(document, sensor(), file); }),
                isRefusal("param-unknown", "is not a camera"));
}

TEST_F(SensorValueEdits, ACalibrationGoesToTheNamedCameraOfAMulticamera) {
    open(worldOf(
        rig("<sensor name='s' type='multicamera'><camera name='left'/><camera name='right'/></sensor>")));
    const fs::path file = writeCalibration(qvga, "plumb_bob", "0, 0, 0, 0");
    EXPECT_THAT(cameraChoicesFor(sensor(), file), testing::ElementsAre("left", "right"));
    apply(applyCalibrationFile(document, sensor(), file, "right"));
    EXPECT_FALSE(Config(kindOf(sensor()), sensor().settings, 0).stated(k + "fx"));
    EXPECT_EQ(Config(kindOf(sensor()), sensor().settings, 1).number(k + "fx"), 200);
    EXPECT_EQ(calibrationFilesOf(world(), sensor(), "ros").at(1).path, "s_right_ros.yaml");
    EXPECT_EQ(calibrationFilesOf(world(), sensor(), "kalibr").size(), 1);
}

class PluginAdditions : public EditedTextTest {
protected:
    const Element& addTo(const std::string& link, const std::string& name, const char* target) {
        apply(addPlugin(document, name, linkIn(document, link), *findTarget(target)));
        return *pluginSitesOf(world()).back().element;
    }
};

TEST_F(PluginAdditions, ADriveIsMeasuredFromTheWheels) {
    const std::string tyre =
        "<collision><geometry><cylinder radius='0.2' length='0.1'/></geometry></collision>";
    openRobot(limb("starboard", "continuous", "0 -0.1 0", "base", tyre) +
              limb("port", "continuous", "0 0.5 0", "base", tyre));
    const Element& drive = addTo("base", "diff_drive", "harmonic");
    EXPECT_EQ(drive.childText("left_joint"), "port_joint");
    EXPECT_EQ(drive.childText("right_joint"), "starboard_joint");
    EXPECT_EQ(drive.childText("wheel_separation"), "0.6");
    EXPECT_EQ(drive.childText("wheel_radius"), "0.2");
}

TEST_F(PluginAdditions, APluginThatTheRobotCannotServeIsRefused) {
    openRobot(limb("wheel", "continuous", "0 1 0"));
    const auto refusalOf = [&](const char* name) {
        return failureOf([&] { addTo("base", name, "classic-ros2"); });
    };
    EXPECT_THAT(refusalOf("diff_drive"), isRefusal("edit-ineffective", "needs two wheels"));
    EXPECT_THAT(refusalOf("ft_sensor"), isRefusal("edit-ineffective", "reads a joint"));
    EXPECT_THAT(refusalOf("camera"), isRefusal("edit-ineffective", "goes into a sensor of type"));
    EXPECT_THAT(refusalOf("teleporter"), isRefusal("plugin-unknown", "'teleporter'"));
}

TEST_F(PluginAdditions, RemovingAPluginTakesItsEmptyBlockAlong) {
    openRobot(limb("wheel", "continuous", "0 1 0"));
    addTo("wheel", "p3d", "classic-ros2");
    EXPECT_THAT(failureOf([&] { editPlugin(document, 0, {{"update_rat", "1"}}); }),
                isRefusal("param-unknown", "did you mean 'update_rate'"));
    EXPECT_EQ(failureOf([&] { editPlugin(document, 0, {{"update_rate", "fast"}}); }).code, "value-invalid");
    apply(editPlugin(document, 0, {{"update_rate", "7"}}));
    apply(editPlugin(document, 0, {{"update_rate", std::nullopt}}));
    EXPECT_THAT(text(), testing::Not(HasSubstr("update_rate")));
    apply(removePlugin(document, 0));
    EXPECT_THAT(text(), testing::Not(HasSubstr("gazebo")));
}

TEST_F(PluginAdditions, AForceSensorGoesOnTheJointAndKeepsItFromBeingMerged) {
    openRobot(limb("tool", "fixed", "0 0 1"));
    apply(addSensor(document, linkIn(document, "tool"), "f", "force_torque"));
    EXPECT_EQ(world().sensors.at(0).joint, 0);
    EXPECT_EQ(world().links.at(1).lumpedInto, none);
    EXPECT_EQ(failureOf([&] { addSensor(document, linkIn(document, "base"), "g", "force_torque"); }).code,
              "edit-ineffective");
    EXPECT_THAT(failureOf([&] { addSensor(document, linkIn(document, "base"), "g", "camra"); }),
                isRefusal("value-invalid", "did you mean 'camera'"));
}

TEST_F(PluginAdditions, AGpsBringsItsSystemAndAnOriginOnce) {
    open(worldOf(rig("")));
    for (const char* name : {"a", "b"})
        apply(addSensor(document, linkIn(document, "link"), name, "navsat"));
    for (const char* once : {"systems::NavSat", "<spherical_coordinates>"}) {
        EXPECT_THAT(text(), HasSubstr(once));
        EXPECT_EQ(text().find(once), text().rfind(once));
    }
}

} // namespace
} // namespace rigsight
