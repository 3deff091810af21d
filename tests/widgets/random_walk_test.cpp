// Whatever a user does, in whatever order, nothing crashes and undo leads back.

#include "tests/widgets/scene_fixture.h"

#include <QAbstractSlider>
#include <QCheckBox>
#include <QComboBox>
#include <QInputDialog>
#include <QPlainTextEdit>
#include <QRegularExpression>

#include <iostream>
#include <random>

namespace rigsight {
namespace {

class WindowWalk : public WindowScene {
protected:
    int below(qsizetype count) { return static_cast<int>(random_() % count); }
    template <typename Item>
    Item anyOf(const QList<Item>& items) {
        return items[below(items.size())];
    }
    QPoint anywhereIn(QSize size) { return {below(size.width()), below(size.height())}; }

    template <typename Control>
    Control* anyControlIn(const QString& panel) {
        QList<Control*> controls = find<QWidget>(panel).findChildren<Control*>();
        controls.removeIf(
            [](const QWidget* control) { return !control->isVisible() || !control->isEnabled(); });
        return controls.isEmpty() ? nullptr : anyOf(controls);
    }

    /// Agrees to any question about an edit, and names no file.
    static void answerDialog() {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (auto* input = qobject_cast<QInputDialog*>(dialog)) {
            input->setTextValue(input->textValue() + "x");
            input->accept();
        } else if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
            box->buttons().front()->click();
        } else if (dialog && dialog->objectName() != "wait") {
            dialog->reject();
        }
    }

    void selectRow() {
        showPanel("Models");
        auto& tree = find<QTreeWidget>("tree");
        QTreeWidgetItem* row = anyOf(tree.findItems("*", Qt::MatchWildcard | Qt::MatchRecursive));
        tree.scrollToItem(row);
        QTest::mouseClick(tree.viewport(), Qt::LeftButton,
                          below(5) == 0 ? Qt::ControlModifier : Qt::NoModifier,
                          tree.visualItemRect(row).center());
    }

    void editField() {
        showPanel("Inspector");
        if (auto* box = anyControlIn<QLineEdit>("inspector"))
            enter(box->objectName(),
                  anyOf<QString>({"1", "2", "0.3", "0.05", "8", "24", "40", "-1", "abc", "1e99"}));
    }

    void useControl() {
        showPanel("Inspector");
        if (auto* choice = anyControlIn<QComboBox>("inspector"); choice && below(2) == 0)
            QTest::keyClick(choice, below(2) == 0 ? Qt::Key_Down : Qt::Key_Up);
        else if (auto* flag = anyControlIn<QCheckBox>("inspector"))
            flag->click();
    }

    void useCommand() {
        auto& action =
            find<QAction>(anyOf<QString>({"duplicate", "rename", "delete", "delete", "add imu",
                                          "add thermal_camera", "add rplidar-a1", "undo", "redo"}));
        action.trigger();
    }

    void addProp() {
        showPanel("Library");
        enter("library search", anyOf<QString>({"drink", "cone", "point light", "chair"}));
    }

    void useScene() {
        showPanel("Scene");
        useTool(anyOf<Qt::Key>({Qt::Key_Q, Qt::Key_W, Qt::Key_W, Qt::Key_E, Qt::Key_P, Qt::Key_L}));
        press(Qt::Key_F);
        const auto gizmo = panel().tools()->gizmo();
        const QPoint from =
            gizmo ? placeOfPoint(gizmo->outlineOf({below(3)}).back()) : anywhereIn(surface()->size());
        drag(surface(), from, from + (below(3) == 0 ? QPoint() : anywhereIn({60, 60}) - QPoint(30, 30)));
    }

    void typeInSource() {
        showPanel("Source");
        auto& source = find<QPlainTextEdit>("source");
        source.setFocus();
        QTextCursor cursor = source.textCursor();
        cursor.setPosition(below(source.document()->characterCount() / 2));
        source.setTextCursor(cursor);
        if (!source.find(QRegularExpression("</\\w+>")))
            return;
        press(Qt::Key_Right);
        const bool typo = below(4) == 0;
        QTest::keyClicks(&source, typo ? "<oops" : "<!-- typed -->");
        QTest::qWait(80);
        if (typo && below(2) == 0)
            QTest::keyClicks(&source, "/>");
        else if (typo)
            press(Qt::Key_Z, Qt::ControlModifier);
        Q_EMIT workspace.aboutToUseText();
    }

    void lookAround() {
        showPanel(anyOf<QString>({"Cloud", "Joints", "Arguments", "Scene"}));
        find<QAction>(anyOf<QString>({"tiles", "single", "featured", "pin", "measure", "histogram",
                                      "overlay masks", "step-forward", "rewind"}))
            .trigger();
        if (auto* tile = anyControlIn<PreviewTile>("previews"); tile && tile->pane()) {
            scroll(&tile->view(), anywhereIn(tile->size()), below(5) - 2);
            drag(&tile->view(), anywhereIn(tile->size()), anywhereIn(tile->size()));
        }
    }

    void useTimeline() {
        auto& ruler = find<QAbstractSlider>("time");
        QTest::mouseClick(&ruler, Qt::LeftButton, {}, anywhereIn(ruler.size()));
        find<QAbstractButton>("keyframe").click();
    }

    std::string allText() const {
        const SourceSet texts = workspace.texts();
        std::string all;
        for (FileId id = 0; id < texts.size(); ++id)
            all += texts.file(id).text();
        return all;
    }

private:
    std::mt19937 random_{static_cast<unsigned>(qEnvironmentVariableIntValue("RIGSIGHT_TEST_SEED")) + 2026};
};

TEST_F(WindowWalk, EditsUndosAndPanelSwitchesWithJobsInFlight) {
    QTimer clerk;
    QObject::connect(&clerk, &QTimer::timeout, &answerDialog);
    clerk.start(10);

    const std::string rover = readFile(projectFolder() / "models/rover/model.sdf");
    fs::copy(projectFolder() / "models/rover", scratch / "rover", fs::copy_options::recursive);
    open(scratch / "rover/model.sdf");
    const auto editCoverage = [&] {
        showPanel("Coverage");
        enter(anyOf<QString>({"coverage height", "coverage radius", "coverage width", "coverage distance"}),
              anyOf<QString>({"0.2", "0.5", "1", "3", "8"}));
        QTest::qWait(400); // the panel's pause before it starts
    };
    const std::vector<std::function<void()>> actions{
        editCoverage,
        editCoverage,
        editCoverage,
        editCoverage,
        [&] {
            selectRow();
            editField();
        },
        [&] { find<QAction>("undo").trigger(); },
        [&] { showPanel(anyOf<QString>({"Detect", "Problems", "Export", "Cloud", "Scene"})); }};
    for (int step = 0; step < 40; ++step) {
        activate();
        actions[below(std::ssize(actions))]();
        QTest::qWait(below(400));
    }
    editCoverage();
    EXPECT_TRUE(eventually([&] { return find<QAction>("save coverage").isEnabled(); }))
        << "the last job still ends";
    while (find<QAction>("undo").isEnabled())
        find<QAction>("undo").trigger();
    EXPECT_EQ(text(), rover);
}

TEST_F(WindowWalk, FiveHundredRandomActionsAreAllUndone) {
    QTimer clerk;
    QObject::connect(&clerk, &QTimer::timeout, &answerDialog);
    clerk.start(10);
    const std::vector<std::function<void()>> actions{
        [&] { typeInSource(); }, [&] { selectRow(); },  [&] { selectRow(); },  [&] { editField(); },
        [&] { editField(); },    [&] { editField(); },  [&] { useControl(); }, [&] { useCommand(); },
        [&] { useCommand(); },   [&] { addProp(); },    [&] { useScene(); },   [&] { useScene(); },
        [&] { lookAround(); },   [&] { useTimeline(); }};
    const QAction& redo = find<QAction>("redo");
    int edits = 0;
    int typed = 0;
    for (int step = 0; step < 500; ++step) {
        activate();
        const std::string before = allText();
        const bool couldRedo = redo.isEnabled();
        const int chosen = below(std::ssize(actions));
        actions[chosen]();
        if (allText() != before && !couldRedo && !redo.isEnabled()) { // so neither an undo nor a redo
            ++edits;
            typed += chosen == 0 ? 1 : 0;
        }
    }
    EXPECT_GE(edits, 100);
    EXPECT_GE(typed, 10);
    std::cout << edits << " edits, " << typed << " of them typed\n";

    activate();
    find<QWidget>("previews").setFocus();
    for (int step = 0; step < 1000 && find<QAction>("undo").isEnabled(); ++step)
        press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(allText(), original);
    EXPECT_FALSE(workspace.save());
    EXPECT_EQ(scratch.read("robot.sdf"), original);
    EXPECT_EQ(std::ranges::distance(fs::directory_iterator(scratch.folder())), 1);
}

} // namespace
} // namespace rigsight
