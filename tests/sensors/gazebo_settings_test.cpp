// What the settings of Gazebo's plugins mean for a sensor, and the camera info of each imitated release.

#include "core/sensors/gazebo_imitation.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class GazeboSettings : public testing::Test {
protected:
    static std::string plugin(const std::string& name, const std::string& content = "") {
        return fmt::format("<plugin name='p' filename='libgazebo_ros_{}.so'>{}</plugin>", name, content);
    }

    /// Returns the first sensor of a link with that content. It lasts until the next call.
    const Sensor& first(const std::string& inLink) {
        document_.emplace(scratch_.write("w.sdf", worldOf(rig(inLink))), ReadOptions(), nullptr);
        return world().sensors.at(0);
    }

    const Sensor& camera(const std::string& inSensor) {
        return first(sensorXml("s", "camera", "", inSensor));
    }
    const World& world() const { return document_->world(); }

    Calibration infoAs(const char* target, const Sensor& sensor) const {
        return imitatedCameraInfo(world(), place(world()), sensor, {kindOf(sensor), sensor.settings},
                                  *findTarget(target));
    }

    static auto hasIntrinsics(double focal, double cx, double cy) {
        return testing::ResultOf(
            [](const Calibration& info) { return std::vector{info.fx, info.fy, info.cx, info.cy}; },
            testing::Pointwise(testing::DoubleNear(1e-6), std::vector{focal, focal, cx, cy}));
    }

private:
    Scratch scratch_;
    std::optional<Document> document_;
};

TEST_F(GazeboSettings, OnlySomeRos1PluginsThrottleASensor) {
    const std::string ten = "<updateRate>10</updateRate>";
    EXPECT_EQ(publishedRateOf(camera(plugin("camera", ten)), 30), 10);
    EXPECT_EQ(publishedRateOf(camera(plugin("camera", ten)), 5), 5);
    EXPECT_EQ(publishedRateOf(camera(plugin("camera", ten)), 0), 10);
    for (const std::string& ignoring : {std::string(), plugin("camera"), plugin("camera", "<ros/>" + ten),
                                        plugin("laser", ten), plugin("gpu_laser", ten), plugin("bumper", ten),
                                        plugin("imu_sensor", "<updateRateHZ>10</updateRateHZ>")})
        EXPECT_EQ(publishedRateOf(camera(ignoring), 30), 30) << ignoring;
    const std::string frame = "<frameName>f</frameName>";
    EXPECT_EQ(publishedRateOf(camera(plugin("imu_sensor", frame)), 30), 1);
    EXPECT_EQ(publishedRateOf(camera(plugin("imu_sensor", frame + "<updateRateHZ>20</updateRateHZ>")), 30),
              20);
}

TEST_F(GazeboSettings, EachDepthPluginHasItsOwnCutoffs) {
    using Limits = std::pair<double, double>;
    const std::string ros1 =
        "<pointCloudCutoff>1</pointCloudCutoff><pointCloudCutoffMax>3</pointCloudCutoffMax>";
    EXPECT_EQ(cutoffsOf(camera("")), Limits(0, INFINITY));
    EXPECT_EQ(cutoffsOf(camera(plugin("openni_kinect"))), Limits(0.4, 5));
    EXPECT_EQ(cutoffsOf(camera(plugin("openni_kinect", ros1))), Limits(1, 3));
    EXPECT_EQ(cutoffsOf(camera(plugin("depth_camera", ros1))), Limits(1, INFINITY));
    EXPECT_EQ(cutoffsOf(camera(plugin("camera", ros1))), Limits(0.4, INFINITY));
    EXPECT_EQ(cutoffsOf(camera(plugin("camera", "<min_depth>2</min_depth><max_depth>9</max_depth>"))),
              Limits(2, 9));
}

TEST_F(GazeboSettings, APluginsNoiseHasTwoSpellingsAndIsNeverNegative) {
    EXPECT_EQ(statedPluginNoiseOf(camera(plugin("x", "<gaussian_noise>0.2</gaussian_noise>"))), 0.2);
    EXPECT_EQ(statedPluginNoiseOf(camera(plugin("x", "<gaussianNoise>-1</gaussianNoise>"))), 0);
    EXPECT_EQ(statedPluginNoiseOf(camera("")), 0);
}

TEST_F(GazeboSettings, EachReleaseLacksItsOwnKindsOfSensor) {
    const auto why = [](const char* target, const std::string& type) {
        return whySilentIn(*findTarget(target), {.type = type, .kind = kindForType(type, false)->name});
    };
    EXPECT_EQ(why("harmonic", "ray"),
              "Gazebo Harmonic gives nothing for a sensor of type 'ray'; it needs a gpu_lidar");
    EXPECT_THAT(why("classic-ros1", "segmentation"), HasSubstr("Gazebo Classic gives nothing"));
    for (const auto& [target, type] : {std::pair{"harmonic", "gpu_ray"},
                                       {"harmonic", "wideanglecamera"},
                                       {"fortress", "thermal"},
                                       {"classic-ros1", "ray"},
                                       {"classic-ros2", "multicamera"}})
        EXPECT_EQ(why(target, type), "") << target << " " << type;
}

TEST_F(GazeboSettings, ATargetReadsOnlyTheSettingsThatItKnows) {
    const Settings all{{"camera/clip/far", 9.0},
                       {"camera/depth_camera/clip/far", 5.0},
                       {"camera/lens/cutoff_angle", 1.0},
                       {"camera/pixel_size", 1e-6},
                       {"camera/visibility_mask", 1.0}};
    const auto readBy = [&](const char* target, const char* kind) {
        return settingsReadBy(*findTarget(target), {.kind = kind}, all);
    };
    using testing::Key;
    EXPECT_THAT(readBy("classic-ros1", "rgbd_camera"),
                ElementsAre(Key("camera/clip/far"), Key("camera/lens/cutoff_angle")));
    EXPECT_THAT(readBy("harmonic", "depth_camera"),
                ElementsAre(Key("camera/clip/far"), Key("camera/visibility_mask")));
    EXPECT_TRUE(readBy("harmonic", "rgbd_camera").contains("camera/depth_camera/clip/far"));
}

TEST_F(GazeboSettings, ClassicsCameraInfoComesFromThePluginWhereZeroMayMeanAutomatic) {
    const Sensor& ros1 = camera(plugin("camera", "<focalLength>50</focalLength><Cx>0</Cx><Cy>7</Cy>"
                                                 "<hackBaseline>0.1</hackBaseline>"));
    EXPECT_THAT(infoAs("classic-ros1", ros1), hasIntrinsics(50, 50.5, 7));
    EXPECT_EQ(infoAs("classic-ros1", ros1).projection.at(3), -5);
    EXPECT_THAT(infoAs("classic-ros2", ros1), hasIntrinsics(100, 50.5, 40.5));
    const Sensor& ros2 = camera(plugin("camera", "<focal_length>0</focal_length><cx>0</cx>"
                                                 "<hack_baseline>0.2</hack_baseline>"));
    EXPECT_THAT(infoAs("classic-ros2", ros2), hasIntrinsics(100, 0, 40.5));
    EXPECT_EQ(infoAs("classic-ros2", ros2).projection.at(3), -20);
}

TEST_F(GazeboSettings, Ros1PublishesThePluginsDistortionUnlessToldToUseTheCameras) {
    const auto distortionWith = [&](const char* target, const std::string& more) {
        return infoAs(target,
                      first(sensorXml("s", "camera", "<distortion><k1>0.1</k1><p2>0.01</p2></distortion>",
                                      plugin("camera", "<distortionT1>0.5</distortionT1>" + more))))
            .distortion;
    };
    EXPECT_THAT(distortionWith("classic-ros1", ""), ElementsAre(0, 0, 0.5, 0, 0));
    EXPECT_THAT(distortionWith("classic-ros1", "<autoDistortion>1</autoDistortion>"),
                ElementsAre(0.1, 0, 0, 0.01, 0));
    EXPECT_THAT(distortionWith("classic-ros2", ""), ElementsAre(0.1, 0, 0, 0.01, 0));
}

TEST_F(GazeboSettings, GazeboSimPublishesDefaultsForSomeKindsOfCamera) {
    EXPECT_THAT(infoAs("harmonic", camera("")), hasIntrinsics(100, 50, 40));
    EXPECT_THAT(infoAs("harmonic", first(sensorXml("s", "wideanglecamera"))), hasIntrinsics(277, 160, 120));
    const Sensor& thermal = first(sensorXml("s", "thermal"));
    EXPECT_THAT(infoAs("fortress", thermal), hasIntrinsics(277, 160, 120));
    // Ogre's default camera is 45° high.
    EXPECT_THAT(infoAs("harmonic", thermal), hasIntrinsics(40 / std::tan(pi / 8), 50, 40));
}

TEST(DvlArrangement, BeamsAreTiltedAndTurnedAsTheFileSaysAndThreeMakeALock) {
    const auto rangesWith = [](const std::string& beams) {
        return measureWorld(
            prop("floor", "0 0 -2.5 0 0 0", boxOf("90 90 1")) + wallAt(1) +
            rig("<sensor name='s' type='custom' gz:type='dvl'><gz:dvl><arrangement degrees='true'>" + beams +
                "</arrangement></gz:dvl></sensor>"));
    };
    const std::string two = "<beam/><beam><tilt>60</tilt></beam>";
    const Measurement three = rangesWith(two + "<beam><tilt>30</tilt><rotation>180</rotation></beam>");
    // The second beam leans backwards, and the third forwards, where the wall is nearer than the floor.
    EXPECT_THAT(numbersIn(three, "dvl", "ranges"),
                testing::Pointwise(testing::DoubleNear(1e-5), {2.0, 4.0, 2.0}));
    EXPECT_THAT(numbersIn(three, "dvl", "velocity"), testing::Each(0));
    EXPECT_THAT(numbersIn(rangesWith(two), "dvl", "velocity"), testing::Each(testing::IsNan()));
}

TEST(GazeboAxes, GazeboSimsCloudIsInTheSensorFrameAndItsDepthEndsAtARange) {
    const std::string content = wallAt(2) + rig(sensorXml("s", "depth", "<clip><far>2.2</far></clip>"));
    const Measurement imitated = measureWorld(content, {.measure = {.as = findTarget("harmonic")}});
    const auto& cloud = imitated.get<CloudReading>("points");
    EXPECT_TRUE(cloud.points->at(60, 35).isApprox(Vec3f(2, -0.21F, 0.09F), 1e-5F));
    EXPECT_TRUE(cloud.worldFromCloud.isApprox(Pose::Identity()));
    // A ray is 2.2 m long at 45.8 pixels from the axis.
    EXPECT_FLOAT_EQ(imageOf<float>(imitated, "depth").at(95, 40), 2);
    EXPECT_EQ(imageOf<float>(imitated, "depth").at(96, 40), INFINITY);
    EXPECT_FLOAT_EQ(imageOf<float>(measureWorld(content), "depth").at(96, 40), 2);
}

} // namespace
} // namespace rigsight
