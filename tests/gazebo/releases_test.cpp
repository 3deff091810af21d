// What differs between releases of Gazebo: systems, plugins, names and syntax, and guessing a file's release.

#include "core/base/numbers.h"
#include "core/gazebo/gazebo_names.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/gazebo/mesh_formats.h"
#include "core/gazebo/plugins/plugin_sensors.h"
#include "core/gazebo/plugins/plugin_writer.h"
#include "core/gazebo/sdf_document.h"
#include "core/gazebo/world_systems.h"
#include "tests/io/world_file.h"

namespace rigsight {
namespace {

using GazeboReleases = WorldFileTest;

TEST_F(GazeboReleases, ASystemsLibraryFollowsFromItsClass) {
    for (const auto& [name, library] : {std::pair{"ThermalSensor", "gz-sim-thermal-sensor-system"},
                                        {"NavSat", "gz-sim-navsat-system"},
                                        {"ForceTorque", "gz-sim-forcetorque-system"},
                                        {"DopplerVelocityLogSystem", "gz-sim-dvl-system"}}) {
        EXPECT_EQ(gzSystemElement(name).attribute("filename"), library);
        EXPECT_EQ(gzSystemClassOf(gzSystemElement(name, Release::Fortress)), name);
    }
    EXPECT_FALSE(isGzSystem(gzSystemElement("ThermalSensor"), "Thermal"));
    Element old = parsedElement(
        "<plugin filename='libignition-gazebo6-imu-system.so' name='ignition::gazebo::systems::Imu'/>");
    respellSystem(old, Release::Ionic);
    EXPECT_EQ(flatXmlOf(old), "<plugin filename='libgz-sim-imu-system.so' name='gz::sim::systems::Imu'/>");
}

TEST_F(GazeboReleases, NamingOneSystemBringsTheThreeDefaults) {
    const auto classesOf = [](const std::vector<Element>& plugins) {
        std::vector<std::string> names(plugins.size());
        std::ranges::transform(plugins, names.begin(), gzSystemClassOf);
        return join(names, " ");
    };
    const Target& target = *findTarget("harmonic");
    EXPECT_EQ(classesOf(worldSystems(target, {"DopplerVelocityLogSystem", "", "Sensors"})),
              "Physics UserCommands SceneBroadcaster Sensors DopplerVelocityLogSystem");
    EXPECT_EQ(classesOf(systemsToAdd(parsedElement("<world/>"), target, "Imu")),
              "Physics UserCommands SceneBroadcaster Imu");
    EXPECT_EQ(classesOf(systemsToAdd(parsedElement("<world>" + systemXmlOf("Physics") + "</world>"), target,
                                     "Imu")),
              "Imu");
    const Element document = parsedElement(worldSystemsDocument(*findTarget("fortress"), {"Sensors"}, {}));
    EXPECT_FALSE(document.child("world")->child("spherical_coordinates"));
    EXPECT_EQ(document.attribute("version"), "1.9");
    EXPECT_EQ(textAt(document, "world/plugin[Sensors]/render_engine"), "ogre2");
}

TEST_F(GazeboReleases, EachXmlPrefixIsDeclared) {
    Element top = parsedElement("<sdf><a gz:type='x'/><my:b/><rigsight:c/><own:d xmlns:own='u'/></sdf>");
    declarePrefixes(top);
    EXPECT_EQ(flatXmlOf(top),
              "<sdf xmlns:gz='http://gazebosim.org/schema' xmlns:my='urn:my'><a gz:type='x'/><my:b/>"
              "<rigsight:c xmlns:rigsight='urn:rigsight:1'/><own:d xmlns:own='u'/></sdf>");
}

TEST_F(GazeboReleases, GltfLoadsFromHarmonic) {
    EXPECT_TRUE(isMeshUnknownTo(*findTarget("fortress"), "a.GLB"));
    EXPECT_FALSE(isMeshUnknownTo(*findTarget("harmonic"), "a.glb"));
    EXPECT_TRUE(isMeshUnknownTo(*findTarget("jetty"), "a.ply"));
}

TEST_F(GazeboReleases, LumpedCollisionsAreRenamedAndNumbered) {
    const std::string shape = "<geometry><sphere radius='1'/></geometry></collision>";
    readRobot("<link name='base'><collision>" + shape + "</link><link name='nose'><collision>" + shape +
              "<collision name='tip'>" + shape +
              "</link><joint name='j' type='fixed'><parent link='base'/><child link='nose'/></joint>");
    EXPECT_EQ(join(gazeboCollisionNamesOf(world, 0), " "), "base_collision");
    EXPECT_EQ(join(gazeboCollisionNamesOf(world, 1), " "),
              "base_fixed_joint_lump__nose_collision_1 base_fixed_joint_lump__tip_collision_2");
}

TEST_F(GazeboReleases, TheTargetIsGuessedFromPluginsBeforeTags) {
    const auto sensor = [](const std::string& type, const std::string& content) {
        return fmt::format("<link name='l'><sensor name='s' type='{}'>{}</sensor></link>", type, content);
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "harmonic"},
        {rosPluginXmlOf("diff_drive", "<leftJoint>j</leftJoint>"), "classic-ros1"},
        {rosPluginXmlOf("diff_drive", "<left_joint>j</left_joint>"), "classic-ros2"},
        {pluginXmlOf("libmine.so", "<ros/>"), "classic-ros2"},
        {pluginXmlOf("ign_ros2_control-system"), "fortress"},
        {flatXmlOf(gzSystemElement("Label", Release::Fortress)), "fortress"},
        {sensor("ray", ""), "classic-ros1"},
        {sensor("ray", "") + systemXmlOf("DiffDrive"), "harmonic"},
        {sensor("imu", "<frame_id>f</frame_id>"), "ionic"},
        {sensor("imu", "<frame_id>f</frame_id>" + rosPluginXmlOf("imu_sensor")), "classic-ros1"}};
    for (const auto& [content, target] : cases) {
        readModel(content);
        EXPECT_EQ(world.target, target) << content;
    }
    readModel("", "1.5");
    EXPECT_EQ(world.target, "classic-ros1");
    EXPECT_EQ(guessTarget(world, Dialect::Gz), "harmonic");
    readModel(rosPluginXmlOf("force") + systemXmlOf("A") + systemXmlOf("B"));
    EXPECT_TRUE(servesBothSimulators(world));
    EXPECT_TRUE(isForOtherSimulator(world, Dialect::Classic));
    EXPECT_FALSE(isForOtherSimulator(world, Dialect::Gz));
}

TEST_F(GazeboReleases, PluginsAreFoundWithWhatHoldsThem) {
    readInWorld(systemXmlOf("Physics") + "<model name='m'>" + rosPluginXmlOf("force") +
                "<link name='l'><visual name='v'>" + rosPluginXmlOf("video") +
                "</visual><sensor name='s' type='ray'>" + rosPluginXmlOf("laser") +
                "</sensor></link></model>");
    const std::vector<PluginSite> sites = pluginSitesOf(world);
    std::vector<PluginHost> hosts(sites.size());
    std::ranges::transform(sites, hosts.begin(), &PluginSite::host);
    EXPECT_EQ(hosts,
              (std::vector{PluginHost::World, PluginHost::Model, PluginHost::Visual, PluginHost::Sensor}));
    EXPECT_EQ(pluginNamed(world, "video", "").link, "l");
    EXPECT_EQ(pluginNamed(world, "s::node", "").type->name, "laser");
    EXPECT_EQ(failureOf([&] { pluginNamed(world, "node", ""); }).code, "plugin-ambiguous");
    EXPECT_EQ(failureOf([&] { pluginNamed(world, "camera", ""); }).code, "plugin-unknown");
}

TEST_F(GazeboReleases, EachPluginLoadsOnlyInItsOwnTargets) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {systemXmlOf("Imu"), "harmonic fortress ionic jetty"},
        {rosPluginXmlOf("laser"), "classic-ros1"},
        {rosPluginXmlOf("force"), "classic-ros1 classic-ros2"},
        {pluginXmlOf("libmine.so"), "classic-ros1 classic-ros2"},
        {pluginXmlOf("libgazebo_ros2_control.so"), "classic-ros2"},
        {pluginXmlOf("ign_ros2_control-system"), "fortress"}};
    for (const auto& [plugin, expected] : cases) {
        readModel(plugin);
        std::vector<std::string> names;
        for (const Target& target : targets())
            if (loadsIn(target, pluginSitesOf(world).at(0), world))
                names.emplace_back(target.name);
        EXPECT_EQ(join(names, " "), expected) << plugin;
    }
}

TEST_F(GazeboReleases, AnUnknownPluginIsTakenForASensorByItsName) {
    for (const auto& [library, isSensor] : {std::pair{"libgazebo_gps_plugin.so", true},
                                            {"libMyLidarPlugin.so", true},
                                            {"libcamera_gimbal.so", false},
                                            {"libimage_tools.so", false}})
        EXPECT_EQ(looksLikeSensor(parsedElement(pluginXmlOf(library))), isSensor) << library;
    EXPECT_TRUE(
        looksLikeSensor(parsedElement(pluginXmlOf("libx.so", "<ros><remapping>~/out:=a</remapping></ros>"))));
}

TEST_F(GazeboReleases, ALegacyLaserIsConvertedFromDegrees) {
    const Element sensor = modernised(parsedElement(R"(<sensor:ray name='s'><rpy>0 0 180</rpy>
      <rayCount>100</rayCount><rangeCount>200</rangeCount><minAngle>-90</minAngle><maxRange>8</maxRange>
      <controller:laser name='c' plugin='libgazebo_ros_laser.so'><interface:laser/><focal_length>1</focal_length>
      </controller:laser></sensor:ray>)"));
    EXPECT_EQ(sensor.attribute("type"), "ray");
    EXPECT_NEAR(parseNumbers(sensor.childText("pose")).value().at(5), pi, 1e-12);
    EXPECT_NEAR(parseNumber(textAt(sensor, "ray/scan/horizontal/min_angle")).value(), -pi / 2, 1e-12);
    EXPECT_EQ(textAt(sensor, "ray/scan/horizontal/resolution"), "2");
    EXPECT_EQ(textAt(sensor, "ray/range/max"), "8");
    EXPECT_EQ(flatXmlOf(*sensor.child("plugin")),
              "<plugin name='c' filename='libgazebo_ros_laser.so'><focalLength>1</focalLength></plugin>");
}

TEST_F(GazeboReleases, ValuesAreWrittenBackInTheLegacySyntax) {
    const Element camera = parsedElement("<sensor:camera><imageSize>64 48</imageSize></sensor:camera>");
    const auto written = [&](const std::string& path, const std::string& text) {
        std::string all;
        for (const LegacyValue& value : legacyValues(camera, path, text))
            all += fmt::format("{}={};", value.path, value.text);
        return all;
    };
    EXPECT_EQ(written("camera/image/height", "10"), "imageSize=64 10;");
    EXPECT_EQ(written("camera/horizontal_fov", "1.0471976"), "hfov=60;");
    EXPECT_EQ(written("pose", "1 2 3 0 0 1.5707963"), "xyz=1 2 3;rpy=0 0 90;");
    EXPECT_EQ(written("camera/noise/stddev", "1"), "");
}

} // namespace
} // namespace rigsight
