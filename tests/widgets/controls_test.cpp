// The shared controls: actions, text boxes, the tree search, sections and labels.

#include "tests/widgets/panel_fixture.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

using testing::ElementsAre;

TEST(WidgetControls, ACommandsTooltipHasItsTextFirstShortcutAndHelp) {
    QWidget owner;
    int calls = 0;
    QAction* save = addCommand(&owner, {"save", "&Save…", {Qt::CTRL | Qt::Key_S, Qt::Key_F5}, "Writes it"},
                               [&] { ++calls; });
    EXPECT_EQ(save->toolTip(), "<b>Save (Ctrl+S)</b><br>Writes it");
    EXPECT_EQ(save->shortcuts().size(), 2);
    EXPECT_EQ(&childOf<QAction>(owner, "save"), save);
    save->trigger();
    EXPECT_EQ(calls, 1);
    save->setText("Save again");
    EXPECT_EQ(save->iconText(), "Save") << "the toolbar's text stays";
    EXPECT_EQ(addCommand(&owner, {"other", "Other"}, {})->toolTip(), "Other");
}

TEST(WidgetControls, ACommandsIconFollowsItsNameUnlessAnotherIsGiven) {
    QWidget owner;
    EXPECT_FALSE(addCommand(&owner, {"save", "A"}, {})->icon().isNull());
    EXPECT_TRUE(addCommand(&owner, {"save image", "B"}, {})->icon().isNull());
    EXPECT_FALSE(
        addCommand(&owner, {.name = "save image", .text = "C", .icon = "save"}, {})->icon().isNull());
}

TEST(WidgetControls, AToggleReportsClicksButNotChangesFromCode) {
    QWidget owner;
    std::vector<bool> reports;
    QAction* toggle = addToggle(&owner, {"grid", "Grid"}, [&](bool on) { reports.push_back(on); });
    toggle->trigger();
    toggle->trigger();
    toggle->setChecked(true);
    EXPECT_THAT(reports, ElementsAre(true, false));
}

TEST(WidgetControls, ATextBoxIsEditedOnlyWhenTheUserHasChangedIt) {
    const std::unique_ptr<QLineEdit> box(newTextBox("box"));
    QStringList edits;
    onEdited(box.get(), [&] { edits << box->text(); });
    box->setText("from code");
    QTest::keyClick(box.get(), Qt::Key_Return);
    commitText(*box, "typed");
    QTest::keyClick(box.get(), Qt::Key_Return);
    EXPECT_THAT(edits, ElementsAre("typed"));
}

TEST(WidgetControls, ATextBoxClaimsUndoOnlyWhileItHoldsTyping) {
    const std::unique_ptr<QLineEdit> box(newTextBox("box"));
    const auto claims = [&](Qt::Key key) {
        QKeyEvent event(QEvent::ShortcutOverride, key, Qt::ControlModifier);
        event.ignore();
        QCoreApplication::sendEvent(box.get(), &event);
        return event.isAccepted();
    };
    EXPECT_FALSE(claims(Qt::Key_Z));
    EXPECT_TRUE(claims(Qt::Key_A));
    retype(*box, "12");
    EXPECT_TRUE(claims(Qt::Key_Z));
    EXPECT_FALSE(claims(Qt::Key_E));
}

TEST(WidgetControls, AControlCanIgnoreTheWheel) {
    const std::unique_ptr<QSpinBox> box(newSpinBox("count", 2, 500, 120));
    sendWheel(*box, {5, 5}, 1);
    EXPECT_EQ(box->value(), 121);
    ignoreWheel(box.get());
    sendWheel(*box, {5, 5}, 1);
    EXPECT_EQ(box->value(), 121);
}

TEST(WidgetControls, ADelayThatIsRestartedActsOnce) {
    int calls = 0;
    Delay delay(1, [&] { ++calls; });
    delay.start();
    delay.start();
    ASSERT_TRUE(eventually([&] { return !delay.isActive(); }));
    EXPECT_EQ(calls, 1);
}

TEST(WidgetControls, ReturnPressesNoButtonOfAFormDialogButEscapeClosesIt) {
    FormDialog dialog;
    int clicks = 0;
    QPushButton* start = newButton("start", "Start", [&] { ++clicks; });
    stackIn(&dialog, {newTextBox("field"), start});
    start->setDefault(true);
    dialog.show();
    commitText(childOf<QLineEdit>(dialog, "field"), "1");
    QTest::keyClick(&dialog, Qt::Key_Enter);
    EXPECT_EQ(clicks, 0);
    QTest::keyClick(&dialog, Qt::Key_Escape);
    EXPECT_FALSE(dialog.isVisible());
}

TEST(WidgetControls, AReplacedPageLivesUntilTheEventLoopRuns) {
    QScrollArea area;
    const QPointer<QWidget> first = newPageIn(area)->parentWidget();
    const QWidget* second = newPageIn(area)->parentWidget();
    EXPECT_EQ(area.widget(), second);
    EXPECT_FALSE(first.isNull());
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    EXPECT_TRUE(first.isNull());
}

TEST(WidgetControls, ASectionRemembersFoldingUnderTheFirstPartOfItsTitle) {
    const FreshSettings settings;
    const auto isOpen = [](const QString& title) {
        Section section(title);
        return section.addRow("Row", new QWidget)->isVisibleTo(&section);
    };
    EXPECT_TRUE(isOpen("Lens · camera 1"));
    EXPECT_FALSE(isOpen("Advanced"));
    childOf<QToolButton>(Section("Lens · camera 1"), "group Lens · camera 1").click();
    EXPECT_FALSE(isOpen("Lens · camera 2"));
    EXPECT_TRUE(isOpen("Noise"));
}

TEST(WidgetControls, AnElidedLabelDoesNotWidenItsPanel) {
    const ElidedLabel label(QString(300, 'W'), "muted");
    EXPECT_EQ(label.minimumSizeHint().width(), ElidedLabel("W", "muted").minimumSizeHint().width());
}

TEST(WidgetControls, TextFromFilesIsNeverTakenForHtml) {
    EXPECT_EQ(tooltipOf("<b> & é\nnext"), "<p>&lt;b&gt; &amp; é<br>next</p>");
    EXPECT_EQ(std::unique_ptr<QLabel>(wrappedLabel("<b>"))->textFormat(), Qt::PlainText);
    EXPECT_EQ(sentenceFrom("élan is missing"), "Élan is missing.");
}

TEST(WidgetControls, EachSeverityHasASquareIcon) {
    for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error})
        EXPECT_EQ(theme::icon(severity).pixmap({40, 24}, 1.0).size(), QSize(24, 24));
}

/// robot > {arm > {wrist camera}, base > {lidar}} and table.
class WidgetTreeSearch : public testing::Test {
protected:
    WidgetTreeSearch() {
        auto* robot = new QTreeWidgetItem(&tree, {"robot"});
        new QTreeWidgetItem(new QTreeWidgetItem(robot, {"arm"}), {"wrist camera"});
        auto* lidar = new QTreeWidgetItem(new QTreeWidgetItem(robot, {"base"}), {"lidar"});
        lidar->setData(0, Qt::AccessibleDescriptionRole, "gpu_ray");
        new QTreeWidgetItem(&tree, {"table"});
    }

    /// Returns the rows that are shown, with a star after each match.
    std::string rowsFor(const QString& words) {
        box->setText(words);
        QStringList rows;
        for (QTreeWidgetItemIterator row(&tree); *row; ++row)
            if (!(*row)->isHidden())
                rows << (*row)->text(0) + ((*row)->data(0, matchRole).toBool() ? "*" : "");
        return rows.join(", ").toStdString();
    }

    QTreeWidget tree;
    std::unique_ptr<QLineEdit> box{newSearchBox("search", &tree)};
};

TEST_F(WidgetTreeSearch, ShowsAMatchWithItsAncestorsUnfolded) {
    EXPECT_EQ(rowsFor("CAMERA"), "robot, arm, wrist camera*");
    EXPECT_TRUE(tree.topLevelItem(0)->isExpanded());
    EXPECT_TRUE(tree.topLevelItem(0)->child(0)->isExpanded());
    EXPECT_FALSE(tree.topLevelItem(0)->child(1)->isExpanded());
}

TEST_F(WidgetTreeSearch, KeepsTheChildrenOfAMatchFolded) {
    EXPECT_EQ(rowsFor("base"), "robot, base*, lidar");
    EXPECT_FALSE(tree.topLevelItem(0)->child(1)->isExpanded());
}

TEST_F(WidgetTreeSearch, FindsWordsAlongAPathAndInDescriptions) {
    EXPECT_EQ(rowsFor("lidar  robot"), "robot, base, lidar*");
    EXPECT_EQ(rowsFor("gpu_ray"), "robot, base, lidar*");
    EXPECT_EQ(rowsFor("arm lidar"), "");
    EXPECT_EQ(rowsFor(""), "robot, arm, wrist camera, base, lidar, table");
}

} // namespace
} // namespace rigsight
