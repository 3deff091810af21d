#include "core/roads/road.h"
#include "tests/widgets/window_fixture.h"
#include "widgets/panels/roads/road_view.h"

#include <QListWidget>

namespace rigsight {
namespace {

TEST_F(Window, ARoadIsEditedOverItsTopViewAndDriven) {
    open(scratch.write("a.road.yaml", "version: 1\nsections:\n  - {type: straight, length: 2} # mine\n"));
    auto& view = find<RoadTopView>("road view");
    ASSERT_TRUE(eventually([&] { return view.isVisible(); }));
    find<QAction>("add left_arc").trigger();
    enter("road sections/1/angle", "180");
    EXPECT_LT((workspace.world().road->sections.at(1).middle.end().point - Vec2(2, 3)).norm(), 1e-9);
    enter("road sections/1/radius", "0.1");
    EXPECT_TRUE(find<QLabel>("road fault").text().contains("lane's width"));

    QTest::mouseClick(&view, Qt::LeftButton, {}, view.onScreen({1, 0}).toPoint());
    EXPECT_EQ(find<QListWidget>("road sections").currentRow(), 1);
    find<QAbstractButton>("road sections/0/obstacles").click();
    enter("road sections/0/obstacles/0/at", "150 cm");
    EXPECT_EQ(workspace.world().road->objects.at(0).place.point, Vec2(1.5, -0.2));
    find<QAction>("later").trigger();
    EXPECT_EQ(workspace.world().road->sections[0].type, "left_arc");
    workspace.undo();

    find<QAction>("sample car").trigger();
    find<QListWidget>("road sections").setCurrentRow(0);
    enter("road drive/speed", "2");
    EXPECT_NEAR(workspace.world().duration(), (2 + 1.7 * pi) / 2, 1e-9);
    EXPECT_TRUE(eventually([&] {
        const auto* tile = window.findChild<PreviewTile*>("preview labels");
        return tile && tile->pane() && tile->pane()->truth.road && tile->pane()->truth.boxes.size() == 1;
    }));
    ASSERT_FALSE(workspace.save());
    EXPECT_THAT(scratch.read("a.road.yaml"), testing::HasSubstr("obstacles: [{at: 1.5}]} # mine"));
    EXPECT_THAT(scratch.read("a.rigsight.yaml"), testing::HasSubstr("drive: {speed: 2}"));
    EXPECT_THAT(scratch.read("a.rigsight.yaml"), testing::HasSubstr("model: \"car.sdf\"\n"));
    EXPECT_EQ(scratch.read("car.sdf"), readFile(projectFolder() / "models/roads/car.sdf"));
}

} // namespace
} // namespace rigsight
