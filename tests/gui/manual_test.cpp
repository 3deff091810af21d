#include "tests/gui/window_fixture.h"

#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace rigsight {
namespace {

void clickWords(QTextBrowser& page, const QString& words) {
    QTextCursor place = page.document()->find(words);
    ASSERT_FALSE(place.isNull()) << words.toStdString();
    place.setPosition(place.selectionStart() + 2);
    page.setTextCursor(place);
    QTest::mouseClick(page.viewport(), Qt::LeftButton, {}, page.cursorRect(place).center());
}

std::string topLineOf(const QTextBrowser& page) {
    return page.cursorForPosition({40, 12}).block().text().toStdString();
}

TEST_F(Window, TheManualFollowsLinksToPagesAndHeadingsAndGoesBack) {
    press(Qt::Key_F1);
    auto& page = find<QTextBrowser>("manual page");
    ASSERT_TRUE(QTest::qWaitForWindowExposed(page.window()));
    EXPECT_EQ(topLineOf(page), "Manual");
    EXPECT_FALSE(find<QAction>("manual back").isEnabled());
    clickWords(page, "Build a road");
    ASSERT_EQ(page.document()->firstBlock().text().toStdString(), "Build a road");
    EXPECT_EQ(page.horizontalScrollBar()->maximum(), 0) << "its picture fits";
    EXPECT_GT(page.document()->size().height(), 600) << "and takes its room";

    clickWords(page, "lanes.");
    EXPECT_EQ(topLineOf(page), "The label camera");
    find<QAction>("manual back").trigger();
    find<QAction>("manual back").trigger();
    EXPECT_EQ(page.document()->firstBlock().text().toStdString(), "Rigsight");
    EXPECT_TRUE(
        page.viewport()->rect().contains(page.cursorRect(page.document()->find("Build a road")).center()));

    find<QLineEdit>("manual search").setText("uwsim scenes");
    QTest::keyClick(&find<QLineEdit>("manual search"), Qt::Key_Return);
    EXPECT_EQ(page.textCursor().selectedText().toStdString(), "UWSim scenes");
}

TEST_F(Window, ATableOfTheManualThatFollowsCodeStartsWithItsHeading) {
    press(Qt::Key_F1);
    auto& page = find<QTextBrowser>("manual page");
    ASSERT_TRUE(QTest::qWaitForWindowExposed(page.window()));
    page.setTextCursor(page.document()->find("What is expanded"));
    page.moveCursor(QTextCursor::PreviousCell);
    QTest::mouseClick(page.viewport(), Qt::LeftButton, {}, page.cursorRect().center() + QPoint(12, 0));
    const QTextTable* table = page.document()->find("rigsight set robot.xacro").currentTable();
    ASSERT_NE(table, nullptr);
    EXPECT_TRUE(table->cellAt(0, 0).firstCursorPosition().block().text().startsWith("rigsight set"));
}

} // namespace
} // namespace rigsight
