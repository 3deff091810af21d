#include "core/base/installation.h"
#include "core/base/text.h"
#include "tests/support/program.h"

#include <nlohmann/json.hpp>

namespace rigsight {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

const std::string robot = R"(<robot name="r">
  <link name="base"/>
  <gazebo reference="base">
    <sensor name="cam" type="camera">
      <update_rate>30.0</update_rate>
      <camera><image><width>64</width><height>48</height></image></camera>
    </sensor>
    <sensor name="rfid" type="rfid"/>
  </gazebo>
</robot>
)";

class Verbs : public testing::Test {
protected:
    Verbs() { scratch.write("my robot.urdf", robot); }
    Outcome run(const std::vector<std::string>& arguments) const { return runRigsight(scratch, arguments); }

    Scratch scratch;
};

TEST_F(Verbs, HaveHelpAndAVersion) {
    EXPECT_EQ(run({"--version"}).out, "rigsight " + std::string(programVersion()) + "\n");
    const std::string overview = run({"--help"}).out;
    for (const std::string verb : {"info", "expand", "set", "render", "export", "record", "bench"}) {
        EXPECT_THAT(overview, HasSubstr("\n  " + verb + " "));
        const Outcome help = run({verb, "--help"});
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.out,
                    AllOf(HasSubstr("Example: rigsight " + verb), HasSubstr("--path"), HasSubstr("--world")));
    }
}

TEST_F(Verbs, BadUsageExitsWithTwo) {
    const std::string file = "my robot.urdf";
    for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
             {"rendr", file},
             {"render", file},
             {"info"},
             {"info", file, "--nonsense"},
             {"set", file, "--sensor", "cam"},
             {"set", file, "--sensor", "cam", "width"},
             {"record", file, "--out", "d", "--frames", "-1"},
             {"record", file, "--out", "d", "--frames", "1", "--format", "coco,cocoa"},
             {"export", file, "--target", "mars"}}) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2) << join(arguments, " ");
        EXPECT_THAT(outcome.err, StartsWith("rigsight"));
    }
}

TEST_F(Verbs, UnreadableFilesExitWithOne) {
    scratch.write("empty.sdf", "");
    scratch.write("torn.sdf", "<sdf>\n<model name='m'>\n</sdf>");
    scratch.write("page.sdf", "\n<html/>");
    for (const auto& [file, start] : {std::pair{"absent.sdf", "absent.sdf: error: cannot read"},
                                      {"empty.sdf", "empty.sdf:1: error: the file is empty"},
                                      {"torn.sdf", "torn.sdf:3: error: </sdf>"},
                                      {"page.sdf", "page.sdf:2: error: the root element"}}) {
        const Outcome outcome = run({"render", file, "--out", "out"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, StartsWith(start));
    }
    EXPECT_FALSE(fs::exists(scratch / "out"));
    EXPECT_THAT(run({"my robot.urdf"}).err, HasSubstr("[no-display]"));
}

TEST_F(Verbs, InfoCountsWithoutTheStage) {
    const json info = json::parse(run({"info", "--path", ".", "my robot.urdf", "--json"}).out);
    EXPECT_EQ(info["links"], 1);
    EXPECT_EQ(info["sensors"], json::parse(R"([
      {"name": "cam", "type": "camera", "link": "base", "model": "r", "width": 64, "height": 48, "hfov": 1.047, "update_rate": 30},
      {"name": "rfid", "type": "rfid", "link": "base", "model": "r", "width": null, "height": null, "hfov": null, "update_rate": 0}])"));
    EXPECT_EQ(info["problems"][0]["line"], 8);
}

TEST_F(Verbs, SetEditsInPlaceUnlessItIsADryRun) {
    const Outcome dry = run({"set", "my robot.urdf", "--sensor", "cam", "update_rate=15", "--dry-run"});
    EXPECT_THAT(
        dry.out,
        HasSubstr("\n-      <update_rate>30.0</update_rate>\n+      <update_rate>15</update_rate>\n"));
    EXPECT_EQ(
        run({"set", "my robot.urdf", "--sensor", "cam", "update_rate=15", "camera/image/width=-4"}).status,
        1);
    EXPECT_EQ(scratch.read("my robot.urdf"), robot);
    EXPECT_EQ(run({"set", "my robot.urdf", "--sensor", "r::base::cam", "--unset", "update_rate",
                   "camera/image/width=848"})
                  .status,
              0);
    EXPECT_EQ(scratch.read("my robot.urdf"),
              replaceAll(replaceAll(robot, ">64<", ">848<"), "      <update_rate>30.0</update_rate>\n", ""));
}

TEST_F(Verbs, RenderWritesEverySensorOfTheSample) {
    const Outcome outcome = run({"render", bundledModels() / "rover/model.sdf", "--out", "out"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    for (const std::string file : {"camera_rgb.png", "camera_camera_info.json", "depth_depth.tiff",
                                   "depth_points.pcd", "thermal_thermal.png", "segmentation_labels.png",
                                   "segmentation_colored.png", "boxes_boxes.csv", "boxes_overlay.png"})
        EXPECT_TRUE(isFile(scratch / ("out/" + file))) << file;
}

TEST_F(Verbs, ANonsenseValueFailsButStillRendersAndNeverRecords) {
    scratch.write("bad.urdf", replaceAll(robot, ">48<", ">tall<"));
    const Outcome outcome = run({"render", "bad.urdf", "--out", "out"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, StartsWith("bad.urdf:6: error: camera/image/height is 'tall'"));
    EXPECT_TRUE(isFile(scratch / "out/cam_rgb.png"));
    EXPECT_EQ(run({"info", "bad.urdf"}).status, 0);
    EXPECT_EQ(run({"record", "bad.urdf", "--out", "data", "--frames", "1"}).status, 1);
    EXPECT_FALSE(fs::exists(scratch / "data"));
}

TEST_F(Verbs, ExportOverwritesOnlyWhenForced) {
    EXPECT_EQ(run({"export", "my robot.urdf", "--format", "urdf", "--out", "out"}).out,
              "out/cam.urdf\nout/rfid.urdf\nout/bridge.yaml\nout/world_systems.sdf\nout/"
              "bridge.launch.py\nout/robot_description.xml\nout/"
              "cam_ros.yaml\nout/sensors.rviz\n");
    std::vector<std::string> classic{"export", "my robot.urdf", "--format", "urdf",
                                     "--out",  "out",           "--target", "classic-ros1"};
    EXPECT_THAT(run(classic).err, HasSubstr("[file-exists]"));
    EXPECT_THAT(scratch.read("out/cam.urdf"), HasSubstr("gz_frame_id"));
    classic.emplace_back("--force");
    EXPECT_EQ(run(classic).status, 0);
    EXPECT_THAT(scratch.read("out/cam.urdf"), HasSubstr("libgazebo_ros_camera.so"));
}

TEST_F(Verbs, CheckFixesIgnoresAndMigrates) {
    const Outcome found = run({"check", "my robot.urdf", "--json"});
    EXPECT_EQ(found.status, 1);
    const json first = json::parse(found.out)["problems"][0];
    EXPECT_EQ(first["code"], "massless-sensor-link");
    EXPECT_EQ(first["line"], 2);
    EXPECT_TRUE(first["fix"].is_string());
    EXPECT_EQ(run({"check", "my robot.urdf", "--ignore", "massless-sensor-link"}).status, 0);
    EXPECT_EQ(run({"check", "my robot.urdf", "--ignore", "massless-sensor-link", "--strict"}).status, 1);
    EXPECT_THAT(run({"check", "my robot.urdf", "--fix", "--dry-run"}).out, HasSubstr("<inertial>"));
    EXPECT_THAT(run({"migrate", "my robot.urdf", "--target", "classic-ros2", "--dry-run"}).out,
                HasSubstr("libgazebo_ros_camera.so"));
    EXPECT_EQ(scratch.read("my robot.urdf"), robot);
    EXPECT_EQ(run({"check", "my robot.urdf", "--fix", "--strict"}).status, 0);
    EXPECT_EQ(run({"check", "my robot.urdf", "--strict"}).status, 0);
    EXPECT_EQ(json::parse(run({"check", "absent.urdf", "--json"}).out)["problems"][0]["severity"], "error");
}

TEST_F(Verbs, RecordAndBenchRun) {
    EXPECT_EQ(run({"record", "my robot.urdf", "--out", "data", "--frames", "2", "--format", "coco"}).status,
              0);
    EXPECT_EQ(json::parse(scratch.read("data/coco/annotations.json"))["images"].size(), 2);
    const json bench =
        json::parse(run({"bench", "my robot.urdf", "--frames", "2", "--annotations", "--json"}).out);
    for (const char* figure : {"fps", "first_frame_s", "peak_rss_mb"})
        EXPECT_GT(bench.at(figure), 0) << figure;
}

} // namespace
} // namespace rigsight
