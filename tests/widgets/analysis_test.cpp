#include "core/perception/detectors.h"
#include "core/sensors/presets/presets.h"
#include "tests/support/datasets.h"
#include "tests/widgets/window_fixture.h"

#include <QComboBox>
#include <QSpinBox>
#include <QTextBrowser>

namespace rigsight {
namespace {

using testing::HasSubstr;

bool comesToShow(const QTextBrowser& view, const QString& words) {
    return eventually([&] { return view.toPlainText().contains(words); });
}

std::string emptyLitWorld() {
    return worldOf("<scene><ambient>1 1 1</ambient></scene>" + sun("1 0 0") +
                   rig(sensorXml("cam", "camera", "<image><width>320</width><height>240</height></image>")));
}

TEST_F(Window, MarkersThatAreAddedInTurnDoNotHideEachOther) {
    open(scratch.write("lit.sdf", emptyLitWorld()));
    showPanel("Detect");
    for (const int id : {0, 1, 2}) {
        settle();
        find<QAction>("marker").trigger();
        find<QAbstractButton>("marker to world").click();
        ASSERT_TRUE(comesToShow(find<QTextBrowser>("detections"), "aruco_" + QString::number(id)));
    }
    settle();
    EXPECT_EQ(image("cam").pane()->findings->marks.size(), 3 * 4U) << "each has an outline and three axes";
}

TEST_F(Window, AMarkerIsAddedDetectedReframedAndFoundInARecording) {
    open(scratch.write("lit.sdf", emptyLitWorld()));
    showPanel("Detect");
    const auto& results = find<QTextBrowser>("detections");
    ASSERT_TRUE(comesToShow(results, "Nothing is detected"));
    find<QAction>("marker").trigger();
    find<QSpinBox>("marker id").setValue(2000);
    EXPECT_FALSE(find<QAbstractButton>("marker to world").isEnabled());
    find<QSpinBox>("marker id").setValue(582);
    find<QAbstractButton>("marker to world").click();
    ASSERT_TRUE(comesToShow(results, "aruco_582"));
    EXPECT_EQ(image("cam").pane()->findings->marks.size(), 4U) << "an outline and three axes";

    find<QAbstractButton>("detect/markers").click();
    enter("detect/markers/frame", "world");
    ASSERT_TRUE(comesToShow(results, "Markers, in world"));
    find<QSpinBox>("frames to score").setValue(3);
    find<QAction>("score frames").trigger();
    EXPECT_TRUE(comesToShow(results, "Markers over 3 frames"));
    ASSERT_FALSE(workspace.save());
    EXPECT_THAT(scratch.read("lit.rigsight.yaml"), HasSubstr("frame: world"));
    find<QAbstractButton>("detect/model").click();
    enter("detect/model/file", "lit.sdf");
    EXPECT_TRUE(comesToShow(results, "not an ONNX network"));
    workspace.undo();
    workspace.undo();

    recordInto(scratch, *workspace.document(), {{"record/frames", "2"}, {"record/formats", "mcap"}});
    window.openDataset(QString::fromStdString(scratch / "out"));
    find<QAction>("played marker").trigger();
    EXPECT_TRUE(comesToShow(find<QTextBrowser>("played detections"), "aruco_582"));
    find<QAbstractButton>("score recording").click();
    EXPECT_TRUE(comesToShow(find<QTextBrowser>("played detections"), "Markers over 2 frames"));
}

TEST_F(Window, ARecordingBecomesAPresetAndIsComparedWithTheModel) {
    const Variable config("XDG_CONFIG_HOME", scratch / "config");
    open(scratch.write("lit.sdf",
                       worldOf(wallAt(2, glowing("0.2 0.2 0.2")) +
                               rig(sensorXml("cam", "camera", "<noise><stddev>0.02</stddev></noise>")))));
    recordInto(scratch, *workspace.document(), {{"record/frames", "5"}, {"record/formats", "native"}});
    const auto enterIn = [&](const QString& name, const QString& text) {
        auto& box = find<QLineEdit>(name);
        box.window()->activateWindow();
        // `qWaitForWindowActive` is content once a dialog's parent is active.
        ASSERT_TRUE(eventually([&] { return QApplication::activeWindow() == box.window(); }));
        type(name, text);
        press(Qt::Key_Return);
    };
    find<QAction>("fit preset").trigger();
    enterIn("recording", QString::fromStdString(scratch / "lit.sdf"));
    EXPECT_TRUE(comesToShow(find<QTextBrowser>("fit"), "no camera images"));
    EXPECT_FALSE(find<QAbstractButton>("save preset").isEnabled());
    enterIn("recording", QString::fromStdString(scratch / "out"));
    ASSERT_TRUE(comesToShow(find<QTextBrowser>("fit"), "camera/noise/stddev"));
    type("preset name", "mine");
    find<QAbstractButton>("save preset").click();
    EXPECT_NEAR(std::get<double>(findPreset("mine").imagers.at(0).settings.at("camera/noise/stddev")), 0.02,
                0.002);

    find<QAction>("compare frame").trigger();
    enterIn("real frame", QString::fromStdString(scratch / "out"));
    ASSERT_TRUE(comesToShow(find<QTextBrowser>("frame statistics"), "Mean level"));
    EXPECT_EQ(find<QSpinBox>("real frame number").maximum(), 4);
}

TEST_F(Window, HotSpotsAreSetInCelsius) {
    showPanel("Detect");
    find<QAbstractButton>("detect/hot_spots").click();
    EXPECT_EQ(find<QLineEdit>("detect/hot_spots/temperature").placeholderText(), "28");
    enter("detect/hot_spots/temperature", "30");
    const auto [coldest, hottest] = workspace.world().datasetConfig->range("detect/hot_spots/temperature");
    EXPECT_DOUBLE_EQ(coldest, 303.15);
    EXPECT_DOUBLE_EQ(hottest, 315.15);
}

TEST_F(Window, CoverageIsSweptAndSavedAndACameraIsCalibrated) {
    showPanel("Coverage");
    const auto& results = find<QTextBrowser>("coverage");
    ASSERT_TRUE(comesToShow(results, "Blocked by the robot"));
    const auto choose = [&](const QString& name, const QString& text) {
        auto& choice = find<QComboBox>(name);
        choice.setCurrentText(text);
        Q_EMIT choice.activated(choice.currentIndex());
    };
    choose("coverage sensor", "cam");
    choose("sweep key", "yaw");
    enter("coverage values", "0, 90deg");
    ASSERT_TRUE(comesToShow(results, "Sweep of yaw"));
    willHandle([&](QDialog& dialog) { pickFile(dialog, scratch / "report.html"); });
    find<QAction>("save coverage").trigger();
    EXPECT_THAT(scratch.read("report.html"), HasSubstr("90°"));
    enter("coverage radius", "wide");
    EXPECT_TRUE(comesToShow(results, "'wide' is not a length"));
    EXPECT_FALSE(workspace.isModified());

    open(scratch.write(
        "big.sdf",
        worldOf(rig(sensorXml("cam", "camera", "<image><width>400</width><height>300</height></image>")))));
    find<QAction>("calibrate").trigger();
    EXPECT_TRUE(comesToShow(find<QTextBrowser>("calibration"), "400.000"));
}

} // namespace
} // namespace rigsight
