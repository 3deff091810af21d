// Building a scene, routing a robot, recording and playing, with the mouse.

#include "core/edits/project/route_edits.h"
#include "core/model/kinematics/placement.h"
#include "tests/widgets/scene_fixture.h"
#include "widgets/common/range_slider.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QSlider>

namespace rigsight {
namespace {

using testing::HasSubstr;

class WindowBuilding : public WindowScene {
protected:
    /// Opens a cart with a camera, a thermal camera and a lidar, in a hall from another folder.
    void SetUp() override {
        WindowScene::SetUp();
        const std::string mount = "<pose>0.35 0 0.4 0 0 0</pose><update_rate>5</update_rate>";
        const std::string lidar =
            "<sensor name='laser' type='gpu_lidar'>" + mount +
            "<lidar><scan><horizontal><samples>90</samples><min_angle>-1</min_angle><max_angle>1</"
            "max_angle></horizontal></scan><range><min>0.1</min><max>9</max></range></lidar></sensor>";
        open(scratch.write(
                 "mine/cart.urdf",
                 "<robot name='cart'><link name='base'><visual><origin xyz='0 0 0.15'/><geometry><box "
                 "size='0.6 0.4 0.3'/></geometry></visual></link><gazebo reference='base'>" +
                     sensorXml("eye", "camera", "", mount) + sensorXml("heat", "thermal", "", mount) + lidar +
                     "</gazebo></robot>"),
             {.surroundings = ReadOptions::Surroundings::WorldFile,
              .worldFile = scratch.write("vendor/hall.sdf", hall)});
        settleScene();
        find<QAction>("view top").trigger();
        while (!QRect({20, 20}, surface()->size() - QSize(40, 40))
                    .contains(QRect(placeOfPoint({3, 3, 0}), placeOfPoint({-1, -3, 0}))))
            scroll(surface(), {surface()->width() / 2, surface()->height() / 2}, -1);
        settleScene();
    }

    void add(const QString& title) {
        auto& menu = find<QMenu>("add to world");
        const QList<QAction*> entries = menu.actions();
        menu.popup(window.geometry().center());
        QTest::mouseClick(&menu, Qt::LeftButton, {},
                          menu.actionGeometry(*std::ranges::find(entries, title, &QAction::text)).center());
        settleScene();
    }
    void clickAt(double x, double y, Qt::MouseButton button = Qt::LeftButton) {
        QTest::mouseClick(surface(), button, {}, placeOfPoint({x, y, 0}), 500); // too slow for a double click
        settleScene();
    }
    RoutePlan route() const { return routeOf(workspace.world(), {Entity::Kind::Model, "cart"}); }
    std::string summary() { return find<QLabel>("route summary").text().toStdString(); }

    std::string hall = worldOf(prop("floor", "0 0 -0.1 0 0 0", boxOf("20 20 0.2")) +
                               prop("post", "2 -2 0.5 0 0 0", boxOf("0.4 0.4 1")));
};

TEST_F(WindowBuilding, AScenesRecordingPlaysInEveryStreamAtOnce) {
    add("Cube");
    willHandle([&](QDialog& files) {
        willHandle([](QDialog& units) { units.findChild<QPushButton*>("import")->click(); });
        pickFile(
            files,
            scratch.write("mine/wedge.obj",
                          "v 0 0 0\nv 300 0 0\nv 0 300 0\nv 0 0 300\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n"));
    });
    add("Mesh or CAD file…");
    add("Walking person");
    auto& tree = find<QTreeWidget>("tree");
    QStringList rows;
    for (int row = 0; row < tree.topLevelItemCount(); ++row)
        rows << tree.topLevelItem(row)->text(0);
    EXPECT_EQ(rows, QStringList({"cart", "box", "wedge", "person", "World"}));

    find<QAction>("route").trigger();
    settleScene();
    clickAt(0, 0); // selects the cart
    clickAt(1, 0);
    ASSERT_EQ(route().points.size(), 2);

    willHandle([](QDialog& dialog) {
        auto* coco = dialog.findChild<QCheckBox*>("coco");
        QTest::mouseClick(coco, Qt::LeftButton, {}, {8, coco->height() / 2});
        dialog.findChild<QPushButton*>("start")->click();
        auto* play = dialog.findChild<QPushButton*>("look");
        ASSERT_TRUE(eventually([&] { return play->isVisible(); }));
        play->click();
    });
    find<QAction>("record").trigger();
    ASSERT_TRUE(eventually(
        [&] { return window.findChild<PreviewTile*>("played mcap/eye/image/compressed") != nullptr; }));
    EXPECT_TRUE(isFolder(scratch / "mine/dataset/coco"));

    auto& slider = find<QSlider>("scrubber");
    const auto picturesNow = [&] {
        std::vector<SharedImage<Rgb8>> pictures;
        for (const char* stream : {"eye/image/compressed", "heat/image", "laser/scan"})
            if (const PreviewPane* pane = find<PreviewTile>(QString("played mcap/") + stream).pane())
                pictures.push_back(pane->display.image);
        return pictures;
    };
    ASSERT_TRUE(eventually([&] { return picturesNow().size() == 3; }));
    const auto first = picturesNow();
    drag(&slider, {4, slider.height() / 2}, {slider.width() / 2, slider.height() / 2});
    ASSERT_GT(slider.value(), 5);
    EXPECT_TRUE(eventually([&] { return std::ranges::equal(first, picturesNow(), std::not_equal_to()); }));
    EXPECT_TRUE(find<PreviewTile>("played mcap/eye/image/compressed").view().overlays().boxes);
    EXPECT_TRUE(find<QWidget>("played scene").isVisible());

    find<QAction>("close dataset").trigger();
    EXPECT_TRUE(eventually([&] {
        return onScreen("scene image", [](QColor c) { return c == QColor(70, 225, 150); }) > 100;
    })) << "the route is drawn again";

    EXPECT_EQ(workspace.save(), std::nullopt);
    EXPECT_EQ(scratch.read("vendor/hall.sdf"), hall);
    EXPECT_THAT(scratch.read("mine/hall_overlay.sdf"), HasSubstr("<scale>0.001 0.001 0.001</scale>"));
}

TEST_F(WindowBuilding, WaypointsAreAddedDraggedAndRemovedAndACollisionIsMarked) {
    find<QAction>("route").trigger();
    settleScene();
    clickAt(2, 0);
    clickAt(2, -3);
    ASSERT_EQ(route().points.size(), 3);
    EXPECT_TRUE(eventually([&] { return summary().find("hits post") != std::string::npos; })) << summary();
    EXPECT_TRUE(eventually(
        [&] { return onScreen("scene image", [](QColor c) { return c == QColor(255, 70, 70); }) > 100; }));

    drag(surface(), placeOfPoint({2, -3, 0}), placeOfPoint({2, 2, 0}));
    settleScene();
    EXPECT_LT((route().points.at(2) - Vec3(2, 2, 0)).norm(), 0.06);
    EXPECT_THAT(summary(), testing::Not(HasSubstr("hits")));
    clickAt(2, 0, Qt::RightButton);
    EXPECT_EQ(route().points.size(), 2);

    select(Entity::Kind::Model, "cart");
    enter("mount x", "1");
    EXPECT_LT((route().points.at(1) - Vec3(3, 2, 0)).norm(), 0.06) << "the route moves with its model";
}

TEST_F(WindowBuilding, ADriveWithTheArrowKeysIsKeptAsTheRoute) {
    find<QAction>("route").trigger();
    activate();
    find<QPushButton>("route drive").click();
    QTest::keyPress(&panel(), Qt::Key_Up);
    const auto cart = [&] {
        return workspace.live()
            .scene()
            ->placement()
            .worldFromModel[workspace.world().standaloneModel()]
            .translation();
    };
    EXPECT_TRUE(eventually([&] { return cart().x() > 0.3; }));
    QTest::keyRelease(&panel(), Qt::Key_Up);
    find<QPushButton>("route drive").click();
    ASSERT_EQ(route().points.size(), 2);
    EXPECT_GT(route().points[1].x(), 0.29);
    EXPECT_EQ(route().points[1].y(), 0);
    EXPECT_EQ(route().speed, 0.5);
}

TEST_F(WindowBuilding, APersonsFilesComeAndGoWithTheEditUntilItIsSaved) {
    add("Standing person");
    EXPECT_TRUE(isFile(scratch / "mine/person/person.dae"));
    workspace.undo();
    EXPECT_FALSE(fs::exists(scratch / "mine/person"));
    workspace.redo();
    EXPECT_TRUE(workspace.document()->snapshot().problems.empty());
    EXPECT_EQ(workspace.save(), std::nullopt);
    open(scratch / "robot.sdf");
    EXPECT_TRUE(isFile(scratch / "mine/person/person.dae"));
}

TEST_F(WindowBuilding, TheInspectorResizesAShape) {
    add("Cube");
    enter("size", "10 cm");
    EXPECT_EQ(std::get<BoxShape>(workspace.world()
                                     .links.at(indexOf(workspace.world(), {Entity::Kind::Link, "box::link"}))
                                     .visuals.at(0)
                                     .shape)
                  .size,
              Vec3::Constant(0.1));
}

TEST(WidgetRangeSlider, TheNearerHandleFollowsTheMouse) {
    RangeSlider slider({0, 10}, true);
    slider.resize(214, 20); // 200 pixels of travel
    slider.setValues(2, 8);
    std::pair<double, double> moved;
    QObject::connect(&slider, &RangeSlider::moved, [&](double low, double high) { moved = {low, high}; });
    QTest::mouseClick(&slider, Qt::LeftButton, {}, {7 + 120, 10});
    EXPECT_EQ(moved, std::pair(2.0, 6.0));
}

} // namespace
} // namespace rigsight
