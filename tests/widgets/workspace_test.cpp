// The state that panels share: opening, the selection, edits, saving, and the time and trials of the live
// view.

#include "core/edits/scene/part_edits.h"
#include "core/edits/sensors/sensor_edits.h"
#include "tests/widgets/panel_fixture.h"
#include "widgets/common/prompts.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

using testing::ElementsAre;

class WidgetWorkspace : public WorkspaceTest {
protected:
    void SetUp() override { open("robot.sdf", original); }

    std::optional<Diagnostic> setRate(const std::string& rate) {
        return workspace.edit([&](const Document& document, EditConsent) {
            return editSensor(document, camera.id, {{"update_rate", rate}});
        });
    }

    const Entity camera{Entity::Kind::Sensor, "rig::link::cam"};
    const Entity cube{Entity::Kind::Model, "cube"};
};

TEST_F(WidgetWorkspace, OpeningSelectsTheFirstCameraOrElseAnySensor) {
    open("a.sdf", worldOf(rig("<sensor name='imu' type='imu'/>" + sensorXml("cam", "camera"))));
    EXPECT_EQ(workspace.selection(), camera);
    open("b.sdf", worldOf(rig("<sensor name='imu' type='imu'/>")));
    EXPECT_EQ(workspace.selection().id, "rig::link::imu");
    EXPECT_EQ(workspace.firstCamera(), nullptr);
}

TEST_F(WidgetWorkspace, OnlyTheLastOfTwoOpeningsCounts) {
    workspace.open(scratch.write("first.sdf", "<torn"), {});
    EXPECT_EQ(workspace.lastFile(), scratch / "first.sdf");
    open("second.sdf", original);
    EXPECT_EQ(workspace.document()->file().filename(), "second.sdf");
    EXPECT_EQ(workspace.opener().failed(), nullptr);
}

TEST_F(WidgetWorkspace, AFailedOpeningIsKeptUntilItIsForgotten) {
    open("torn.sdf", "<sdf>\n<model>");
    EXPECT_TRUE(workspace.anotherFileFailed());
    EXPECT_EQ(workspace.lastFile(), scratch / "torn.sdf");
    EXPECT_TRUE(workspace.isReady());
    workspace.opener().forgetFailure();
    EXPECT_EQ(workspace.lastFile(), scratch / "robot.sdf");
}

TEST_F(WidgetWorkspace, EditsAreRefusedWhileAFileIsBeingRead) {
    workspace.open(scratch.write("other.sdf", original), {});
    EXPECT_EQ(setRate("7").value().code, "cancelled");
    workspace.opener().cancel();
    EXPECT_FALSE(setRate("7"));
    EXPECT_EQ(workspace.modifiedFileNames(), "robot.sdf");
}

TEST_F(WidgetWorkspace, ARefusedEditChangesAndSignalsNothing) {
    QObject observer;
    std::vector<std::string> log;
    QObject::connect(&workspace, &Workspace::changed, &observer, [&] { log.emplace_back("changed"); });
    QObject::connect(&workspace, &Workspace::textChanged, &observer, [&] { log.emplace_back("text"); });
    EXPECT_TRUE(setRate("fast"));
    EXPECT_EQ(text(), original);
    EXPECT_FALSE(setRate("7"));
    EXPECT_THAT(log, ElementsAre("changed", "text"));
}

TEST_F(WidgetWorkspace, TheSelectionHoldsOnlyWhatExistsAndSignalsOnlyChanges) {
    QObject observer;
    int changes = 0;
    QObject::connect(&workspace, &Workspace::selectionChanged, &observer, [&] { ++changes; });
    workspace.selectAll({camera, cube, {Entity::Kind::Light, "cube"}});
    workspace.selectAll({camera, cube});
    EXPECT_THAT(workspace.selections(), ElementsAre(camera, cube));
    EXPECT_EQ(workspace.selectedSensor(), nullptr) << "the last entity counts";
    EXPECT_EQ(changes, 1);
}

TEST_F(WidgetWorkspace, AnEditSelectsWhatItAddsAndUndoDropsIt) {
    ASSERT_FALSE(workspace.edit([](const Document& document, EditConsent consent) {
        return duplicateEntity(document, {Entity::Kind::Model, "rig"}, "twin", consent);
    }));
    EXPECT_THAT(workspace.selections(), ElementsAre(Entity{Entity::Kind::Model, "twin"}));
    workspace.undo();
    EXPECT_TRUE(workspace.selections().empty());
}

TEST_F(WidgetWorkspace, SavingOverAnOutsideChangeNeedsConsent) {
    ASSERT_FALSE(setRate("7"));
    scratch.write("robot.sdf", original + "\n");
    EXPECT_EQ(workspace.save().value().code, "file-changed");
    EXPECT_EQ(scratch.read("robot.sdf"), original + "\n");
    std::string question;
    answerNextBox(QMessageBox::Yes, question);
    EXPECT_TRUE(saveOrAsk(nullptr, workspace, false));
    EXPECT_EQ(scratch.read("robot.sdf"), text());
    EXPECT_FALSE(workspace.isModified());
}

TEST_F(WidgetWorkspace, LeavingAsksOnlyAboutUnsavedEdits) {
    EXPECT_TRUE(mayLeaveDocument(nullptr, workspace));
    ASSERT_FALSE(setRate("7"));
    std::string question;
    answerNextBox(QMessageBox::Discard, question);
    EXPECT_TRUE(mayLeaveDocument(nullptr, workspace));
    EXPECT_EQ(question, "Save the changes to robot.sdf?");
    EXPECT_EQ(scratch.read("robot.sdf"), original);
}

TEST_F(WidgetWorkspace, ATrialIsShownButNotWrittenAndEndsWithTheSelection) {
    LiveView& live = workspace.live();
    const Sensor sensor = *workspace.selectedSensor();
    const auto shownWidth = [&] {
        return std::get<double>(live.shownSensor(sensor).settings.at("camera/image/width"));
    };
    live.tryValues(sensor, {{"camera/image/width", "40"}});
    live.tryValues(sensor, {{"camera/image/width", "wide"}});
    EXPECT_EQ(shownWidth(), 40);
    EXPECT_TRUE(live.baseOverrides().sensorSettings.empty());
    EXPECT_FALSE(workspace.isModified());
    workspace.select(cube);
    EXPECT_EQ(shownWidth(), 100);
}

TEST_F(WidgetWorkspace, RewindingForgetsLaterTriggersAndAnotherFileResetsTheTime) {
    LiveView& live = workspace.live();
    for (const double time : {1, 2, 3}) {
        live.setTime(time);
        live.trigger();
    }
    live.setTime(2);
    ASSERT_FALSE(setRate("7"));
    EXPECT_THAT(live.baseOverrides().triggers, ElementsAre(1, 2));
    EXPECT_EQ(live.time(), 2);
    open("other.sdf", original);
    EXPECT_EQ(live.time(), 0);
    EXPECT_TRUE(live.baseOverrides().triggers.empty());
}

} // namespace
} // namespace rigsight
