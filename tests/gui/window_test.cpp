// Drives the real window with mouse and key events.

#include "core/base/text.h"
#include "core/run/preview_loop.h"
#include "tests/support/worlds.h"
#include "widgets/main_window.h"
#include "widgets/preview/preview_tile.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QProgressBar>
#include <QScreen>
#include <QSlider>
#include <QSpinBox>
#include <QTest>
#include <QTimer>
#include <QTreeWidget>
#include <nlohmann/json.hpp>

namespace rigsight {
namespace {

using testing::HasSubstr;

// A red cube whose face is 2 m ahead and 1 m wide: 50 pixels at the focal length of 100.
const std::string original = worldOf(
    "<!-- mine -->\n<scene><background>0 0 0</background></scene>" +
    prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), "<material><emissive>1 0 0</emissive></material>", 3) +
    rig(sensorXml("cam", "camera") + sensorXml("boxes", "boundingbox")));

bool eventually(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, 60000);
}

class Window : public testing::Test {
protected:
    void SetUp() override {
        window.show();
        window.activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
        open(scratch.write("robot.sdf", original));
        ASSERT_TRUE(eventually([&] { return redColumns() == 50; }));
    }

    void open(const fs::path& file) {
        workspace.open(file, {});
        ASSERT_TRUE(eventually([&] { return !workspace.isOpening(); }));
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    template <typename Widget>
    Widget& find(const QString& name) {
        if (auto* widget = window.findChild<Widget*>(name))
            return *widget;
        throw std::runtime_error("no widget is named " + name.toStdString());
    }

    void type(const QString& field, const QString& text) {
        auto& box = find<QLineEdit>(field);
        QTest::mouseClick(&box, Qt::LeftButton);
        box.setFocus();
        QTest::keyClick(&box, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&box, text);
    }
    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    }

    /// How many pixels of the camera preview's middle row show the cube.
    int redColumns() {
        const PreviewPane* pane = find<PreviewTile>("preview cam").pane();
        if (!pane)
            return -1;
        const Image<Rgb8>& image = *pane->picture.image;
        return static_cast<int>(
            std::count_if(&image.at(0, 40), &image.at(0, 41), [](Rgb8 p) { return p.r > 187; }));
    }

    /// Pixels of a colour in a panel, read from the screen so that the 3D view counts too.
    int onScreen(const QString& panel, const std::function<bool(QColor)>& matches) {
        const auto& widget = find<QWidget>(panel);
        const QImage shot =
            window.screen()->grabWindow(0).toImage().copy({widget.mapToGlobal(QPoint()), widget.size()});
        int count = 0;
        for (int y = 0; y < shot.height(); ++y)
            for (int x = 0; x < shot.width(); ++x)
                count += matches(shot.pixelColor(x, y)) ? 1 : 0;
        return count;
    }

    /// Clicks that button of the next message box.
    static void willAnswer(QMessageBox::StandardButton answer) {
        QTimer::singleShot(0, [answer] {
            qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(answer)->click();
        });
    }

    const std::string& text() const { return workspace.document()->sources().file(0).text(); }

    Scratch scratch;
    Workspace workspace;
    MainWindow window{workspace, {}};
};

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
    const QPoint handle(5 + (slider.width() - 11) * (slider.value() - slider.minimum()) /
                                (slider.maximum() - slider.minimum()),
                        slider.height() / 2);
    QTest::mousePress(&slider, Qt::LeftButton, {}, handle);
    for (const int step : {10, 20, 30})
        QTest::mouseMove(&slider, handle + QPoint(step, 0));
    EXPECT_TRUE(eventually([&] { return redColumns() < 45; }));
    EXPECT_EQ(text(), original);
    QTest::mouseRelease(&slider, Qt::LeftButton, {}, handle + QPoint(30, 0));
    EXPECT_NEAR(std::get<double>(workspace.selectedSensor()->settings.at("camera/horizontal_fov")),
                slider.value() * degree, 1e-6);
    workspace.undo();
    EXPECT_EQ(text(), original);
}

TEST_F(Window, ABadValueIsExplainedAndNotWritten) {
    type("camera/clip/near", "500");
    press(Qt::Key_Return);
    EXPECT_TRUE(find<QLabel>("camera/clip/near error").isVisible());
    EXPECT_THAT(find<QLabel>("camera/clip/near error").text().toStdString(), HasSubstr("not below"));
    EXPECT_EQ(text(), original);
}

TEST_F(Window, TheTreeSelectsAndBoxesAreOverlaid) {
    auto& tree = find<QTreeWidget>("tree");
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {},
                      tree.visualItemRect(tree.findItems("boxes", Qt::MatchRecursive).at(0)).center());
    EXPECT_EQ(find<QComboBox>("camera/box_type").currentData(), "visible_2d");
    const Rgb8 tint = colourOf({3, 1});
    EXPECT_TRUE(eventually([&] {
        return onScreen("preview boxes", [&](QColor c) { return c == QColor(tint.r, tint.g, tint.b); }) > 100;
    }));
    QTest::keyClick(&find<QComboBox>("camera/box_type"), Qt::Key_End);
    EXPECT_THAT(text(), HasSubstr("<box_type>3d</box_type>"));
}

TEST_F(Window, TheSceneViewDrawsBodiesAndTheSelectedFrustum) {
    const auto isFrustum = [](QColor c) {
        return std::abs(c.green() - theme::accent.green()) < 50 && c.red() > c.blue() + 80;
    };
    EXPECT_TRUE(eventually(
        [&] { return onScreen("scene", [](QColor c) { return c == QColor(255, 0, 0); }) > 1000; }));
    EXPECT_TRUE(eventually([&] { return onScreen("scene", isFrustum) > 50; }));
    workspace.select({});
    EXPECT_TRUE(eventually([&] { return onScreen("scene", isFrustum) == 0; }));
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
    EXPECT_TRUE(find<QListWidget>("problems").isVisible());
    EXPECT_THAT(find<QListWidget>("problems").item(0)->text().toStdString(), HasSubstr("torn.sdf:2"));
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
    for (const auto& [answer, expected] : {std::pair{QMessageBox::Cancel, shared},
                                           {QMessageBox::Yes, alone},
                                           {QMessageBox::YesToAll, replaceAll(shared, "'30'", "'12'")}}) {
        window.activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
        type("update_rate", "12");
        willAnswer(answer);
        press(Qt::Key_Return);
        EXPECT_EQ(text(), expected);
        workspace.undo();
    }
}

TEST_F(Window, ExportsTheSelectedSensor) {
    QTest::keyClick(&window, Qt::Key_E, Qt::ControlModifier);
    QTest::keyClick(&find<QComboBox>("target"), Qt::Key_Down);
    QTest::keyClick(&find<QComboBox>("format"), Qt::Key_Down);
    QTest::mouseClick(&find<QAbstractButton>("copy"), Qt::LeftButton);
    EXPECT_THAT(
        QApplication::clipboard()->text().toStdString(),
        testing::AllOf(HasSubstr("<gazebo reference=\"link\">"), HasSubstr("libgazebo_ros_camera.so")));
}

TEST_F(Window, RecordsWithProgressAndCancels) {
    QTest::keyClick(&window, Qt::Key_R, Qt::ControlModifier);
    find<QLineEdit>("folder").setText(QString::fromStdString(scratch / "data"));
    find<QSpinBox>("frames").setValue(1000000);
    QTest::mouseClick(&find<QAbstractButton>("start"), Qt::LeftButton);
    ASSERT_TRUE(eventually([&] { return find<QProgressBar>("progress").value() >= 3; }));
    QTest::mouseClick(&find<QAbstractButton>("close"), Qt::LeftButton);
    ASSERT_TRUE(eventually([&] { return find<QLabel>("status").text().startsWith("Cancelled"); }));
    EXPECT_EQ(nlohmann::json::parse(scratch.read("data/coco/annotations.json"))["images"].size(),
              2 * find<QProgressBar>("progress").value());
}

} // namespace
} // namespace rigsight
