#include "core/datasets/recording/dry_run.h"
#include "core/datasets/recording/manifest.h"
#include "core/datasets/recording/plan.h"
#include "core/datasets/recording/recorder.h"
#include "core/edits/project/project_edits.h"
#include "core/ros/bags/bag.h"
#include "tests/support/datasets.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Recording : public testing::Test {
protected:
    std::vector<double> timesOf(const std::string& sensor) const {
        std::vector<double> times;
        for (const Json& line : jsonLinesIn(scratch, "out/native/" + sensor + "/frames.jsonl"))
            times.push_back(line["time"]);
        return times;
    }
    RecordingState recordUntil(const Document& own, uint64_t frames, bool resume,
                               const std::vector<ConfigChange>& changes = {}) {
        return record(
            RecordingPlan(own, changes, problems), {scratch / "out", resume},
            [&](const RecordingState& state) { return state.done < frames; }, problems);
    }

    Scratch scratch;
    Diagnostics problems;
    const std::string cube = prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), "", 4);
    const std::string pair = rig(sensorXml("fast", "camera", "", "<update_rate>10</update_rate>") +
                                 sensorXml("slow", "camera", "", "<update_rate>4</update_rate>"));
};

TEST_F(Recording, FramesAreOfEachCameraAtItsOwnRate) {
    problems = recordInto(scratch,
                          openWithProject(scratch, cube + pair, "record: {formats: native, frames: 3}"), {});
    EXPECT_THAT(timesOf("fast"), ElementsAre(0, 0.1, 0.2));
    EXPECT_THAT(timesOf("slow"), ElementsAre(0, 0.25, 0.5));
    EXPECT_THAT(textsOf(problems), ElementsAre(HasSubstr("[rates-differ]")));
}

TEST_F(Recording, SecondsAreTheSameForAllAndATriggeredCameraFiresOnlyThen) {
    const Document document = openWithProject(
        scratch,
        cube + rig(sensorXml("slow", "camera", "", "<update_rate>4</update_rate>") +
                   sensorXml("shy", "camera", "<triggered>true</triggered>")),
        "record: {formats: native, frames: 3}\nmotion: [{sensor: shy, triggers: [0.1, 0.123, 0.9, 4]}]");
    recordInto(scratch, document, {{"record/seconds", "1"}});
    EXPECT_THAT(timesOf("slow"), ElementsAre(0, 0.25, 0.5, 0.75));
    EXPECT_THAT(timesOf("shy"), ElementsAre(0.1, 0.123, 0.9));
}

TEST_F(Recording, AMulticameraGivesEachOfItsCameras) {
    const std::string eye = "<horizontal_fov>0.927295218</horizontal_fov><image><width>100</"
                            "width><height>80</height></image></camera>";
    recordInto(
        scratch,
        openWithProject(scratch,
                        cube + rig("<sensor name='m' type='multicamera'><camera name='left'>" + eye +
                                   "<camera name='right'><pose>0 -0.2 0 0 0 0</pose>" + eye + "</sensor>"),
                        "record: {formats: [native, kitti, mcap, bop], frames: 1}"),
        {});
    EXPECT_EQ(jsonLinesIn(scratch, "out/native/m_left/frames.jsonl").at(0)["objects"][0]["box"],
              Json({25, 15, 75, 65}));
    EXPECT_EQ(jsonLinesIn(scratch, "out/native/m_right/frames.jsonl").at(0)["objects"][0]["box"],
              Json({15, 15, 65, 65}));
    EXPECT_TRUE(isFile(scratch / "out/kitti/training/image_3/000000.png"));
    EXPECT_THAT(scratch.read("out/mcap/metadata.yaml"), HasSubstr("/m/right/camera_info"));
    EXPECT_EQ(jsonIn(scratch, "out/bop/train/000001/scene_gt.json")["0"][0]["cam_t_m2c"],
              Json({-200, 0, 2500}));
}

TEST_F(Recording, OneFromBeforeEncodingsWereStatedGoesOnOrIsRecordedAgain) {
    for (const std::string format : {"coco", "bop"}) {
        const Document document =
            openWithProject(scratch, cube + pair, "record: {frames: 3, formats: " + format + "}");
        recordInto(scratch, document, {}, format);
        fs::remove_all(scratch / "out");
        recordUntil(document, 2, false);
        Json manifest = jsonIn(scratch, "out/manifest.json");
        manifest.erase("encodings");
        manifest.erase("missing");
        manifest["settings"]["record"].erase("missing");
        scratch.write("out/manifest.json", manifest.dump());
        problems = {};
        recordUntil(document, 3, true);
        EXPECT_EQ(contentsOf(scratch / "out"), contentsOf(scratch / format));
        EXPECT_EQ(std::ranges::count(problems, "recording-restarted", &Diagnostic::code),
                  format == "bop" ? 1 : 0);
    }
}

TEST_F(Recording, AManifestWithAnyDamagedKeyIsComparedOrRefused) {
    recordUntil(openWithProject(scratch, cube + pair, "record: {frames: 3}"), 1, false);
    const Json whole = jsonIn(scratch, "out/manifest.json");
    const Manifest intact(scratch / "out/manifest.json");
    std::set<std::string> refused;
    for (const auto& entry : whole.items())
        for (const Json& damage : {Json(), Json(7), Json::array({7})}) {
            Json damaged = whole;
            damaged.merge_patch({{entry.key(), damage}}); // null removes the key
            try {
                const Manifest read(scratch.write("damaged.json", damaged.dump()));
                EXPECT_EQ(read.differenceFrom(intact).empty(), intact.differenceFrom(read).empty())
                    << entry.key();
            } catch (const Failure&) {
                refused.insert(entry.key());
            }
        }
    EXPECT_THAT(refused, testing::IsSupersetOf({"inputs", "settings", "formats"}));
}

TEST_F(Recording, AStoppedOneIsWholeAndGoesOnOnlyFromTheSameInputs) {
    scratch.write("m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 0 0 1\nv 0 1 0\nf 1 2 3\n");
    scratch.write("m.mtl", "newmtl a\nKd 1 0 0\n");
    const auto open = [&](const std::string& more = "") {
        return openWithProject(scratch,
                               cube + more + prop("m", "1 0 0 0 0 0", "<mesh><uri>m.obj</uri></mesh>") +
                                   rig(sensorXml("c", "camera")),
                               "record: {frames: 4}");
    };
    EXPECT_EQ(recordUntil(open(), 2, false).done, 2);
    EXPECT_EQ(jsonIn(scratch, "out/coco/annotations.json")["images"].size(), 2);
    EXPECT_EQ(jsonIn(scratch, "out/manifest.json")["complete"], false);
    const auto stopped = contentsOf(scratch / "out");

    EXPECT_EQ(failureOf([&] { recordUntil(open(), 9, false); }).code, "folder-not-empty");
    EXPECT_THAT(failureOf([&] { recordUntil(open(), 9, true, {{"record/seed", "5"}}); }).message,
                HasSubstr("record/seed was 0 and is now 5"));
    EXPECT_THAT(failureOf([&] { recordUntil(open("<!-- -->"), 9, true); }).message,
                HasSubstr("'w.sdf' has changed"));
    scratch.write("m.mtl", "newmtl a\nKd 0 1 0\n");
    EXPECT_THAT(failureOf([&] { recordUntil(open(), 9, true); }).message, HasSubstr("materials has changed"));
    EXPECT_EQ(contentsOf(scratch / "out"), stopped);

    scratch.write("m.mtl", "newmtl a\nKd 1 0 0\n");
    fs::remove(scratch / "out/coco/images/c_000001.png");
    EXPECT_EQ(recordUntil(open(), 9, true).done, 4);
    recordInto(scratch, open(), {}, "unbroken");
    EXPECT_EQ(contentsOf(scratch / "out"), contentsOf(scratch / "unbroken"));
}

TEST_F(Recording, ADrivePluginGivesOdometryFromWhereTheRobotStarts) {
    const std::string robot = "<model name='bot'><link name='base'>" +
                              sensorXml("c", "camera", "", "<update_rate>2</update_rate>") +
                              "</link><plugin name='gz::sim::systems::DiffDrive' "
                              "filename='gz-sim-diff-drive-system'><odom_topic>odom</"
                              "odom_topic><frame_id>odom</frame_id></plugin></model>";
    recordInto(scratch,
               openWithProject(scratch, cube + robot,
                               "record: {formats: mcap, frames: 3}\nmotion: [{model: bot, waypoints: [[5, 5, "
                               "0], [5, 9, 0]], speed: 2}]"),
               {});
    const Bag bag({scratch / "out/mcap/mcap_0.mcap"}, problems);
    const auto odom = std::ranges::find(bag.channels(), "/odom", &BagIndex::Channel::topic);
    ASSERT_NE(odom, bag.channels().end());
    const Json last = bag.read(*odom, 2);
    EXPECT_EQ(last["header"]["frame_id"], "odom");
    EXPECT_NEAR(last["pose"]["pose"]["position"]["x"], 2, 1e-6);
    EXPECT_NEAR(last["twist"]["twist"]["linear"]["x"], 2, 1e-6);
}

TEST_F(Recording, TheEstimateIsNearTheRealSize) {
    const Document document = openWithProject(
        scratch,
        cube + rig(sensorXml("c", "camera", "<noise><type>gaussian</type><stddev>0.05</stddev></noise>")),
        "record: {formats: [coco, rosbag], frames: 40}");
    const DryRun dryRunResult = runDryRun(RecordingPlan(document, {}, problems), 12, INFINITY, problems);
    recordInto(scratch, document, {});
    double bytes = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(scratch / "out"))
        bytes += entry.is_directory() ? 0 : static_cast<double>(entry.file_size());
    EXPECT_NEAR(dryRunResult.bytes / bytes, 1, 0.1);
    EXPECT_EQ(dryRunResult.sheet->width(), 4 * 364 - 4);
}

TEST_F(Recording, SettingsAreSplicedIntoTheProject) {
    Document document = openWithProject(
        scratch, cube + pair,
        "record:\n  frames: 3 # few\n  seed: 1\nrandomise:\n  lights:\n  empty: 0.1\n  lens: {zoom: 2}\n");
    document.apply(changeDatasetConfig(document, {{"record/seed", "2"},
                                                  {"randomise/lights/elevation", "[10deg, 20deg]"},
                                                  {"randomise/lens/zoom", std::nullopt},
                                                  {"randomise/empty", "false"},
                                                  {"randomise/scatter/count", "4"}}));
    EXPECT_EQ(document.sources().file(0).text(),
              "version: 1\nmodel: w.sdf\nrecord:\n  frames: 3 # few\n  seed: 2\nrandomise:\n  lights:\n    "
              "elevation: [10deg, 20deg]\n"
              "  lens: true\n  scatter:\n    count: 4\n");
    document.apply(changeDatasetConfig(document, {{"record/seconds", "2"}}));
    EXPECT_FALSE(document.world().datasetConfig->has("record/frames"));
}

} // namespace
} // namespace rigsight
