// Adding, pasting, moving and supplying what a file lacks, in the real window.

#include "core/base/text.h"
#include "tests/support/fuel_server.h"
#include "tests/widgets/window_fixture.h"

#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QPushButton>
#include <QTreeWidget>

namespace rigsight {
namespace {

using testing::HasSubstr;
using Kind = Entity::Kind;

TEST_F(Window, AddsDuplicatesRenamesAndDeletesASensorOneUndoEach) {
    select(Kind::Link, "rig::link");
    find<QAction>("add thermal_camera").trigger();
    EXPECT_EQ(workspace.selection().id, "rig::link::thermal_camera");
    ASSERT_TRUE(eventually([&] { return find<PreviewTile>("preview thermal_camera").pane() != nullptr; }));

    find<QTreeWidget>("tree").setFocus();
    press(Qt::Key_D, Qt::ControlModifier);
    willHandle([](QDialog& dialog) {
        dialog.findChild<QLineEdit*>()->setText("spare");
        dialog.accept();
    });
    press(Qt::Key_F2);
    select(Kind::Sensor, "rig::link::spare");
    EXPECT_EQ(find<QTreeWidget>("tree").currentItem()->text(0), "spare");
    find<QTreeWidget>("tree").setFocus();
    press(Qt::Key_Delete);
    EXPECT_EQ(workspace.selection(), (Entity{Kind::Link, "rig::link"}));
    for (int i = 0; i < 4; ++i)
        press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(text(), original);
}

TEST_F(Window, MovesLabelsAndHeatsAModel) {
    select(Kind::Model, "cube");
    for (const auto& [field, value] : {std::pair{"mount x", "4.5"}, {"label", "8"}, {"temperature", "37C"}}) {
        type(field, value);
        press(Qt::Key_Return);
    }
    EXPECT_THAT(text(), testing::AllOf(HasSubstr("<pose>4.5 0 0 0 0 0</pose>"), HasSubstr("<label>8</label>"),
                                       HasSubstr("<temperature>310.15</temperature>")));
    EXPECT_TRUE(eventually([&] { return redColumns() >= 24 && redColumns() <= 26; }))
        << "twice as far is half as wide";
}

TEST_F(Window, HangsADeviceFromAnotherLink) {
    open(scratch.write("r.urdf", R"(<robot name="r"><link name="a"/><link name="b"/><link name="eye"/>
      <joint name="ab" type="continuous"><parent link="a"/><child link="b"/></joint>
      <joint name="mount" type="fixed"><parent link="a"/><child link="eye"/></joint>
      <gazebo reference="eye"><sensor name="cam" type="camera"/></gazebo></robot>)"));
    QTest::keyClick(&find<QComboBox>("mount parent"), Qt::Key_Down);
    EXPECT_THAT(text(), HasSubstr(R"(<parent link="b"/><child link="eye"/>)"));
}

TEST_F(Window, PastesAFragmentAfterAskingForItsValues) {
    select(Kind::Link, "rig::link");
    QApplication::clipboard()->setText(
        "<sensor name='pasted' type='camera'><update_rate>${hz}</update_rate></sensor>");
    willHandle([](QDialog& dialog) {
        dialog.findChild<QLineEdit*>("hz")->setText("12");
        dialog.accept();
    });
    find<QTreeWidget>("tree").setFocus();
    press(Qt::Key_V, Qt::ControlModifier);
    ASSERT_EQ(workspace.selection().id, "rig::link::pasted");
    EXPECT_EQ(workspace.selectedSensor()->settings.at("update_rate"), Setting(12.0));
}

TEST_F(Window, CallsAMacroWithTheParametersThatItAsksFor) {
    open(scratch.write("m.xacro", "<robot><xacro:macro name='eye' params='name'><sensor name='${name}' "
                                  "type='camera'/></xacro:macro></robot>"));
    willHandle([](QDialog& dialog) {
        dialog.findChild<QLineEdit*>("name")->setText("left");
        dialog.accept();
    });
    find<QPushButton>("give values").click();
    ASSERT_TRUE(eventually([&] { return workspace.selectedSensor() != nullptr; }));
    EXPECT_EQ(workspace.selectedSensor()->name, "left");
    EXPECT_FALSE(find<QWidget>("notices").isVisible());
}

TEST_F(Window, AsksForAMissingPackageAndRemembersIt) {
    const Scratch elsewhere;
    elsewhere.write("download/sizes.yaml", "link: found");
    const std::string robot =
        R"(<robot name="r"><xacro:property name="f" value="$(find sizes)/sizes.yaml"/><link name="${xacro.load_yaml(f).link}"/></robot>)";
    open(scratch.write("r.xacro", robot));
    willHandle([&](QDialog& dialog) { pickFile(dialog, elsewhere / "download"); });
    elsewhere.write("download/package.xml", "<package><name>sizes</name></package>");
    find<QPushButton>("locate sizes").click();
    ASSERT_TRUE(eventually([&] { return workspace.world().links.at(0).name == "found"; }));

    open(scratch.write("other.xacro", robot));
    EXPECT_EQ(workspace.document()->file().filename(), "other.xacro");
    EXPECT_FALSE(find<QWidget>("notices").isVisible());
}

TEST_F(Window, DownloadsFromFuelOnlyWhenAskedAndKeepsUnsavedEdits) {
    FuelServer server;
    const std::string uri = server.publish(
        "Box", zipOf({{"model.sdf", "<sdf>" + prop("box", "0 0 0 0 0 0", boxOf("1 1 1")) + "</sdf>"}}));
    open(scratch.write(
        "w.sdf", replaceAll(original, "</world>", "<include><uri>" + uri + "</uri></include></world>")));
    type("update_rate", "7");
    press(Qt::Key_Return);
    EXPECT_EQ(server.requests(), 0);
    int questions = 0;
    const auto download = [&](QMessageBox::StandardButton answer) {
        willHandle([&questions, answer](QDialog& box) {
            ++questions;
            qobject_cast<QMessageBox*>(&box)->button(answer)->click();
        });
        find<QPushButton>("download").click();
    };
    download(QMessageBox::No);
    ASSERT_TRUE(eventually([&] { return questions == 1; }));
    settle();
    EXPECT_EQ(server.requests(), 0) << "the server is not one of the user's";
    download(QMessageBox::Yes);
    ASSERT_TRUE(eventually([&] { return indexOf(workspace.world(), {Kind::Model, "box"}) != none; }));
    EXPECT_THAT(text(), HasSubstr("<update_rate>7</update_rate>"));
}

TEST_F(Window, AModelPastedOntoAPropGoesIntoTheWorldAndNotIntoThePlacedRobot) {
    const std::string robot = "<robot name='r'><link name='base'/></robot>";
    open(scratch.write("r.urdf", robot),
         {.surroundings = ReadOptions::Surroundings::WorldFile, .worldFile = scratch / "robot.sdf"});
    select(Kind::Model, "cube");
    QApplication::clipboard()->setText(QString::fromStdString(prop("pasted", "1 2 0 0 0 0", boxOf("1 1 1"))));
    find<QAction>("paste").trigger();
    ASSERT_TRUE(eventually([&] { return indexOf(workspace.world(), {Kind::Model, "pasted"}) != none; }));
    workspace.save();
    EXPECT_EQ(scratch.read("r.urdf"), robot);
    EXPECT_THAT(scratch.read("robot.sdf"), HasSubstr("pasted"));
}

TEST_F(Window, OffersACopyOfAnOpenedFileThatIsInstalled) {
    createFolder(scratch / "share/ament_index");
    open(scratch.write("share/bot/bot.sdf", original));
    type("update_rate", "7");
    willHandle([&](QDialog& question) {
        question.findChild<QAbstractButton*>("--copy")->click();
        willHandle([&](QDialog& dialog) { pickFile(dialog, scratch / "mine.sdf"); });
    });
    press(Qt::Key_Return);
    workspace.save();
    EXPECT_THAT(scratch.read("mine.sdf"), HasSubstr("<update_rate>7</update_rate>"));
    EXPECT_EQ(scratch.read("share/bot/bot.sdf"), original);
}

} // namespace
} // namespace rigsight
