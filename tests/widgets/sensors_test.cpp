// Motion, imitation, calibrations and devices, in the real window.

#include "core/edits/sensors/sensor_edits.h"
#include "tests/widgets/window_fixture.h"

#include <QAbstractSlider>
#include <QAction>
#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>

namespace rigsight {
namespace {

TEST_F(Window, ScrubsAndPlaysAProjectsMotionAndHoldsATriggeredCamera) {

    // The cube's face goes from 2 m to 5 m.
    open(scratch.write("p.rigsight.yaml", "version: 1\nmodel: robot.sdf\nmotion:\n  - {model: cube, "
                                          "waypoints: [[2.5, 0, 0], [5.5, 0, 0]], speed: 1}\n"));
    auto& time = find<QAbstractSlider>("time");
    time.setValue(time.maximum());
    ASSERT_TRUE(eventually([&] { return redColumns() == 20; }));
    find<QAction>("play").trigger();
    ASSERT_TRUE(eventually([&] { return redColumns() > 30; }));
    find<QAction>("play").trigger();

    select(Entity::Kind::Sensor, "rig::link::cam");
    ASSERT_FALSE(workspace.edit([](const Document& document, EditConsent) {
        return editSensor(document, "rig::link::cam", {{"camera/triggered", "true"}});
    }));
    time.setValue(0);
    find<QAction>("trigger").trigger();
    time.setValue(time.maximum());
    ASSERT_TRUE(eventually([&] {
        return find<PreviewTile>("preview boxes").pane()->truth.boxes.at(0).pixels.sizes().x() == 20;
    }));
    EXPECT_EQ(redColumns(), 50);
}

TEST_F(Window, ImportsACalibrationShowsItRectifiedAndPreviewsItAsGazebo) {
    const fs::path file = scratch.write(
        "cam.yaml",
        "image_width: 100\nimage_height: 80\ncamera_matrix: {data: [100, 0, 49.5, 0, 100, 39.5, 0, 0, 1]}\n"
        "distortion_model: plumb_bob\ndistortion_coefficients: {data: [1.28, 0, 0, 0, 0]}\n");
    willHandle([&](QDialog& dialog) { pickFile(dialog, file); });
    find<QAction>("import calibration").trigger();
    ASSERT_TRUE(eventually([&] { return redColumns() == 54; })); // 50 (1 + 1.28 / 16)
    EXPECT_EQ(window.findChildren<PreviewTile*>("preview cam").size(), 2);

    auto& as = find<QComboBox>("preview as");
    as.setCurrentIndex(as.findData("harmonic"));
    ASSERT_TRUE(eventually([&] { return redColumns() == 50; }));
    EXPECT_EQ(window.findChildren<PreviewTile*>("preview cam").size(), 1);
    as.setCurrentIndex(as.findData("classic-ros1"));
    EXPECT_TRUE(
        eventually([&] { return find<PreviewTile>("preview boxes").message().contains("gives nothing"); }));
}

TEST_F(Window, AddsSwapsAndSavesADeviceAndSaysWhatNeedsPhysics) {
    const Variable config("XDG_CONFIG_HOME", scratch / "config");
    select(Entity::Kind::Link, "rig::link");
    find<QAction>("add flir-lepton-3-5").trigger();
    ASSERT_TRUE(eventually([&] { return find<PreviewTile>("preview thermal").pane() != nullptr; }));
    find<QAction>("swap device").trigger();
    find<QComboBox>("device kind").setCurrentText("2D lidar");
    find<QSpinBox>("device field of view").setValue(360);
    find<QPushButton>("choose device").click();
    ASSERT_TRUE(eventually([&] { return workspace.selectedDevice()->preset == "rplidar-a1"; }));
    EXPECT_EQ(workspace.selectedSensor()->type, "gpu_lidar");
    willHandle([](QDialog& dialog) { dialog.accept(); });
    find<QAction>("save preset").trigger();
    find<QAction>("add my-device").trigger();
    EXPECT_EQ(workspace.world().sensors.size(), 4);

    find<QAction>("add contact").trigger();
    EXPECT_THAT(find<PreviewTile>("preview contact").message().toStdString(),
                testing::HasSubstr("need physics"));
}

} // namespace
} // namespace rigsight
