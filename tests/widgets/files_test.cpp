// Starting, the source, other editors, and keeping work safe.

#include "core/base/text.h"
#include "core/document/journal.h"
#include "core/edits/scene/move_edits.h"
#include "core/render/assets/assets.h"
#include "tests/widgets/window_fixture.h"
#include "widgets/common/preferences.h"
#include "widgets/session/recovery.h"
#include "widgets/shell/file_actions.h"

#include <QDockWidget>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QProcess>
#include <QPushButton>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

#include <iostream>

namespace rigsight {
namespace {

using testing::HasSubstr;

void typeOver(QPlainTextEdit& source, const QString& old, const QString& keys) {
    source.setFocus();
    source.moveCursor(QTextCursor::Start);
    ASSERT_TRUE(source.find(old));
    QTest::keyClicks(&source, keys);
}

TEST_F(Window, TypingInTheSourceUpdatesThePreviewAndATypoKeepsTheLastScene) {
    showPanel("Source");
    auto& source = find<QPlainTextEdit>("source");
    typeOver(source, "2.5", "5.5");
    ASSERT_TRUE(eventually([&] { return redColumns() == 20; }));
    typeOver(source, "</scene>", "</scen");
    ASSERT_TRUE(eventually([&] { return find<QLabel>("source fault").isVisible(); }));
    settle();
    EXPECT_EQ(redColumns(), 20);
    QTest::keyClicks(&source, "e>");
    ASSERT_TRUE(eventually([&] { return !find<QLabel>("source fault").isVisible(); }));
    EXPECT_EQ(text(), replaceAll(original, "2.5", "5.5"));

    setReviewsBeforeSaving(true);
    willHandle([&](QDialog& dialog) {
        EXPECT_THAT(dialog.findChild<QPlainTextEdit*>("diff")->toPlainText().toStdString(),
                    HasSubstr("<pose>5.5 0"));
        dialog.reject();
    });
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(scratch.read("robot.sdf"), original);
}

TEST_F(Window, AFieldLeadsToWhereItsValueIsWritten) {
    open(scratch.write("r.sdf.xacro",
                       worldOf("\n<xacro:property name='hz' value='25'/>\n" +
                               rig(sensorXml("cam", "camera", "", "<update_rate>${hz}</update_rate>")))));
    QTest::mouseClick(&find<QLineEdit>("update_rate"), Qt::LeftButton);
    EXPECT_THAT(find<QLabel>("provenance").text().toStdString(), HasSubstr("by the property"));
    Q_EMIT find<QLabel>("provenance").linkActivated("source");
    EXPECT_TRUE(
        eventually([&] { return find<QPlainTextEdit>("source").textCursor().selectedText() == "25"; }));
}

TEST_F(Window, ReloadsWhatAnotherEditorSavesAndAsksAboutAClash) {
    replaceFiles({{scratch / "robot.sdf", replaceAll(original, "2.5", "5.5")}});
    ASSERT_TRUE(eventually([&] { return redColumns() == 20; }));
    EXPECT_FALSE(window.isWindowModified());

    enter("update_rate", "7");
    bool asked = false;
    willHandle([&](QDialog& dialog) {
        dialog.findChild<QPushButton*>("keep mine")->click();
        asked = true;
    });
    replaceFiles({{scratch / "robot.sdf", original}});
    ASSERT_TRUE(eventually([&] { return asked; }));
    EXPECT_FALSE(workspace.save());
    EXPECT_THAT(scratch.read("robot.sdf"), testing::AllOf(HasSubstr("5.5"), HasSubstr("<update_rate>7<")));
}

TEST_F(Window, OffersArgumentsWhenExpansionFailsAndRemembersThem) {
    const fs::path file =
        scratch.write("arm.xacro", R"--(<robot name="r"><link name="$(arg tool)"/></robot>)--");
    open(file);
    EXPECT_TRUE(eventually([&] { return !find<QLineEdit>("argument tool").visibleRegion().isEmpty(); }));
    enter("argument tool", "gripper");
    settle();
    EXPECT_EQ(workspace.world().links.at(0).name, "gripper");
    open(scratch / "robot.sdf");
    open(file);
    EXPECT_EQ(workspace.world().links.at(0).name, "gripper");
}

TEST_F(Window, MakesAModelGivesItAWorldWithAPropAndALightAndSavesItAs) {
    willHandle([&](QDialog& dialog) { pickFile(dialog, scratch / "bot"); });
    find<QAction>("new").trigger();
    settle();
    showPanel("Library");
    willHandle([&](QDialog& question) {
        question.findChild<QAbstractButton*>("make world")->click();
        willHandle([&](QDialog& dialog) { pickFile(dialog, scratch / "room.sdf"); });
    });
    enter("library search", "drink can");
    ASSERT_TRUE(eventually([&] { return workspace.selection().id == "drink_can"; }));
    enter("library search", "spot");
    enter("intensity", "3");
    willHandle([&](QDialog& dialog) { pickFile(dialog, scratch / "copy.sdf"); });
    find<QAction>("save as").trigger();
    EXPECT_EQ(workspace.document()->file(), scratch / "copy.sdf");
    EXPECT_EQ(scratch.read("copy.sdf"), scratch.read("bot.sdf"));
    EXPECT_THAT(scratch.read("room.sdf"),
                testing::AllOf(HasSubstr("drink_can"), HasSubstr("<intensity>3</intensity>")));
    EXPECT_EQ(recentFiles().front().toStdString(), scratch / "copy.sdf");
}

TEST_F(Window, KeysAModelFromItsPoseAndSavesTheProjectUnderAnotherName) {
    select(Entity::Kind::Model, "cube");
    find<QAbstractButton>("keyframe").click();
    workspace.live().setTime(5);
    enter("mount x", "5.5");
    EXPECT_TRUE(eventually([&] { return redColumns() == 20; }));
    willHandle([&](QDialog& dialog) { pickFile(dialog, scratch / "copy.sdf"); });
    find<QAction>("save as").trigger();
    EXPECT_EQ(scratch.read("copy.sdf"), original);
    EXPECT_THAT(scratch.read("copy.rigsight.yaml"), HasSubstr("time: 5"));
    open(scratch / "copy.sdf");
    find<QPushButton>("open project").click();
    EXPECT_TRUE(eventually([&] { return workspace.world().duration() == 5; }));
}

TEST_F(Window, UndoesFaultyTypingStepByStepAndThroughAReload) {
    const auto typed = [&] { return workspace.texts().file(0).text(); };
    workspace.type(0, original + "<a", false);
    workspace.type(0, original + "<a b", false);
    workspace.reload({{0, {original + "\n"}}});
    for (const char* tail : {"<a b", "<a", ""}) {
        workspace.undo();
        EXPECT_EQ(typed(), original + tail);
    }
    for (const char* tail : {"<a", "<a b", "\n"}) {
        workspace.redo();
        EXPECT_EQ(typed(), original + tail);
    }
}

TEST_F(Window, MendsAFileThatDoesNotOpenAndNoticesOneThatIsGone) {
    open(scratch.write("broken.sdf", replaceAll(original, "</scene>", "</scen>")));
    find<QPushButton>("mend").click();
    ASSERT_TRUE(eventually([&] { return find<QLabel>("source fault").isVisible(); }));
    EXPECT_FALSE(window.isWindowModified());
    typeOver(find<QPlainTextEdit>("source"), "</scen>", "</scene>");
    ASSERT_TRUE(eventually([&] { return text() == original; }));
    EXPECT_FALSE(workspace.save());

    fs::remove(scratch / "broken.sdf");
    ASSERT_TRUE(eventually([&] { return window.isWindowModified(); }));
    EXPECT_FALSE(workspace.save());
    EXPECT_EQ(scratch.read("broken.sdf"), original);
}

TEST_F(Window, OpensADroppedFile) {
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(QString::fromStdString(scratch.write("other.sdf", original)))});
    QDragEnterEvent entering({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QDropEvent drop({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window, &entering);
    QCoreApplication::sendEvent(&window, &drop);
    EXPECT_TRUE(eventually([&] { return window.windowTitle().startsWith("other.sdf"); }));
}

TEST_F(Window, TheNextWindowStartsWithSamplesAndHasTheSameLayoutUntilReset) {
    find<QDockWidget>("Library dock").close();
    QTest::qWait(100);
    const QSize inspector = find<QDockWidget>("Inspector dock").size();
    ASSERT_TRUE(window.close());
    Workspace next;
    MainWindow again(next, {});
    again.show();
    auto* card = again.findChild<QPushButton*>("sample Inspection arm");
    ASSERT_TRUE(eventually([&] { return !card->findChild<QLabel*>("thumbnail")->pixmap().isNull(); }));
    QTest::mouseClick(card, Qt::LeftButton);
    ASSERT_TRUE(eventually([&] { return next.document() != nullptr; }));
    const fs::path copy = fs::path(std::getenv("HOME")) / "Documents/Rigsight samples";
    EXPECT_EQ(next.document()->file(), copy / "arm/arm.urdf.xacro");
    EXPECT_TRUE(eventually([&] { return again.statusBar()->currentMessage().endsWith(copy.c_str()); }));
    EXPECT_TRUE(again.findChild<QDockWidget*>("Library dock")->isHidden());
    EXPECT_TRUE(eventually(
        [&] { return again.findChild<QDockWidget*>("Inspector dock")->width() == inspector.width(); }));
    again.findChild<QAction*>("reset layout")->trigger();
    EXPECT_FALSE(again.findChild<QDockWidget*>("Library dock")->isHidden());
}

TEST_F(Window, TheCommandLinesWorldIsOnlyForTheFirstFile) {
    Workspace next;
    MainWindow again(
        next, {.surroundings = ReadOptions::Surroundings::WorldFile, .worldFile = scratch / "robot.sdf"});
    for (const std::string name : {"first", "second"}) {
        const fs::path file = scratch.write(name + ".urdf", "<robot name='r'><link name='base'/></robot>");
        again.findChild<FileActions*>()->open(QString::fromStdString(file));
        ASSERT_TRUE(eventually([&] { return next.document() && next.document()->file() == file; }));
        EXPECT_EQ(std::ranges::count(next.world().models, "cube", &Model::name), name == "first" ? 1 : 0);
    }
}

TEST_F(Window, APluginsSensorInAnIncludedRobotCanBeSelected) {
    scratch.write("cart.urdf", R"(<robot name="cart"><link name="base"/><gazebo>
        <plugin name="imu" filename="libhector_gazebo_ros_imu.so"><bodyName>base</bodyName></plugin></gazebo></robot>)");
    open(scratch.write("yard.sdf", worldOf("<include><uri>cart.urdf</uri></include>")));
    select(Entity::Kind::Sensor, "cart::base::imu");
    ASSERT_NE(workspace.selectedSensor(), nullptr);
    EXPECT_TRUE(parentChoices(workspace.world(), {Entity::Kind::Sensor, "cart::base::imu"}).links.empty());
}

TEST_F(Window, ALaptopsScreenShowsTheWholeToolbar) {
    const auto* open =
        qobject_cast<QToolButton*>(find<QToolBar>("main toolbar").widgetForAction(&find<QAction>("open")));
    for (const int width : {1366, 1180}) {
        window.resize(width, 680);
        ASSERT_TRUE(eventually(
            [&] { return find<QToolBar>("main toolbar").width() == width && window.height() == 680; }));
        EXPECT_TRUE(eventually([&] { return find<QWidget>("preview as").isVisible(); })) << width;
    }
    EXPECT_EQ(open->toolButtonStyle(), Qt::ToolButtonIconOnly);
    window.resize(1600, 900);
    EXPECT_TRUE(eventually([&] { return open->toolButtonStyle() == Qt::ToolButtonTextBesideIcon; }));
}

TEST_F(Window, AFieldSaysSoWhenTheFilesValueWasRefused) {
    open(projectFolder() / "models/silent/post.urdf");
    ASSERT_TRUE(eventually([&] { return find<QLabel>("camera/horizontal_fov error").isVisible(); }));
    EXPECT_TRUE(find<QLabel>("camera/horizontal_fov error").text().contains("'70'"));
    enter("camera/horizontal_fov", "70");
    EXPECT_FALSE(find<QLabel>("camera/horizontal_fov error").isVisible());
}

TEST_F(Window, CancellingAnOpeningKeepsTheOpenFile) {
    workspace.open(projectFolder() / "tests/bench/yard/world.sdf", {});
    ASSERT_TRUE(find<QWidget>("opening").isVisible());
    QTest::mouseClick(&find<QAbstractButton>("cancel opening"), Qt::LeftButton);
    QTest::qWait(1000);
    EXPECT_EQ(text(), original);
    EXPECT_TRUE(find<QLineEdit>("update_rate").isEnabled());
}

/// The process that the next test kills.
TEST_F(Window, DISABLED_EditsAndWaitsToBeKilled) {
    const Recovery recovery(workspace, &window);
    open(qEnvironmentVariable("RIGSIGHT_TEST_FILE").toStdString());
    enter("update_rate", "7");
    showPanel("Source");
    typeOver(find<QPlainTextEdit>("source"), "</scene>", "</half typed");
    QTest::qWait(1000);
    std::cout << "ready to be killed\n" << std::flush;
    QTest::qWait(100'000);
}

TEST_F(Window, AJournalReopensTheModelInItsProject) {
    open(scratch.write("p.rigsight.yaml", "version: 1\nmodel: robot.sdf\nclasses: {3: crate}\n"));
    select(Entity::Kind::Sensor, "rig::link::cam");
    enter("update_rate", "7");
    const fs::path journal = scratch.write("j.json", journalOf(*workspace.document(), workspace.texts()));
    const Document recovered = documentOf(readJournal(journal), std::make_shared<Assets>());
    EXPECT_EQ(recovered.world().classNames.at(3), "crate");
    EXPECT_TRUE(recovered.isModified());
}

TEST_F(Window, RecoversUnsavedEditsAfterAKill) {
    QProcess victim;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("RIGSIGHT_TEST_FILE", QString::fromStdString(scratch / "robot.sdf"));
    environment.insert("RIGSIGHT_TEST_STATE", qEnvironmentVariable("XDG_STATE_HOME"));
    environment.insert("TMPDIR", QString::fromStdString(scratch.folder()));
    victim.setProcessEnvironment(environment);
    victim.start(QCoreApplication::applicationFilePath(),
                 {"--gtest_also_run_disabled_tests", "--gtest_filter=*ToBeKilled"});
    QByteArray said;
    ASSERT_TRUE(eventually([&] { return (said += victim.readAll()).contains("ready to be killed"); }))
        << said.toStdString();
    Recovery recovery(workspace, &window);
    recovery.offer(); // nothing, while its owner lives
    victim.kill();
    ASSERT_TRUE(victim.waitForFinished());

    willHandle(
        [](QDialog& box) { QTest::mouseClick(box.findChild<QPushButton*>("recover"), Qt::LeftButton); });
    recovery.offer();
    EXPECT_EQ(scratch.read("robot.sdf"), original);
    EXPECT_TRUE(window.isWindowModified());
    EXPECT_THAT(workspace.texts().file(0).text(),
                testing::AllOf(HasSubstr("<update_rate>7<"), HasSubstr("</half typed")));
    EXPECT_EQ(find<QLineEdit>("update_rate").text(), "7");
    workspace.undo();
    workspace.undo();
    EXPECT_EQ(text(), original);
}

TEST_F(Window, WithoutOpenGlThe3DPanelsSayWhy) {
    if (QGuiApplication::platformName() != "offscreen")
        GTEST_SKIP() << "this display has OpenGL";
    EXPECT_THAT(find<QLabel>("3D view excuse").text().toStdString(), HasSubstr("OpenGL 3.2"));
    showPanel("Cloud");
    EXPECT_TRUE(find<QLabel>("cloud view excuse").isVisible());
}

} // namespace
} // namespace rigsight
