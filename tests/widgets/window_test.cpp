// Drives the real window with mouse and key events.

#include "core/base/text.h"
#include "tests/widgets/window_fixture.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QSlider>
#include <QToolButton>
#include <QTreeWidget>

namespace rigsight {
namespace {

using testing::HasSubstr;

TEST_F(Window, EditPreviewUndoRedoSaveReopen) {
    const QImage before = find<PreviewTile>("preview cam").grab().toImage();
    type("camera/image/width", "200"); // twice the pixels over the same angle
    EXPECT_TRUE(eventually([&] { return redColumns() == 100; })) << "the preview follows the typing";
    EXPECT_FALSE(window.isWindowModified());
    press(Qt::Key_Return);
    EXPECT_TRUE(window.isWindowModified());
    EXPECT_NE(find<PreviewTile>("preview cam").grab().toImage(), before);

    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(eventually([&] { return redColumns() == 50; }));
    EXPECT_EQ(find<QLineEdit>("camera/image/width").text(), "100");
    EXPECT_FALSE(window.isWindowModified());

    press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_TRUE(eventually([&] { return redColumns() == 100; }));
    EXPECT_EQ(scratch.read("robot.sdf"), original);
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(scratch.read("robot.sdf"), std::string(original).replace(original.find(">100<"), 5, ">200<"));
    EXPECT_FALSE(window.isWindowModified());

    open(scratch / "robot.sdf");
    EXPECT_EQ(workspace.document()->nextUndo(), nullptr);
    EXPECT_EQ(find<QLineEdit>("camera/image/width").text(), "200");
    EXPECT_TRUE(eventually([&] { return redColumns() == 100; }));
}

TEST_F(Window, ADragPreviewsWithoutEditingAndIsOneStep) {
    auto& slider = find<QSlider>("camera/horizontal_fov slider");

    const int along =
        (slider.width() - 11) * (slider.value() - slider.minimum()) / (slider.maximum() - slider.minimum());
    const QPoint handle = slider.mapTo(&window, QPoint(5 + along, slider.height() / 2));
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, handle);
    for (const int step : {10, 20, 30})
        QTest::mouseMove(window.windowHandle(), handle + QPoint(step, 0));
    EXPECT_TRUE(eventually([&] { return redColumns() < 45; }));
    EXPECT_EQ(text(), original);
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, handle + QPoint(30, 0));
    EXPECT_NEAR(std::get<double>(workspace.selectedSensor()->settings.at("camera/horizontal_fov")),
                slider.value() * degree, 1e-6);
    workspace.undo();
    EXPECT_EQ(text(), original);
}

TEST_F(Window, AngleFocalLengthAndKStayLinkedAndFactsFollow) {
    enter("camera/lens/intrinsics/fx", "50"); // half of 100 pixels over 50 is the tangent of 45°
    EXPECT_EQ(find<QLineEdit>("camera/horizontal_fov").text(), "90");
    EXPECT_EQ(find<QLineEdit>("camera/lens/intrinsics/fy").text(), "50");
    enter("camera/horizontal_fov", "60");
    EXPECT_NEAR(find<QLineEdit>("camera/lens/intrinsics/fx").text().toDouble(), 50 * std::sqrt(3), 1e-3);
    enter("fact distance", "8.66025");
    EXPECT_THAT(find<QWidget>("inspector").findChildren<QLabel*>(),
                testing::Contains(testing::Property(&QLabel::text, "100 mm")));
}

TEST_F(Window, ABadValueIsExplainedAndNotWritten) {
    type("camera/clip/near", "500");
    press(Qt::Key_Return);
    EXPECT_TRUE(find<QLabel>("camera/clip/near error").isVisible());
    EXPECT_THAT(find<QLabel>("camera/clip/near error").text().toStdString(), HasSubstr("not below"));
    EXPECT_EQ(text(), original);
}

TEST_F(Window, TheTreeSelectsAndBoxesAreOverlaid) {
    clickRow("tree", "boxes");
    EXPECT_EQ(find<QComboBox>("camera/box_type").currentData(), "visible_2d");
    const Rgb8 tint = colourOf({3, 1});
    EXPECT_TRUE(eventually([&] {
        return onScreen("preview boxes", [&](QColor c) { return c == QColor(tint.r, tint.g, tint.b); }) > 100;
    }));
    QTest::keyClick(&find<QComboBox>("camera/box_type"), Qt::Key_End);
    EXPECT_THAT(text(), HasSubstr("<box_type>3d</box_type>"));
}

TEST_F(Window, ShowsTheSampleRoverWithAllItsPreviews) {
    open(projectFolder() / "models/rover/model.sdf");
    for (const QString name : {"camera", "depth", "thermal", "segmentation", "boxes"})
        EXPECT_TRUE(eventually([&] { return find<PreviewTile>("preview " + name).pane() != nullptr; }));
    const auto isPaving = [](QColor c) { return c.hslSaturationF() < 0.1F && c.lightness() > 100; };
    EXPECT_TRUE(eventually([&] { return onScreen("scene", isPaving) > 20000; }));
}

TEST_F(Window, AFileThatFailsToOpenLeavesTheLastOneOpen) {
    open(scratch.write("torn.sdf", "<sdf>\n<model>"));
    EXPECT_THAT(find<QWidget>("notices").findChild<QLabel*>()->text().toStdString(),
                HasSubstr("torn.sdf, line 2"));
    EXPECT_THAT(find<QWidget>("problems").findChild<QToolButton*>()->toolTip().toStdString(),
                HasSubstr("torn.sdf:2"));
    EXPECT_EQ(text(), original);
    EXPECT_TRUE(find<QLineEdit>("update_rate").isEnabled());
}

TEST_F(Window, ClosingAsksAboutAValueStillBeingTyped) {
    type("update_rate", "12");
    willAnswer(QMessageBox::Cancel);
    EXPECT_FALSE(window.close());
    willAnswer(QMessageBox::Save);
    EXPECT_TRUE(window.close());
    EXPECT_THAT(scratch.read("robot.sdf"), HasSubstr("<update_rate>12</update_rate>"));
}

TEST_F(Window, AsksBeforeChangingAValueThatOtherSensorsShare) {
    const std::string rate = "<update_rate>${rate}</update_rate>";
    const std::string shared =
        worldOf("<xacro:property name='rate' value='30'/>" +
                rig(sensorXml("cam", "camera", "", rate) + sensorXml("other", "camera", "", rate)));
    open(scratch.write("robot.sdf.xacro", shared));
    const std::string alone = std::string(shared).replace(shared.find("${rate}"), 7, "12");
    for (const auto& [answer, expected] : {std::pair{"", shared},
                                           {"--replace-expression", alone},
                                           {"--shared", replaceAll(shared, "'30'", "'12'")}}) {
        window.activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
        type("update_rate", "12");
        willChoose(answer);
        press(Qt::Key_Return);
        EXPECT_EQ(text(), expected);
        workspace.undo();
    }
}

} // namespace
} // namespace rigsight
