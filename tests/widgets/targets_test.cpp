// Checking, exporting and migrating in the window.

#include "tests/widgets/window_fixture.h"

#include <QClipboard>
#include <QComboBox>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

namespace rigsight {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST_F(Window, ExportsTheSelectedSensorLive) {
    press(Qt::Key_E, Qt::ControlModifier);
    QTest::keyClick(&find<QComboBox>("target"), Qt::Key_Down);
    QTest::keyClick(&find<QComboBox>("export format"), Qt::Key_Down);
    enter("camera/image/width", "200");
    ASSERT_TRUE(eventually(
        [&] { return find<QPlainTextEdit>("export text").toPlainText().contains("<width>200<"); }));
    find<QAction>("copy export").trigger();
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
                AllOf(HasSubstr("<gazebo reference=\"link\">"), HasSubstr("libgazebo_ros_camera.so")));
    std::string facts;
    for (const QLabel* label : find<QWidget>("export facts").findChildren<QLabel*>())
        facts += label->text().toStdString() + "\n";
    EXPECT_THAT(facts, AllOf(HasSubstr("/cam/image\nsensor_msgs/Image\nin cam_optical_frame"),
                             HasSubstr("K\n200\n0\n99.5\n0\n200\n39.5")));
    willHandle([&](QDialog& dialog) { pickFile(dialog, scratch.folder()); });
    find<QAction>("save export").trigger();
    EXPECT_THAT(scratch.read("cam.urdf"), HasSubstr("<width>200<"));
}

TEST_F(Window, AProblemLeadsToItsFieldAndIsFixedInOneStep) {
    showPanel("Problems");
    const auto rows = [&] {
        auto titles = find<QWidget>("problems").findChildren<QToolButton*>("problem update-rate");
        titles.removeIf(
            [](const QToolButton* title) { return !title->toolTip().contains("cam: with no rate"); });
        return titles;
    };
    ASSERT_TRUE(eventually([&] { return rows().size() == 1; }));
    rows().front()->click();
    EXPECT_TRUE(eventually([&] { return find<QLineEdit>("update_rate").hasFocus(); }));
    const auto row =
        find<QWidget>("problems").findChildren<QToolButton*>("problem update-rate").indexOf(rows().front());
    find<QWidget>("problems").findChildren<QPushButton*>("fix update-rate").at(row)->click();
    EXPECT_EQ(find<QLineEdit>("update_rate").text(), "30");
    EXPECT_TRUE(eventually([&] { return rows().isEmpty(); }));
    workspace.undo();
    EXPECT_EQ(text(), original);
}

TEST_F(Window, MigratesAfterShowingTheDiffAndThenEditsThePlugin) {
    press(Qt::Key_M, Qt::ControlModifier);
    find<QComboBox>("migrate target").setCurrentIndex(1);
    ASSERT_TRUE(eventually([&] { return find<QPushButton>("apply migration").isEnabled(); }));
    EXPECT_THAT(find<QPlainTextEdit>("diff").toPlainText().toStdString(),
                HasSubstr("libgazebo_ros_camera.so"));
    EXPECT_EQ(text(), original);
    QTest::mouseClick(&find<QPushButton>("apply migration"), Qt::LeftButton);
    EXPECT_EQ(find<QComboBox>("target").currentData(), "classic-ros1");
    enter("plugin/Cx", "7");
    EXPECT_THAT(text(), HasSubstr("<Cx>7<"));
    find<QPushButton>("match the lens").click();
    EXPECT_EQ(find<QLineEdit>("plugin/Cx").text(), "49.5");
    for (int step = 0; step < 3; ++step)
        workspace.undo();
    EXPECT_EQ(text(), original);
}

} // namespace
} // namespace rigsight
