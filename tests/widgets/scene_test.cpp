// The 3D panels, with the mouse.

#include "core/edits/scene/mount.h"
#include "core/edits/scene/move_edits.h"
#include "tests/widgets/scene_fixture.h"
#include "widgets/panels/cloud/cloud_panel.h"
#include "widgets/panels/cloud/cloud_window.h"
#include "widgets/panels/scene/scene_window.h"

#include <QComboBox>

namespace rigsight {
namespace {

using testing::HasSubstr;
using Kind = Entity::Kind;

TEST_F(WindowScene, DrawsBodiesAndTheSelectedFrustum) {
    const auto isFrustum = [](QColor c) {
        return std::abs(c.green() - 184) < 30 && c.blue() > c.red() + 150; // the first sensor's colour
    };
    EXPECT_TRUE(eventually(
        [&] { return onScreen("scene image", [](QColor c) { return c == QColor(255, 0, 0); }) > 1000; }));
    EXPECT_TRUE(eventually([&] { return onScreen("scene image", isFrustum) > 50; }));
    find<QAction>("scene frusta").trigger();
    workspace.select({});
    EXPECT_TRUE(eventually([&] { return onScreen("scene image", isFrustum) == 0; }));
}

TEST_F(WindowScene, DrawsWhileTheUiThreadHandlesNoEvents) {
    const auto red = [&] { return onScreen("scene image", [](QColor c) { return c == QColor(255, 0, 0); }); };
    ASSERT_TRUE(eventually([&] { return red() > 1000; }));
    settleScene();
    const int before = red();
    find<QAction>("view top").trigger();
    for (const QDeadlineTimer patience(30'000); red() == before && !patience.hasExpired();)
        QThread::msleep(10);
    EXPECT_NE(red(), before);
}

TEST_F(WindowScene, ThePictureFollowsTheWindowsSizeAndComesBackAfterHiding) {
    // These points are near the corners of the cube's top, so a picture of the wrong size misses them.
    const auto showsCube = [&] {
        const QImage screen = window.screen()->grabWindow(0).toImage();
        const auto isRed = [&](const Vec3& point) {
            return screen.pixelColor(surface()->mapToGlobal(placeOfPoint(point))) == QColor(255, 0, 0);
        };
        return isRed({2.9, 0.4, 0.5}) && isRed({2.1, -0.4, 0.5}) && !isRed({3.1, 0.6, 0.5});
    };
    settleScene();
    find<QAction>("scene frusta").trigger();
    workspace.select({});
    find<QAction>("view top").trigger();
    EXPECT_TRUE(eventually(showsCube));

    const QSize before = surface()->size();
    window.resize(window.size() - QSize(120, 160));
    ASSERT_TRUE(eventually([&] { return surface()->size() != before; }));
    EXPECT_TRUE(eventually(showsCube));

    for (int round = 0; round < 5; ++round) { // each time with a frame on its way
        scroll(surface(), {surface()->width() / 2, surface()->height() / 2}, round % 2 == 0 ? -1 : 1);
        window.hide();
        window.show();
        ASSERT_TRUE(eventually([&] { return surface()->isExposed(); }));
    }
    EXPECT_TRUE(eventually(showsCube));
}

TEST_F(WindowScene, PutsAD435OnARobotAimsItWithTheGizmoAndSaves) {
    // A public robot where the corpus is at hand, and otherwise the sample arm.
    const fs::path corpus = projectFolder() / "../shared/corpus/gazebo_ros_demos";
    const bool isPublic = isFolder(corpus);
    fs::copy(isPublic ? corpus : projectFolder() / "models/arm", scratch / "src",
             fs::copy_options::recursive);
    for (const auto& entry : fs::recursive_directory_iterator(scratch.folder()))
        fs::permissions(entry, fs::perms::owner_write, fs::perm_options::add);
    const fs::path file =
        scratch / (isPublic ? "src/rrbot_description/urdf/rrbot.xacro" : "src/arm.urdf.xacro");
    open(file, {.searchPaths = {scratch / "src"}});
    const std::string link = workspace.world().links[2].name;
    clickRow("tree", QString::fromStdString(link));
    showPanel("Library");
    enter("library search", "d435");
    ASSERT_NE(workspace.selectedSensor(), nullptr);
    const Entity sensor = workspace.selection();
    const Pose before = worldFromEntity(workspace.world(), sensor);

    settleScene();
    useTool(Qt::Key_E);
    press(Qt::Key_F);
    find<QAction>("snap 10 cm · 15°").trigger();
    dragRing(1, 4); // 30° about its own Y
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_FALSE(window.isWindowModified());

    const Document saved(file, {.searchPaths = {scratch / "src"}}, nullptr);
    const Pose step = before.inverse() * worldFromEntity(saved.world(), sensor);
    EXPECT_NEAR(xyzRpyOf(step)[4], 30 * degree, 1e-5);
    EXPECT_LT(step.translation().norm(), 2e-5);
    EXPECT_EQ(saved.world().links[parentChoices(saved.world(), sensor).current].name, link);
}

TEST_F(WindowScene, AClickSelectsAndADragOfAnArrowIsOneSnappedStep) {
    settleScene();
    QTest::mouseClick(surface(), Qt::LeftButton, {}, placeOfPoint({2.5, 0, 0.5}));
    ASSERT_EQ(workspace.selection(), (Entity{Kind::Model, "cube"}));
    useTool(Qt::Key_W);
    find<QAction>("snap 10 cm · 15°").trigger();
    const Vec3 grip = panel().tools()->gizmo()->outlineOf({0}).back();
    QTest::mousePress(surface(), Qt::LeftButton, {}, placeOfPoint(grip));
    QTest::mouseMove(surface(), placeOfPoint(grip + Vec3(0.2, 0, 0)));
    QTest::mouseMove(surface(), placeOfPoint(grip + Vec3(0.5, 0, 0)));
    EXPECT_TRUE(eventually([&] { return redColumns() == 40; }))
        << "the face is 2.5 m away before the release";
    EXPECT_EQ(text(), original);
    QTest::mouseRelease(surface(), Qt::LeftButton, {}, placeOfPoint(grip + Vec3(0.5, 0, 0)));
    EXPECT_THAT(text(), HasSubstr("<pose>3 0 0 0 0 0</pose>"));
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(text(), original);
}

TEST_F(WindowScene, PlacesASensorOnAFaceAndSteersItFromBehindItsLens) {
    settleScene();
    useTool(Qt::Key_P);
    QTest::mouseClick(surface(), Qt::LeftButton, {}, placeOfPoint({2, 0.2, 0.1}));
    const Pose placed = worldFromEntity(workspace.world(), workspace.selection());
    EXPECT_LT((placed.translation() - Vec3(2, 0.2, 0.1)).norm(), 0.03);
    EXPECT_LT((placed.linear().col(0) + Vec3::UnitX()).norm(), 1e-5) << "it looks out of the face";
    workspace.undo();

    settleScene();
    useTool(Qt::Key_L);
    const double focal = panel().view()->viewpoint().focalLength();
    drag(surface(), {300, 100}, {340, 100});
    EXPECT_NEAR(xyzRpyOf(worldFromEntity(workspace.world(), workspace.selection()))[5], 40 / focal, 1e-5);
    workspace.undo();
    EXPECT_EQ(text(), original);
}

TEST_F(WindowScene, ShowsPicksThinsAndExportsACloudInAChosenFrame) {
    open(scratch.write("w.sdf", worldOf(prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), glowing("1 0 0"), 3) +
                                        rig(sensorXml("cam", "rgbd_camera")))));
    showPanel("Cloud");
    const auto status = [&] { return find<QLabel>("cloud status").text(); };
    ASSERT_TRUE(eventually([&] { return status().startsWith("2,500 points"); })) << status().toStdString();
    EXPECT_TRUE(eventually(
        [&] { return onScreen("cloud", [](QColor c) { return c.red() > 200 && c.green() < 30; }) > 2000; }));

    auto& frame = find<QComboBox>("cloud frame");
    frame.setCurrentText("cam_optical");
    Q_EMIT frame.activated(frame.currentIndex());
    CloudWindow* view = dynamic_cast<CloudPanel&>(find<QWidget>("cloud")).view();
    const Vec2 place = view->viewpoint().project({2, 0.25, 0}).value();
    EXPECT_TRUE(eventually([&] {
        QTest::mouseClick(view, Qt::LeftButton, {}, QPointF(place.x(), place.y()).toPoint());
        return status().startsWith("x -0.2") && status().contains("z 2.000 m") &&
               status().contains("cube, label 3");
    })) << status().toStdString();

    auto& voxel = find<QComboBox>("cloud voxel");
    voxel.setCurrentText("25 cm");
    Q_EMIT voxel.activated(voxel.currentIndex());
    ASSERT_TRUE(eventually([&] { return status().contains(" points"); }));
    const int count = status().section(' ', 0, 0).toInt();
    EXPECT_THAT(count, testing::AllOf(testing::Ge(16), testing::Le(32)))
        << "4 by 4, on the border of two layers";
    willHandle([&](QDialog& dialog) { pickFile(dialog, scratch / "out.ply"); });
    find<QAction>("export cloud").trigger();
    EXPECT_THAT(scratch.read("out.ply"), HasSubstr("element vertex " + std::to_string(count)));
}

TEST_F(WindowScene, AViewThatClosesDuringItsFirstFrameLeavesNoCallToItsRenderer) {
    struct Calls : QObject {
        int count = 0;
        bool eventFilter(QObject* receiver, QEvent* event) override {
            count += event->type() == QEvent::MetaCall &&
                             receiver->inherits("Qt3DRender::Render::OffscreenSurfaceHelper")
                         ? 1
                         : 0;
            return false;
        }
    } calls;
    settleScene();
    {
        SceneWindow view;
        view.show();
        ASSERT_TRUE(QTest::qWaitForWindowExposed(&view));
        QTest::qSleep(1000); // Qt3D starts on its thread, while this one handles no events
        QCoreApplication::instance()->installEventFilter(&calls);
    }
    QTest::qWait(50);
    EXPECT_EQ(calls.count, 0);
}

} // namespace
} // namespace rigsight
