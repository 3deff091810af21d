// The calls that edit, export and record a model.

#include "core/api/api.h"
#include "core/datasets/recording/slurm.h"
#include "core/edits/sensors/sensor_edits.h"
#include "tests/support/datasets.h"

namespace rigsight {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Edit narrowLeft(const Document& document, EditConsent consent) {
    return editSensor(document, document.world().sensorNamed("left", "").id, {{"camera/image/width", "64"}},
                      consent);
}

double widthOfLeft(const Document& document) {
    return std::get<double>(document.world().sensorNamed("left", "").settings.at("camera/image/width"));
}

EditRefused refusalToNarrow(Document& document) {
    try {
        editModel(document, narrowLeft);
    } catch (const EditRefused& refused) {
        return refused;
    }
    throw std::logic_error("the edit was not refused");
}

std::string urdfWith(const std::string& sensors) {
    return "<robot name='r' xmlns:xacro='http://www.ros.org/wiki/xacro'><link name='base'/><gazebo "
           "reference='base'>" +
           sensors + "</gazebo></robot>";
}

TEST(EditCall, IsOneUnsavedUndoStepAndReturnsItsRemarks) {
    const Scratch scratch;
    Document document = openText(
        scratch, worldOf(rig(sensorXml("left", "camera")) + "<include><uri>model://absent</uri></include>"));
    const Diagnostics notes = editModel(document, [](const Document& now, EditConsent consent) {
        Edit edit = narrowLeft(now, consent);
        edit.remarks = {"a remark"};
        return edit;
    });
    EXPECT_THAT(textsOf(notes), ElementsAre(HasSubstr("absent"), "test.sdf: note: a remark [edit-remark]"));
    EXPECT_EQ(widthOfLeft(document), 64);
    EXPECT_THAT(scratch.read("test.sdf"), HasSubstr("<width>100<"));
    document.undo();
    EXPECT_EQ(widthOfLeft(document), 100);
}

TEST(EditCall, ARefusalListsThePermissionsThatWouldAllowIt) {
    const Scratch scratch;
    Document document =
        openText(scratch,
                 urdfWith("<xacro:macro name='eye' params='name'>" + sensorXml("${name}", "camera") +
                          "</xacro:macro><xacro:eye name='left'/><xacro:eye name='right'/>"),
                 "r.xacro");
    const EditRefused refused = refusalToNarrow(document);
    EXPECT_EQ(refused.diagnostic().code, "edit-shared");
    EXPECT_THAT(refused.choices, Contains(testing::Pointee(testing::Field(&EditChoice::flag, "--shared"))));
    EXPECT_FALSE(refused.needsCopyOfOpenedFile);
    EXPECT_FALSE(document.isModified());
    editModel(document, narrowLeft, {.shared = true});
    EXPECT_EQ(widthOfLeft(document), 64);
}

TEST(EditCall, AnInstalledFileIsEditedOnlyAsACopy) {
    const Scratch scratch;
    const Variable prefix("AMENT_PREFIX_PATH", scratch.folder());
    Document document = openText(scratch, urdfWith(sensorXml("left", "camera")), "share/r.urdf");
    EXPECT_TRUE(refusalToNarrow(document).needsCopyOfOpenedFile);
    const EditMaker failing = [](const Document&, EditConsent) -> Edit {
        throw Failure({}, "value-invalid", "");
    };
    EXPECT_EQ(failureOf([&] { editModel(document, failing, {.useCopy = true}, scratch.folder()); }).code,
              "value-invalid");
    EXPECT_EQ(document.file(), scratch / "share/r.urdf");
    editModel(document, narrowLeft, {.useCopy = true}, scratch.folder());
    document.save();
    EXPECT_THAT(scratch.read("r.urdf"), HasSubstr("<width>64<"));
    EXPECT_THAT(scratch.read("share/r.urdf"), HasSubstr("<width>100<"));
}

TEST(ExportCall, DefaultsToTheFilesOwnFormatAndTarget) {
    const Scratch scratch;
    const Document urdf = openText(
        scratch,
        urdfWith(sensorXml(
            "left", "camera", "",
            "<plugin name='p' filename='libgazebo_ros_camera.so'><cameraName>c</cameraName></plugin>")),
        "r.urdf");
    const auto firstFileOf = [](const Document& document, const ExportOptions& options) {
        return exportModel(document, options).files.at(0).path;
    };
    EXPECT_EQ(firstFileOf(urdf, {}), "left.urdf");
    EXPECT_EQ(firstFileOf(urdf, {.whole = true}), "robot.urdf");
    EXPECT_EQ(firstFileOf(urdf, {.format = "SDF", .whole = true}), "model.sdf");
    EXPECT_THAT(exportModel(urdf, {}).text, HasSubstr("libgazebo_ros_camera.so"));
    EXPECT_THAT(exportModel(urdf, {findTarget("harmonic")}).text, Not(HasSubstr("libgazebo_ros_camera.so")));

    const Document world =
        openText(scratch, worldOf(rig(sensorXml("left", "camera") + sensorXml("right", "camera")) +
                                  "<include><uri>model://absent</uri></include>"));
    EXPECT_EQ(firstFileOf(world, {.sensors = {"right"}}), "right.sdf");
    EXPECT_EQ(exportModel(world, {}).notes[0], world.snapshot().problems[0]);
    scratch.write("w.sdf", worldOf(wallAt(2)));
    const Document placed(
        scratch / "r.urdf",
        {.surroundings = ReadOptions::Surroundings::WorldFile, .worldFile = scratch / "w.sdf"}, nullptr);
    EXPECT_EQ(firstFileOf(placed, {.whole = true}), "world.sdf");
}

TEST(ExportCall, AWholeModelIsSdfOrUrdfWithNothingLeftOut) {
    const Scratch scratch;
    const Document document = openText(scratch, worldOf(rig(sensorXml("left", "camera"))));
    for (const ExportOptions& options : std::vector<ExportOptions>{{.format = "xacro", .whole = true},
                                                                   {.format = "uwsim", .whole = true},
                                                                   {.whole = true, .sensors = {"left"}},
                                                                   {.whole = true, .plugins = {"p"}}})
        EXPECT_EQ(failureOf([&] { exportModel(document, options); }).code, "whole-invalid");
    EXPECT_THAT(failureOf([&] { exportModel(document, {.format = "mjcf"}); }).message,
                HasSubstr("'mjcf' is not an export format"));
}

class RecordCall : public testing::Test {
protected:
    /// The world has the cameras `a` and `b`. If `saves`, `b` has a `<save>` path.
    PreparedRecording prepare(const RecordRequest& request, bool saves = false,
                              const std::string& project = "") {
        const std::string save =
            fmt::format("<save enabled='true'><path>{}</path></save>", (scratch / "saved").string());
        return prepareRecording(openWithProject(scratch,
                                                wallAt(2) + rig(sensorXml("a", "camera") +
                                                                sensorXml("b", "camera", saves ? save : "")),
                                                project),
                                request, notes);
    }

    static std::vector<std::string> formatsOf(const PreparedRecording& recording) {
        return recording.plan->datasetConfig().value("record/formats").words;
    }

    Scratch scratch;
    Diagnostics notes;
    const std::vector<ConfigChange> threeFrames{{"record/frames", "3"}};
};

TEST_F(RecordCall, NeedsAFolderAndALength) {
    EXPECT_EQ(failureOf([&] { prepare({.changes = threeFrames}); }).code, "folder-missing");
    EXPECT_EQ(failureOf([&] { prepare({.changes = threeFrames, .sensors = {"a"}}, true); }).code,
              "folder-missing");
    EXPECT_EQ(failureOf([&] { prepare({{scratch / "out"}}); }).code, "length-missing");
    EXPECT_EQ(prepare({.changes = threeFrames, .isDryRun = true}).plan->frames(), 3U);
    scratch.write("full/file", "");
    EXPECT_EQ(failureOf([&] {
                  prepare({.output = {scratch / "full"}, .changes = threeFrames, .isDryRun = true});
              }).where.file,
              scratch / "full");
}

TEST_F(RecordCall, ASavePathGivesTheFolderAndGazebosFormat) {
    const PreparedRecording recording = prepare({.changes = threeFrames}, true);
    EXPECT_EQ(recording.output.folder, scratch / "saved");
    EXPECT_THAT(formatsOf(recording), ElementsAre("gazebo"));
    EXPECT_THAT(formatsOf(prepare({.changes = threeFrames}, true, "record: {formats: yolo}")),
                ElementsAre("yolo"));
    EXPECT_THAT(formatsOf(prepare({{scratch / "out"}, threeFrames}, true)), ElementsAre("coco"));
    EXPECT_FALSE(isFolder(scratch / "saved"));
    recordModel(recording, [](const RecordingState&) { return true; }, notes);
    EXPECT_TRUE(std::ranges::any_of(fs::directory_iterator(scratch / "saved"),
                                    [](const fs::directory_entry& entry) { return entry.is_symlink(); }));
}

TEST_F(RecordCall, TheTargetAndSensorsBecomeSettings) {
    const PreparedRecording recording =
        prepare({{scratch / "out"}, threeFrames, {"b"}, findTarget("fortress")});
    EXPECT_THAT(recording.changes, ElementsAre(threeFrames[0], ConfigChange("record/ros", "humble"),
                                               ConfigChange("record/sensors", "[b]")));
    EXPECT_THAT(prepare({{scratch / "out"}, threeFrames, {}, findTarget("harmonic")}).changes,
                Contains(ConfigChange("record/ros", "jazzy")));
}

TEST_F(RecordCall, ResumingKeepsTheEarlierSettings) {
    const auto nothingToResume = Contains(HasSubstr("out: note: there is nothing to resume"));
    prepare({{scratch / "out", true, Shard{0, 2}}, threeFrames});
    EXPECT_THAT(textsOf(notes), Not(nothingToResume)) << "a shard is always started with resume";
    const PreparedRecording first =
        prepare({{scratch / "out", true}, {threeFrames[0], {"record/formats", "yolo"}}});
    EXPECT_THAT(textsOf(notes), nothingToResume);
    EXPECT_EQ(recordModel(first, [](const RecordingState& state) { return state.done < 1; }, notes).done, 1U);

    const PreparedRecording second = prepare({{scratch / "out", true}});
    EXPECT_THAT(formatsOf(second), ElementsAre("yolo"));
    EXPECT_EQ(recordModel(second, [](const RecordingState&) { return true; }, notes).done, 3U);
    EXPECT_EQ(prepare({{scratch / "out", true}, {{"record/frames", "5"}}}).plan->frames(), 5U);

    const RecordRequest onSlurm{.output = {scratch / "cluster", true}, .isForSlurm = true};
    createFolder(slurmPlanOf(scratch / "cluster").parent_path());
    writeFile(slurmPlanOf(scratch / "cluster"), scratch.read("out/manifest.json"));
    EXPECT_EQ(prepare(onSlurm).plan->frames(), 3U);
}

} // namespace
} // namespace rigsight
