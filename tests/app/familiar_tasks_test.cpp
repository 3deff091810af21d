// What the users of Gazebo, ROS and UWSim do first, done with the verbs.

#include "core/api/samples.h"
#include "core/base/text.h"
#include "core/model/kinematics/placement.h"
#include "core/ros/bags/bag.h"
#include "tests/support/verbs.h"

namespace rigsight {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string hectorCamera =
    sensorXml("s", "camera", "",
              "<plugin name='p' filename='libgazebo_ros_thermal_camera.so'><cameraName>ir</cameraName>"
              "<frameName>ir_optical</frameName></plugin>");

// A square of 1 m in the plane X = 0, whose own material glows red.
const std::string redSquare =
    R"(<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><up_axis>Z_UP</up_axis></asset>
<library_effects><effect id="glow"><profile_COMMON><technique sid="t"><lambert>
<emission><color>1 0 0 1</color></emission></lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="red"><instance_effect url="#glow"/></material></library_materials>
<library_geometries><geometry id="square"><mesh><source id="corners">
<float_array id="xyz" count="12">0 .5 -.5 0 -.5 -.5 0 -.5 .5 0 .5 .5</float_array><technique_common>
<accessor source="#xyz" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#corners"/></vertices>
<triangles material="m" count="2"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2 0 2 3</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene"><node><instance_geometry url="#square"><bind_material>
<technique_common><instance_material symbol="m" target="#red"/></technique_common></bind_material>
</instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>)";

class FamiliarTasks : public VerbTest {
protected:
    /// The first message on each topic of a bag of one frame.
    std::map<std::string, Json> recordedTopics(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(),
                         {"record", "--frames", "1", "--format", "rosbag", "--out", "out"});
        run(arguments);
        Diagnostics problems;
        const Bag bag({scratch / "out/rosbag/recording.bag"}, problems);
        std::map<std::string, Json> messages;
        for (const auto& channel : bag.channels())
            messages[channel.topic] = bag.read(channel, 0);
        return messages;
    }

    void writeRedWorld() {
        scratch.write("square.dae", redSquare);
        scratch.write("w.sdf",
                      worldOf(prop("victim", "2 0 0 0 0 0", "<mesh><uri>square.dae</uri></mesh>", "", 1) +
                              rig(hectorCamera)));
    }
};

TEST_F(FamiliarTasks, HectorsTopicHasItsGreyPictureAndHotSpotsAreFoundInIt) {
    writeRedWorld();
    const Json image = recordedTopics({"w.sdf"}).at("/ir/image_raw");
    EXPECT_EQ(image["encoding"], "mono8");
    EXPECT_EQ(image["data"].get_binary().at(40 * 100 + 50), 255);
    for (const char* source : {"w.sdf", "out"}) {
        const auto spot = json({"detect", source, "--hot-spots"})["boxes"].at(0);
        EXPECT_EQ(spot["box"], nlohmann::json({25, 15, 75, 65}))
            << source; // 1 m at 2 m, with a focal length of 100
    }
    EXPECT_EQ(json({"detect", "w.sdf", "--hot-spots"})["scores"]["hot_spots"]["hits"], 1);
    run({"render", "w.sdf", "--as", "classic-ros1", "--out", "frames"});
    EXPECT_EQ(nlohmann::json::parse(scratch.read("frames/s_camera_info.json"))["frame_id"], "ir_optical");
}

TEST_F(FamiliarTasks, AMeshThatGlowsRedCountsAsWarmAndStaysWarmWhenMigrated) {
    writeRedWorld();
    EXPECT_THAT(runRigsight(scratch, {"check", "w.sdf"}).err, Not(HasSubstr("thermal-target")));
    run({"migrate", "w.sdf", "--target", "harmonic"});
    EXPECT_THAT(scratch.read("w.sdf"), HasSubstr("<temperature>310.15</temperature>"));
    EXPECT_EQ(json({"detect", "w.sdf", "--hot-spots"})["scores"]["hot_spots"]["hits"], 1);
}

TEST_F(FamiliarTasks, AClassicPluginNamesItsTopicsInANewWorldToo) {
    scratch.write(
        "kinect.sdf",
        "<sdf version='1.6'>" +
            rig(sensorXml(
                "s", "depth", "",
                "<plugin name='p' "
                "filename='libgazebo_ros_openni_kinect.so'><cameraName>front</cameraName></plugin>")) +
            "</sdf>");
    EXPECT_THAT(refusal(1, {"add", "kinect.sdf", "--prop", "drink_can"}), HasSubstr("new --empty world"));
    run({"new", "--empty", "world"});
    run({"add", "world.sdf", "--prop", "drink_can"});
    EXPECT_THAT(refusal(1, {"new", "--empty", "world"}), HasSubstr("already"));
    const auto topics = recordedTopics({"kinect.sdf", "--world", "world.sdf"});
    for (const char* topic :
         {"/front/image_raw", "/front/camera_info", "/front/depth/image_raw", "/front/points"})
        EXPECT_TRUE(topics.contains(topic)) << topic;
    EXPECT_EQ(topics.at("/front/depth/camera_info"), topics.at("/front/camera_info"));
    for (const char* recording : {"out", "out/rosbag/recording.bag"})
        EXPECT_THAT(refusal(1, {"publish", recording}), HasSubstr("this is a recording"));
}

TEST_F(FamiliarTasks, ANewWorldSuitsItsTargetAndFixingClassicPluginsKeepsTheirTopics) {
    run({"new", "--samples"});
    const std::string cart = "samples/classic/cart.urdf.xacro";
    for (const std::string target : {"classic-ros1", "fortress", "jetty"}) {
        run({"new", "--empty", "world", "--target", target, "--out", target + "/"});
        run({"check", target + "/world.sdf", "--target", target, "--strict"});
    }
    refusal(2, {"new", "--empty", "model", "--out", "robot.urdf"});
    EXPECT_THAT(refusal(1, {"add", cart, "--plugin", "bumper"}), HasSubstr("of type contact"));
    run({"migrate", cart, "--world", "classic-ros1/world.sdf", "--target", "harmonic"});
    EXPECT_THAT(scratch.read("classic-ros1/world.sdf"), HasSubstr("gz-sim-sensors-system"));

    run({"new", "--samples", "--out", "again"});
    run({"check", "again/classic/cart.urdf.xacro", "--target", "harmonic", "--fix"});
    EXPECT_THAT(scratch.read("again/classic/bridge.yaml"), HasSubstr("/camera/depth/image_raw"));
    EXPECT_EQ(scratch.read("again/classic/bridge.yaml"), scratch.read("samples/classic/bridge.yaml"));
}

TEST_F(FamiliarTasks, AnIncludedModelKeepsItsOwnHeightUnlessAPoseIsGiven) {
    scratch.write("lib/lamp/model.config",
                  "<model><name>lamp</name><sdf version='1.6'>model.sdf</sdf></model>");
    scratch.write("lib/lamp/model.sdf",
                  "<sdf version='1.6'>" + prop("lamp", "0 0 0.05 0 0 0", boxOf("0.1 0.1 0.1")) + "</sdf>");
    scratch.write("w.sdf", worldOf(""));
    run({"add", "w.sdf", "--path", "lib", "--prop", "lamp"});
    run({"add", "w.sdf", "--path", "lib", "--prop", "lamp", "--pose", "1 0 0 0 0 0"});
    const Placement placement =
        place(openToRender(scratch / "w.sdf", {.searchPaths = {scratch / "lib"}}).world());
    EXPECT_EQ(placement.worldFromModel.at(0).translation(), Vec3(0, 0, 0.05));
    EXPECT_EQ(placement.worldFromModel.at(1).translation(), Vec3(1, 0, 0));
}

TEST_F(FamiliarTasks, ANewMulticameraIsAStereoPairAndTakesAThirdEye) {
    run({"new", "--empty", "model"});
    run({"add", "model.sdf", "--link", "base", "--type", "multicamera", "--name", "pair", "--target",
         "classic-ros1"});
    EXPECT_THAT(scratch.read("model.sdf"), HasSubstr("<hackBaseline>0.07</hackBaseline>"));
    const auto topics = recordedTopics({"model.sdf", "--sensor", "pair"});
    const auto p = [&](const std::string& eye) { return topics.at("/pair/" + eye + "/camera_info").at("p"); };
    EXPECT_EQ(p("left")[3], 0);
    EXPECT_NEAR(p("right")[3].get<double>() / p("right")[0].get<double>(), -0.07, 1e-9);
    scratch.write("eye.xml", "<camera name='top'><pose>0 0 0.1 0 0 0</pose></camera>");
    run({"add", "model.sdf", "--sensor", "pair", "--fragment", "eye.xml"});
    EXPECT_EQ(openToRender(scratch / "model.sdf").world().sensors.back().repeats, 3);
}

TEST_F(FamiliarTasks, AnExcerptOfASensorChangesTheChosenOneAndAProjectorGoesOnALink) {
    scratch.write("w.sdf", worldOf(rig(sensorXml("s", "boundingbox_camera"))));
    scratch.write("save.xml", "<sensor name='other' type='boundingbox'>\n...\n<camera>\n...\n<save "
                              "enabled='true'><path>data</path></save>\n</camera>\n</sensor>");
    run({"add", "w.sdf", "--sensor", "s", "--fragment", "save.xml"});
    scratch.write("beam.xml", "<projector name='beam'><fov>0.5</fov></projector>");
    run({"add", "w.sdf", "--sensor", "s", "--fragment", "beam.xml"});
    scratch.write("lidar.xml", "<sensor name='scan' type='gpu_lidar'>\n...\n<lidar/></sensor>");
    run({"add", "w.sdf", "--sensor", "s", "--fragment", "lidar.xml"});
    const Document document = openToRender(scratch / "w.sdf");
    ASSERT_EQ(document.world().sensors.size(), 2U) << "one of another kind is added";
    EXPECT_EQ(document.world().sensors[1].name, "scan");
    EXPECT_EQ(document.world().projectors.at(0).fov, 0.5);
    run({"record", "w.sdf", "--frames", "1"});
    EXPECT_TRUE(isFolder(scratch / "data/boxes"));
}

TEST_F(FamiliarTasks, AUwsimDeviceAndItsInterfaceArePasted) {
    run({"new", "--samples"});
    const std::string scene = "samples/underwater/harbour.xml";
    scratch.write("device.xml",
                  "<imu><name>spare</name><relativeTo>hull</relativeTo></imu>\n"
                  "<ImuToROSImu><name>spare</name><topic>auv/spare</topic><rate>20</rate></ImuToROSImu>");
    EXPECT_THAT(refusal(1, {"add", scene, "--fragment", "device.xml"}), HasSubstr("onto a vehicle"));
    run({"add", scene, "--link", "hull", "--fragment", "device.xml"});
    EXPECT_TRUE(recordedTopics({scene, "--sensor", "spare"}).contains("/auv/spare"));
}

TEST_F(FamiliarTasks, AD415FindsEveryMarkerOfTheChessboardAndSaysWhatElseItSees) {
    run({"new", "--samples"});
    const std::string world = "samples/chess/world.sdf";
    run({"add", world, "--replace", "camera1", "--preset", "realsense-d415", "--name", "d415"});
    std::vector<int> ids;
    for (const auto found = json({"detect", world, "--sensor", "d415_color"});
         const auto& marker : found["detections"])
        ids.push_back(marker["id"]);
    EXPECT_THAT(ids, testing::ElementsAre(100, 101, 102, 103, 201, 301));
    EXPECT_THAT(runRigsight(scratch, {"detect", "samples/markers/world.sdf", "--id", "7"}).err,
                HasSubstr("but it sees 201, 582"));
}

TEST_F(FamiliarTasks, CopiesOfTheSamplesAreWholeAndNeverReplaced) {
    run({"new", "--samples", "--out", "mine"});
    for (const Sample& sample : bundledSamples())
        for (const Document copy = openToRender(scratch / "mine" / sample.file);
             const Diagnostic& problem : copy.snapshot().problems)
            EXPECT_NE(problem.code, "resource-not-found") << problem.text();
    scratch.write("mine/arm/arm.urdf.xacro", "changed");
    fs::remove(scratch / "mine/rover/model.sdf");
    EXPECT_THAT(run({"new", "--samples", "--out", "mine"}), HasSubstr("Wrote 1 file "));
    EXPECT_EQ(scratch.read("mine/arm/arm.urdf.xacro"), "changed");
}

} // namespace
} // namespace rigsight
