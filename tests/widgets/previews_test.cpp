// Reading, measuring and comparing images, and the timeline.

#include "tests/widgets/window_fixture.h"

#include <QAbstractSlider>
#include <QClipboard>
#include <QToolButton>

namespace rigsight {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST_F(Window, LabelsAndHeatsManyObjectsAndReadsThemBackUnderTheCursor) {
    open(scratch.write("w.sdf", worldOf(prop("can_1", "2.5 0.7 0 0 0 0", boxOf("0.5 0.5 0.5")) +
                                        prop("can_2", "2.5 -0.7 0 0 0 0", boxOf("0.5 0.5 0.5")) +
                                        prop("crate", "2.5 0 0 0 0 0", boxOf("0.5 0.5 0.5")) +
                                        rig(sensorXml("cam", "camera") + sensorXml("heat", "thermal")))));
    clickRow("tree", "can_1");
    clickRow("tree", "can_2", Qt::ControlModifier);
    enter("label", "7");
    enter("class name", "cola");
    enter("temperature", "4C");
    enter("tree search", "crate");
    enter("class name", "cargo");
    settle();

    // At 2.25 m, 0.7 m to the side is 31 pixels.
    const auto read = [&](const QString& sensor, int x) {
        return readoutAt(image(sensor), placeOfPixel(image(sensor), x, 40));
    };
    EXPECT_THAT(read("heat", 19),
                AllOf(HasSubstr("277.15 K · 4.0 °C"), HasSubstr("cola · class 7, instance 1")));
    EXPECT_THAT(read("cam", 81), AllOf(HasSubstr("RGB"), HasSubstr("cola · class 7, instance 2")));
    EXPECT_THAT(read("heat", 50),
                AllOf(HasSubstr("288.15 K"), HasSubstr("cargo · class 1"), HasSubstr("2.250 m")));
    for (int step = 0; step < 4; ++step)
        workspace.undo();
    EXPECT_FALSE(workspace.isModified());
}

TEST_F(Window, MeasuresZoomsAndCopiesAPicture) {
    ImageView& view = image("cam");
    find<QAction>("measure").trigger();
    QTest::mouseClick(&view, Qt::LeftButton, {}, placeOfPixel(view, 30, 25));
    QTest::mouseClick(&view, Qt::LeftButton, {}, placeOfPixel(view, 70, 55));
    EXPECT_NEAR(view.measuredDistance().value_or(0), 1, 1e-5) << "50 pixels of 2 cm";
    find<QAction>("measure").trigger();

    const QPoint place = placeOfPixel(view, 30, 25);
    scroll(&view, place, 6);
    EXPECT_GT(view.zoom(), 3);
    EXPECT_THAT(readoutAt(view, place), HasSubstr("pixel 30, 25"));
    drag(&view, place, place + QPoint(-60, 0));
    EXPECT_THAT(readoutAt(view, place + QPoint(-60, 1)), HasSubstr("pixel 30, 25"));

    find<QAction>("overlay masks").trigger();
    find<QAction>("copy image").trigger();
    const QImage copied = QApplication::clipboard()->image();
    ASSERT_EQ(copied.size(), QSize(100, 80));
    EXPECT_NEAR(copied.pixelColor(50, 40).green(), colourOf({3, 1}).g / 2.0, 1);
    EXPECT_EQ(copied.pixelColor(5, 5), Qt::black);
    EXPECT_EQ(histogramOf(*view.pane()).channels[2].front(), 8000) << "nothing is blue";
}

TEST_F(Window, WipesAPinnedFrameAgainstTheLiveOne) {
    find<QAction>("pin").trigger();
    enter("camera/horizontal_fov", "100"); // the cube's edges go from 25 pixels off the middle to 10.5
    settle();
    ImageView& view = image("cam");
    const auto isRed = [&](int x) {
        return view.grab().toImage().pixelColor(placeOfPixel(view, x, 50)).red() > 200;
    };
    EXPECT_TRUE(isRed(30));
    EXPECT_FALSE(isRed(70));
    drag(&view, view.rect().center(), placeOfPixel(view, 90, 40));
    EXPECT_TRUE(isRed(70));
}

TEST_F(Window, BendsAJointAndKeysItOnTheTimeline) {
    const std::string robot = R"(<robot name="r"><link name="a"/><link name="b"/>
      <joint name="pan" type="continuous"><parent link="a"/><child link="b"/><axis xyz="0 0 1"/></joint>
      <gazebo reference="b"><sensor name="cam" type="camera"><update_rate>4</update_rate></sensor></gazebo></robot>)";
    open(scratch.write("r.urdf", robot));
    showPanel("Joints");
    QTest::mouseClick(&find<QToolButton>("keyframe pan"), Qt::LeftButton);
    for (int frame = 0; frame < 8; ++frame)
        find<QAction>("step-forward").trigger();
    EXPECT_EQ(workspace.live().time(), 2);
    enter("joint pan", "90");
    QTest::mouseClick(&find<QToolButton>("keyframe pan"), Qt::LeftButton);
    find<QAbstractSlider>("time").setValue(1000);
    EXPECT_EQ(find<QLineEdit>("joint pan").text(), "45");
    workspace.save();
    EXPECT_EQ(scratch.read("r.urdf"), robot);
    EXPECT_THAT(scratch.read("r.rigsight.yaml"), HasSubstr("{time: 2, position: 1.570796}"));
}

} // namespace
} // namespace rigsight
