// Converting a UWSim scene's objects, vehicles and devices to a world, and sensors back to UWSim's devices.

#include "core/io/stated_topics.h"
#include "core/io/uwsim/uwsim_writer.h"
#include "tests/io/world_file.h"

namespace rigsight {
namespace {

class UwsimScenes : public WorldFileTest {
protected:
    /// The content starts on line 2.
    void readScene(const std::string& content) {
        read("<UWSimScene>\n" + content + "</UWSimScene>", "scene.xml");
    }
    void readVehicle(const std::string& devices, const std::string& interfaces = "") {
        scratch.write(
            "v.urdf",
            "<robot name='v'><link name='hull'/><link name='mast'/>"
            "<joint name='mount' type='fixed'><parent link='hull'/><child link='mast'/></joint></robot>");
        readScene("<vehicle><name>sub</name><file>v.urdf</file>" + devices + "</vehicle><rosInterfaces>" +
                  interfaces + "</rosInterfaces>");
    }
    double number(const std::string& key) const {
        return std::get<double>(world.sensors.at(0).settings.at(key));
    }

    Element deviceFor(const std::string& type, const std::string& content) {
        readModel(fmt::format("<link name='l'><sensor name='s' type='{}'>{}</sensor></link>", type, content));
        problems = {};
        return writeUwsimScene(world, {world.sensors.data()}, "", problems).children.at(0).children.at(2);
    }
};

TEST_F(UwsimScenes, NumbersMayBeNamedFractionsOfPi) {
    EXPECT_EQ(parseUwsimNumber("M_PI"), pi);
    EXPECT_EQ(parseUwsimNumber("-M_PI_2"), -pi / 2);
    EXPECT_EQ(parseUwsimNumber("M_PI_4"), pi / 4);
    EXPECT_EQ(parseUwsimNumber("M_PI_3"), std::nullopt);
}

TEST_F(UwsimScenes, TheOceanAndTheOriginBecomeTheEnvironment) {
    readScene(R"(<oceanState><oceanSurfaceHeight>2</oceanSurfaceHeight>
        <fog><density>0.25</density><color><r>0</r><g>0.5</g><b>1</b></color></fog>
        <attenuation><r>0.5</r><g>0.25</g><b>0</b></attenuation></oceanState>
      <nedOrigin><lat>30</lat><lon>-45</lon></nedOrigin>)");
    expectProblems({});
    const Water& water = world.environment.water.value();
    EXPECT_EQ(water.surface, 2);
    EXPECT_TRUE(isRgb(water.attenuation, 0.75F, 0.5F, 0.25F));
    EXPECT_TRUE(isRgb(water.backscatter, 0, 0.5F, 1));
    EXPECT_DOUBLE_EQ(world.environment.georeference.latitude, pi / 6);
    EXPECT_DOUBLE_EQ(world.environment.georeference.longitude, -pi / 4);
}

TEST_F(UwsimScenes, AnObjectIsPlacedInTheScenesFrameAndScaledWithItsOffset) {
    const std::string copy = scratch.write("rock.obj", "");
    readScene(R"(<simParams><offsetp><x>10</x></offsetp><offsetr><x>M_PI</x></offsetr></simParams>
      <object><name>rock</name><file>rock.osg</file><position><x>1</x><y>2</y><z>3</z></position>
        <scaleFactor><x>2</x><y>3</y><z>4</z></scaleFactor><offsetp><y>1</y></offsetp></object>
      <object><name>wreck</name><file>wreck.ive</file></object>)");
    expectProblems({{"5: warning", "mesh-unreadable", "osgconv"}});
    EXPECT_TRUE(isAtPose(world.models.at(0).worldFromModel, {11, -2, -3, pi, 0, 0}));
    const Visual& rock = world.links.at(0).visuals.at(0);
    EXPECT_TRUE(isAtPose(rock.linkFromVisual, {0, -3, 0, 0, 0, 0}));
    EXPECT_EQ(std::get<MeshShape>(rock.shape).file, copy);
    EXPECT_EQ(std::get<MeshShape>(rock.shape).scale, Vec3(2, 3, 4));
    EXPECT_TRUE(std::holds_alternative<BoxShape>(world.links.at(1).visuals.at(0).shape));
    EXPECT_EQ(world.classNames.at(world.models.at(1).label.value()), "wreck");
    EXPECT_TRUE(world.plugins.empty()) << "the label plugins are not the user's";
}

TEST_F(UwsimScenes, AMultibeamHasAsManyBeamsAsWholeStepsFit) {
    readVehicle("<multibeamSensor><name>s</name><relativeTo>mount</relativeTo><initAngle>-45</initAngle>"
                "<finalAngle>50</finalAngle><angleIncr>30</angleIncr><range>7</range></multibeamSensor>",
                "<multibeamSensorToLaserScan><name>s</name><topic>fan</topic><rate>4</rate></"
                "multibeamSensorToLaserScan>");
    expectProblems({});
    EXPECT_EQ(world.links.at(sensorNamed("s").link).name, "mast") << "a joint stands for its child";
    EXPECT_EQ(number("lidar/scan/horizontal/samples"), 4);
    EXPECT_NEAR(number("lidar/scan/horizontal/max_angle"), pi / 4, 1e-12);
    EXPECT_EQ(std::pair(number("lidar/range/max"), number("update_rate")), std::pair(7.0, 4.0));
    EXPECT_EQ(rosNamesOf(world, sensorNamed("s")), (TopicNames{{"scan", "/fan"}}));
}

TEST_F(UwsimScenes, PressureNoiseIsInMetresOfSeaWater) {
    readVehicle("<pressureSensor><name>s</name><std>0.1</std></pressureSensor>");
    EXPECT_NEAR(number("air_pressure/pressure/noise/stddev"), 0.1 * 1025 * 9.8, 1e-9);
    EXPECT_EQ(deviceFor("air_pressure",
                        "<air_pressure><pressure><noise "
                        "type='gaussian'><stddev>1004.5</stddev></noise></pressure></air_pressure>")
                  .childText("std"),
              "0.1");
}

TEST_F(UwsimScenes, WhatCannotBeConvertedIsReported) {
    const std::vector<std::tuple<std::string, std::string, ExpectedProblem>> cases{
        {"<scaleFactor><x>2</x></scaleFactor>", "", {"2: warning", "setting-unapplied", "size"}},
        {"<jointValues><joint>1</joint></jointValues>",
         "",
         {"2: warning", "setting-unapplied", "1 value for 0 joints"}},
        {"<position>1 2 3</position>", "", {"2: error", "value-invalid", "<x>, <y> and <z>"}},
        {"<rangeSensor><name>s</name></rangeSensor>", "", {"2: error", "value-invalid", "has no <range>"}},
        {"", "<ImuToROSImu><name>gone</name></ImuToROSImu>", {"2: warning", "name-unknown", "'gone'"}}};
    for (const auto& [devices, interfaces, problem] : cases) {
        readVehicle(devices, interfaces);
        expectProblems({problem});
    }
}

TEST_F(UwsimScenes, ALidarBecomesAFanAndLosesItsRings) {
    const Element device =
        deviceFor("gpu_lidar", "<lidar><scan><horizontal><samples>4</samples><min_angle>0</min_angle>"
                               "<max_angle>1.5707963268</max_angle></horizontal><vertical><samples>2</"
                               "samples><max_angle>0.1</max_angle></vertical></scan>"
                               "<range><min>0.1</min><max>9</max></range></lidar>");
    EXPECT_EQ(device.name, "multibeamSensor");
    for (const auto& [tag, text] : {std::pair{"relativeTo", "l"},
                                    {"initAngle", "0"},
                                    {"finalAngle", "90"},
                                    {"angleIncr", "30"},
                                    {"range", "9"}})
        EXPECT_EQ(device.childText(tag), text) << tag;
    expectProblems({{"note", "export-dropped", "lidar/scan/vertical/samples"}});
    EXPECT_EQ(failureOf([&] { deviceFor("magnetometer", ""); }).code, "export-unsupported");
}

} // namespace
} // namespace rigsight
