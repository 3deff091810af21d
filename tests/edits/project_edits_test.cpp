// Edits of a project file: its options, dataset settings, class names, keyframes and references to entities.
#include "core/edits/project/motion_edits.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/scene/part_edits.h"
#include "core/model/kinematics/placement.h"
#include "tests/edits/edited_text.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ProjectFileEdits : public EditedTextTest {
protected:
    void openWith(const std::string& settings) {
        scratch.write("w.sdf", worldOf(rig(sensorXml("eye", "camera")) +
                                       prop("crate", "2 0 0 0 0 0", boxOf("1 1 1"), "", 1)));
        open(head + settings, "w.rigsight.yaml");
    }

    const std::string head = "version: 1\nmodel: w.sdf\n";
};

TEST_F(ProjectFileEdits, TheFirstEditCreatesAProjectUnderAFreeName) {
    scratch.write("test.rigsight.yaml", "someone else's");
    EXPECT_THAT(apply(nameClass(document, 3, "cone")), HasSubstr("test_2.rigsight.yaml"));
    EXPECT_EQ(document.entryFile(), scratch / "test_2.rigsight.yaml");
    EXPECT_EQ(world().classNames.at(3), "cone");
    document.undo();
    EXPECT_EQ(document.entryFile(), scratch / "test.sdf");
}

TEST_F(ProjectFileEdits, RemovingTheLastClassNameRemovesTheSection) {
    openWith("");
    EXPECT_TRUE(nameClass(document, 1, "").splices.empty());
    apply(nameClass(document, 1, "box"));
    apply(nameClass(document, 2, "no: yes"));
    apply(nameClass(document, 1, ""));
    EXPECT_THAT(world().classNames, ElementsAre(testing::Pair(2, "no: yes")));
    apply(nameClass(document, 2, ""));
    EXPECT_EQ(projectText(), head);
}

TEST_F(ProjectFileEdits, DatasetSettingsCreateAndRemoveTheirMaps) {
    openWith("");
    const Edit first = changeDatasetConfig(document, {{"record/frames", "7"}});
    EXPECT_EQ(first.label, "Set up recording");
    apply(first);
    EXPECT_EQ(projectText(), head + "record:\n  frames: 7\n");
    EXPECT_TRUE(changeDatasetConfig(document, {{"record/frames", "7"}}).splices.empty());
    apply(changeDatasetConfig(document, {{"record/seed", "4"}}));
    apply(changeDatasetConfig(document, {{"record/frames", std::nullopt}}));
    EXPECT_EQ(projectText(), head + "record:\n  seed: 4\n");
    apply(changeDatasetConfig(document, {{"record/seed", std::nullopt}}));
    EXPECT_EQ(projectText(), head);
}

TEST_F(ProjectFileEdits, ARandomiserStaysOnWhenItsLastKeyGoes) {
    openWith("");
    apply(changeDatasetConfig(document, {{"randomise/distractors/count", "[1, 2]"}}));
    EXPECT_EQ(datasetConfigOf(document).range("randomise/distractors/count"), std::pair(1.0, 2.0));
    apply(changeDatasetConfig(document, {{"randomise/distractors/count", std::nullopt}}));
    EXPECT_EQ(projectText(), head + "randomise:\n  distractors: true\n");
}

TEST_F(ProjectFileEdits, KeptOptionsApplyWhenTheProjectIsOpenedWithoutAny) {
    openRobot("<xacro:arg name='n' default='a'/>" + limb("$(arg n)", "fixed", "0 0 1"));
    apply(nameClass(document, 1, "box"));
    createFolder(scratch / "models");
    document.reread({.searchPaths = {scratch / "models"},
                     .arguments = {{"n", "b"}},
                     .surroundings = ReadOptions::Surroundings::Nothing,
                     .rememberedFolders = {{"unused", scratch / "models"}}});
    apply(keepOptionsInProject(document));
    document.save();
    const Document reopened(scratch / "r.rigsight.yaml", {}, nullptr);
    EXPECT_EQ(reopened.world().links.at(1).name, "b");
    const ReadOptions options = optionsInForce(reopened);
    EXPECT_EQ(canonicalPath(options.searchPaths.at(0)), canonicalPath(scratch / "models"));
    EXPECT_EQ(options.surroundings, ReadOptions::Surroundings::Nothing);
    EXPECT_TRUE(options.folders.empty());
}

TEST_F(ProjectFileEdits, KeyframesStayInOrderAndHalfAMillisecondIsTheSameInstant) {
    openWith("");
    const Entity crate = modelIn(document, "crate");
    for (const double time : {2.0, 0.0, 1.0, 1.0004, 2.0006})
        apply(setKeyframe(document, crate, time, {time, 5, 0, 0, 0, 0}));
    EXPECT_THAT(keyframeTimes(world(), crate), ElementsAre(0, 1.0004, 2, 2.0006));
    EXPECT_THAT(place(world(), {.time = 2}).worldFromModel.at(1), isPose({2, 5, 0}));
    EXPECT_THAT(failureOf([&] { setKeyframe(document, crate, 0.5, {}); }),
                isRefusal("edit-ineffective", "no keyframe at 0.5 s"));
    for (const double time : {1.0, 2.0006, 0.0, 2.0})
        apply(setKeyframe(document, crate, time, {}));
    EXPECT_EQ(projectText(), head);
}

TEST_F(ProjectFileEdits, AJointsKeyframesHoldPositions) {
    openRobot(limb("a", "continuous", "0 0 0") + limb("b", "continuous", "0 0 0"));
    apply(setKeyframe(document, {Entity::Kind::Joint, "r::a_joint"}, 1, {0.25}));
    apply(setKeyframe(document, {Entity::Kind::Joint, "r::b_joint"}, 3, {-1}));
    EXPECT_THAT(keyframeTimes(world(), {Entity::Kind::Joint, "r::b_joint"}), ElementsAre(3));
    EXPECT_EQ(jointPositionOf(world(), world().joints[0], {.time = 1}), 0.25);
    EXPECT_EQ(jointPositionOf(world(), world().joints[1], {.time = 3}), -1);
}

TEST_F(ProjectFileEdits, AModelOnAPathTakesNoKeyframes) {
    openWith("motion:\n  - model: crate\n    orbit: {radius: 1, period: 4}\n");
    const Diagnostic refusal =
        failureOf([&] { setKeyframe(document, modelIn(document, "crate"), 0, {0, 0, 0, 0, 0, 0}); });
    EXPECT_THAT(refusal, isRefusal("edit-ineffective", "follows this path"));
    EXPECT_EQ(refusal.where.line, 4);
}

TEST_F(ProjectFileEdits, ARenameReachesEverySettingThatNamesTheEntity) {
    const std::string settings = "record: {sensors: [eye]}\nrandomise:\n  viewpoint:\n    target: crate\n  "
                                 "scatter:\n    weights:\n      crate: 2\n"
                                 "motion:\n  - model: rig\n    look_at: crate\n";
    openWith(settings);
    apply(renameEntity(document, modelIn(document, "crate"), "barrel"));
    apply(renameEntity(document, sensorIn(document, "eye"), "front"));
    EXPECT_EQ(projectText(), head + replaceAll(replaceAll(settings, "crate", "barrel"), "eye", "front"));
}

TEST_F(ProjectFileEdits, AnEntityThatTheProjectNamesCannotBeRemoved) {
    openWith("record:\n  sensors: [eye]\n");
    const Diagnostic refusal = failureOf([&] { removeEntity(document, sensorIn(document, "eye")); });
    EXPECT_THAT(refusal, isRefusal("edit-ineffective", "the project names the sensor 'eye'"));
    EXPECT_EQ(refusal.where.line, 4);
}

} // namespace
} // namespace rigsight
