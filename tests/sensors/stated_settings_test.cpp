// Every setting in a file that changes a real sensor's numbers changes Rigsight's.

#include "core/base/text.h"
#include "core/datasets/files/image_files.h"
#include "core/edits/scene/part_edits.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/lens_choice.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

std::string lidarAtWall(const std::string& samples, const std::string& inRange,
                        const std::string& inSensor = "") {
    return wallAt(2.013) +
           rig("<sensor name='s' type='gpu_lidar'><lidar><scan><horizontal><samples>" + samples +
               "</samples><min_angle>-0.001</min_angle><max_angle>0.001</max_angle></horizontal></"
               "scan><range><min>0.1</min><max>9</max>" +
               inRange + "</range></lidar>" + inSensor + "</sensor>");
}

std::vector<double> rangesIn(const Measurement& measurement) {
    const auto ranges = measurement.get<ScanReading>("ranges").ranges->pixels();
    return {ranges.begin(), ranges.end()};
}

Statistics imuStatistics(const std::string& inSensor, const std::string& field, size_t axis) {
    const Scratch scratch;
    const Document document =
        openProject(scratch, rig("<sensor name='s' type='imu'>" + inSensor + "</sensor>"), "");
    std::vector<double> values(1500);
    std::ranges::generate(values, [&, i = 0]() mutable {
        return numbersIn(measureAt(document, 0.1 * i++), "imu", field).at(axis);
    });
    return statisticsOf(values);
}

TEST(StatedSettings, APluginsNoiseIsAdded) {
    const std::string plugin = "<plugin name='p' "
                               "filename='libgazebo_ros_imu_sensor.so'><frameName>b</"
                               "frameName><gaussianNoise>0.5</gaussianNoise></plugin>";
    EXPECT_NEAR(imuStatistics(plugin, "linear_acceleration", 2).deviation, 0.5, 0.03);
    EXPECT_NEAR(imuStatistics(plugin, "angular_velocity", 0).deviation, 0.5, 0.03);
    const std::string world =
        lidarAtWall("4000", "",
                    "<plugin name='p' "
                    "filename='libgazebo_ros_block_laser.so'><gaussianNoise>0.05</gaussianNoise></plugin>");
    EXPECT_NEAR(statisticsOf(rangesIn(measureWorld(world))).deviation, 0.05, 0.002);
    EXPECT_NEAR(statisticsOf(rangesIn(measureWorld(world, {.measure = {.noise = false}}))).deviation, 0,
                1e-5);
}

TEST(StatedSettings, AnImusNoiseOfSdf15ReachesEveryAxis) {
    const std::string noise = "<imu><noise><type>gaussian</type><rate><mean>0.3</mean><stddev>0.02</stddev></"
                              "rate><accel><stddev>0.2</stddev></accel></noise></imu>";
    EXPECT_NEAR(imuStatistics(noise, "angular_velocity", 1).mean, 0.3, 0.002);
    EXPECT_NEAR(imuStatistics(noise, "angular_velocity", 2).deviation, 0.02, 0.0012);
    EXPECT_NEAR(imuStatistics(noise, "linear_acceleration", 0).deviation, 0.2, 0.012);
}

TEST(StatedSettings, AThermalCamerasNoiseIsInKelvin) {
    const Measurement m = measureWorld(
        wallAt(2, heated(300)) +
        rig(sensorXml("s", "thermal_camera", "<noise><type>gaussian</type><stddev>0.5</stddev></noise>")));
    const auto counts = imageOf<uint16_t>(m, "thermal").pixels();
    const Statistics found = statisticsOf({counts.begin(), counts.end()});
    EXPECT_NEAR(found.mean / 100, 300, 0.02);
    EXPECT_NEAR(found.deviation / 100, 0.5, 0.02);
}

TEST(StatedSettings, CustomAxesTurnAnImusOrientation) {
    const auto yawWith = [](const std::string& parent) {
        const Measurement m = measureWorld(
            rig("<sensor name='s' type='imu'><pose>0 0 0 0 0 1</pose><imu><orientation_reference_frame>"
                "<localization>CUSTOM</localization><custom_rpy parent_frame='" +
                parent + "'>0 0 0.25</custom_rpy></orientation_reference_frame></imu></sensor>"));
        return 2 * std::asin(numbersIn(m, "imu", "orientation").at(2));
    };
    EXPECT_NEAR(yawWith("world"), 0.75, 1e-6);
    EXPECT_NEAR(yawWith(""), -0.25, 1e-6);
}

TEST(StatedSettings, RangesAreRoundedToTheirResolutionAndAFractionOfASampleIsCutOff) {
    EXPECT_THAT(rangesIn(measureWorld(lidarAtWall("3", "<resolution>0.05</resolution>"))),
                testing::Each(testing::DoubleNear(2, 1e-6)));
    const Document document = openToRender(Scratch().write("w.sdf", worldOf(lidarAtWall("33.6", ""))));
    EXPECT_FALSE(document.snapshot().problems.hasErrors());
    EXPECT_EQ(rangesIn(measure(document, "s")).size(), 33);
}

TEST(StatedSettings, DistortionIsCentredWhereTheFileSays) {
    const Document document = openText(
        Scratch(), worldOf(rig(sensorXml(
                       "s", "camera", "<distortion><k1>-0.2</k1><center>0.6 0.45</center></distortion>"))));
    const Sensor& sensor = document.world().sensors[0];
    const auto lens = lensOf({kindOf(sensor), sensor.settings});
    const Vec2 centre(0.1, -0.04); // in focal lengths from the axis
    for (const Vec2& ray : {centre, Vec2(-0.45, 0.3), Vec2(0.5, 0.35), Vec2(0, -0.38)}) {
        const Vec2 expected =
            Vec2(49.5, 39.5) + 100 * (centre + (ray - centre) * (1 - 0.2 * (ray - centre).squaredNorm()));
        // OpenCV's model has no term for the shear of 2 k1 cx cy, which moves the corners by 0.11 pixels.
        EXPECT_LT((lens->project(ray.homogeneous()).value() - expected).norm(), 0.11) << ray.transpose();
    }
}

TEST(StatedSettings, AnImuIntegratesToItsMotionThroughKeyframesAndCorners) {
    const Scratch scratch;
    for (const std::string motion :
         {"waypoints: [[0, 0, 0], [2, 0, 0], [2, 1.234, 0], [1, 1.234, 0]], speed: 1",
          "keyframes: [{time: 0, pose: [0, 0, 0, 0, 0, 0]}, {time: 1, pose: [1, 0, 0, 0, 0, 1]}, "
          "{time: 2.517, pose: [1, 1.234, 0, 0, 0, 3.14159265]}]"}) {
        const Document document =
            openProject(scratch, rig("<sensor name='s' type='imu'><update_rate>50</update_rate></sensor>"),
                        "  - {model: rig, " + motion + "}\n");
        double yaw = 0;
        Vec2 position = Vec2::Zero();
        Vec2 velocity(1, 0);
        for (int step = 0; step < 250; ++step) {
            const Measurement m = measureAt(document, step / 50.0);
            velocity +=
                Eigen::Rotation2Dd(yaw) * Vec2(numbersIn(m, "imu", "linear_acceleration").data()) / 50;
            position += velocity / 50;
            yaw += numbersIn(m, "imu", "angular_velocity").at(2) / 50;
        }
        EXPECT_NEAR(yaw, pi, 1e-4) << motion;
        EXPECT_LT(velocity.norm(), 1e-3) << motion;
        EXPECT_LT((position - Vec2(1, 1.234)).norm(), 2e-3) << motion;
    }
}

TEST(StatedSettings, ReadingsKeepATenthOfAMillimetreInMapCoordinates) {
    const std::string at = " 5412345.25 321 0 0 0";
    const std::string world =
        prop("wall", "691234.53" + at, boxOf("1 9 9")) +
        replaceAll(rig(sensorXml("s", "depth_camera") + "<sensor name='i' type='imu'/>"), "<link",
                   "<pose>691232" + at + "</pose><link");
    const Scratch scratch;
    EXPECT_THAT(imageOf<float>(measureWorld(world), "depth").pixels(),
                testing::Each(testing::FloatNear(2.03F, 1e-4F)));
    const Document circling = openProject(scratch, rig("<sensor name='s' type='imu'/>"),
                                          "  - {model: rig, orbit: {centre: [691232, 5412345, 0], radius: 2, "
                                          "period: 6.283185307179586}, heading: travel}\n");
    EXPECT_THAT(numbersIn(measureAt(circling, 1), "imu", "linear_acceleration"),
                testing::Pointwise(testing::DoubleNear(1e-3), {0.0, 2.0, 9.8}));
}

TEST(StatedSettings, ALabelMapHasOneBitDepthWhateverIsInView) {
    for (const std::string x : {"3", "-3"}) {
        const Measurement m = measureWorld(prop("big", x + " 0 0 0 0 0", boxOf("1 1 1"), "", 300) +
                                           rig(sensorXml("s", "segmentation")));
        EXPECT_EQ(encodeImage(m.get<ImageReading>("labels")).bytes.at(24), 16)
            << "the bit depth in a PNG's header";
    }
}

TEST(StatedSettings, APopulationIsShownAndCannotBeEditedCopyByCopy) {
    const Document document =
        openText(Scratch(), worldOf("<population name='p'><pose>5 1 0 0 0 0</pose>" +
                                    prop("can", "0 0 0 0 0 0", boxOf("0.1 0.1 0.1")) +
                                    "<distribution><type>grid</type><rows>2</rows><cols>3</cols><step>1 2 "
                                    "0</step></distribution></population>"
                                    "<population name='q'><model name='rock'><link "
                                    "name='l'/></model><model_count>20</model_count><cylinder><radius>2</"
                                    "radius><length>0.5</length></cylinder>"
                                    "<distribution><type>random</type></distribution></population>"));
    const std::vector<Model>& models = document.world().models;
    ASSERT_EQ(models.size(), 26);
    EXPECT_EQ(models[5].name, "can_clone_5");
    EXPECT_TRUE(models[0].worldFromModel.translation().isApprox(Vec3(4, 0, 0)));
    EXPECT_TRUE(models[5].worldFromModel.translation().isApprox(Vec3(6, 2, 0)));
    for (const Model& rock : std::span(models).subspan(6))
        EXPECT_LE(rock.worldFromModel.translation().head<2>().norm(), 2);
    EXPECT_THAT(failureOf([&] { removeEntity(document, {Entity::Kind::Model, "can_clone_1"}); }).message,
                HasSubstr("<population>"));
}

TEST(StatedSettings, ADecimalCommaIsAnErrorWhereverANumberIsRead) {
    const Scratch scratch;
    scratch.write("m/a.material", "material M { technique { pass {\n diffuse 0,5 0 0 } } }");
    for (const std::string& content :
         {rig(sensorXml(
              "s", "depth", "",
              "<plugin name='p' "
              "filename='libgazebo_ros_openni_kinect.so'><pointCloudCutoff>0,5</pointCloudCutoff></plugin>")),
          rig(sensorXml("s", "camera", "<distortion><center>0,5 0,5</center></distortion>")),
          rig("<sensor name='s' "
              "type='imu'><imu><noise><rate><stddev>0,5</stddev></rate></noise></imu></sensor>"),
          wallAt(2, "<material><script><uri>m</uri><name>M</name></script></material>")})
        EXPECT_THAT(textsOf(openText(scratch, worldOf(content)).snapshot().problems),
                    testing::Contains(testing::AllOf(HasSubstr("error"), HasSubstr("decimal comma"))))
            << content;
}

} // namespace
} // namespace rigsight
