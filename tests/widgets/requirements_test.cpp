// The Requirements panel, its overlay in the 3D view, and the mount finder.

#include "core/edits/project/requirement_edits.h"
#include "core/edits/scene/drag_edits.h"
#include "tests/widgets/scene_fixture.h"
#include "widgets/panels/scene/coverage_overlay.h"

#include <QComboBox>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>

namespace rigsight {
namespace {

/// In milliseconds. A search is over ten times as slow under ASan.
constexpr int longestSearch = 900'000;

class WindowRequirements : public WindowScene {
protected:
    void SetUp() override {
        WindowScene::SetUp();
        open(scratch.write(
            "cart.urdf", "<robot name='cart'><link name='base'><visual><origin xyz='0 0 0.2'/><geometry><box "
                         "size='1 0.6 0.4'/></geometry></visual></link><gazebo reference='base'>" +
                             sensorXml("eye", "camera", "", "<pose>0.51 0 0.3 0 0.4 0</pose>") +
                             "</gazebo></robot>"));
        showPanel("Requirements");
        ASSERT_TRUE(eventually([&] { return covered() > 0; }));
    }
    double covered() { return panel().coverage()->verdict() ? panel().coverage()->verdict()->covered : -1; }
};

TEST_F(WindowRequirements, TheFormEditsTheProjectAndTheFloorShowsTheVerdict) {
    const double before = covered();
    const auto redOnFloor = [&] {
        return onScreen("scene image", [](QColor c) {
            return c.red() > 150 && c.green() < 105 && c.blue() < 105 && c.blue() > 35;
        });
    };
    EXPECT_TRUE(eventually([&] { return redOnFloor() > 20'000; }));
    enter("requirement within", "50 cm");
    ASSERT_EQ(requirementsOf(workspace.world()).size(), 1);
    EXPECT_EQ(requirementsOf(workspace.world())[0].within, 0.5);
    EXPECT_TRUE(eventually([&] { return covered() != before; }));
    EXPECT_TRUE(find<QLabel>("verdict").text().startsWith("Fails"));
    showPanel("Inspector");
    EXPECT_EQ(panel().coverage()->verdict(), nullptr);
}

TEST_F(WindowRequirements, TheVerdictFollowsADraggedSensor) {
    const double before = covered();
    const Entity eye{Entity::Kind::Sensor, "cart::base::eye"};
    workspace.live().tryOverrides(
        draggedTo(workspace.world(), {}, eye, poseAt({0.51, 0, 0.3}, {0, -1.2, 0})));
    EXPECT_TRUE(eventually([&] { return covered() == 0; })) << "it looks at the sky";
    workspace.live().endTrial();
    EXPECT_TRUE(eventually([&] { return covered() == before; }));
}

TEST_F(WindowRequirements, ALayoutStaysWhereOnePaintedAndIsOneUndoStep) {
    window.showNormal();
    window.setGeometry(0, 0, 1366, 768);
    find<QAction>("reset layout").trigger();
    showPanel("Requirements");
    find<QAction>("view top").trigger();
    settleScene();
    EXPECT_GE(std::min(find<QWidget>("verdict map").width(), find<QWidget>("verdict map").height()), 220);

    find<QTabWidget>("requirement tabs").setCurrentIndex(1);
    find<QPushButton>("mount paint").click();
    drag(surface(), placeOfPoint({-0.4, -0.2, 0.4}), placeOfPoint({-0.4, 0.2, 0.4}));
    ASSERT_FALSE(panel().coverage()->patches().empty());
    const double radius = panel().coverage()->patches()[0].radius;
    find<QSpinBox>("mount count").setValue(2);
    const double before = covered();
    find<QPushButton>("mount start").click();
    auto& apply = find<QPushButton>("mount apply");
    ASSERT_TRUE(QTest::qWaitFor([&] { return apply.isEnabled(); }, longestSearch));
    const double promised = covered();
    EXPECT_GT(promised, before + 0.2);

    apply.click();
    ASSERT_EQ(workspace.world().devices.size(), 2);
    for (const Device& device : workspace.world().devices)
        EXPECT_NEAR(workspace.world().links[device.links[0]].modelFromLink.translation().x(), -0.4,
                    radius + 0.06);
    EXPECT_TRUE(eventually([&] { return std::abs(covered() - promised) < 0.003; }));
    workspace.undo();
    EXPECT_TRUE(workspace.world().devices.empty());
}

TEST_F(WindowRequirements, ASearchCanBeStopped) {
    find<QTabWidget>("requirement tabs").setCurrentIndex(1);
    auto& start = find<QPushButton>("mount start");
    start.click();
    ASSERT_TRUE(
        QTest::qWaitFor([&] { return find<QListWidget>("mount layouts").count() > 0; }, longestSearch));
    EXPECT_EQ(start.text(), "Stop");
    start.click();
    EXPECT_TRUE(find<QPushButton>("mount apply").isEnabled()) << "the best so far can be used";
}

} // namespace
} // namespace rigsight
