#include "core/base/installation.h"
#include "tests/widgets/window_fixture.h"

#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace rigsight {
namespace {

template <typename Widget>
Widget& inManual(const QString& name) {
    for (const QWidget* window : QApplication::topLevelWidgets())
        if (auto* widget = window->findChild<Widget*>(name))
            return *widget;
    throw std::runtime_error("no widget is named " + name.toStdString());
}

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
    auto& page = inManual<QTextBrowser>("manual page");
    ASSERT_TRUE(QTest::qWaitForWindowExposed(page.window()));
    EXPECT_EQ(topLineOf(page), "Manual");
    EXPECT_FALSE(inManual<QAction>("manual back").isEnabled());
    clickWords(page, "Build a road");
    ASSERT_EQ(page.document()->firstBlock().text().toStdString(), "Build a road");
    EXPECT_EQ(page.horizontalScrollBar()->maximum(), 0) << "its image fits";
    EXPECT_GT(page.document()->size().height(), 600) << "and takes its room";

    clickWords(page, "lanes.");
    EXPECT_EQ(topLineOf(page), "The label camera");
    inManual<QAction>("manual back").trigger();
    inManual<QAction>("manual back").trigger();
    EXPECT_EQ(page.document()->firstBlock().text().toStdString(), "Rigsight");
    EXPECT_TRUE(
        page.viewport()->rect().contains(page.cursorRect(page.document()->find("Build a road")).center()));

    inManual<QLineEdit>("manual search").setText("uwsim scenes");
    QTest::keyClick(&inManual<QLineEdit>("manual search"), Qt::Key_Return);
    EXPECT_EQ(page.textCursor().selectedText().toStdString(), "UWSim scenes");
    EXPECT_TRUE(inManual<QLabel>("manual missing").text().isEmpty());
    QTest::keyClicks(&inManual<QLineEdit>("manual search"), " of Mars\r");
    EXPECT_FALSE(inManual<QLabel>("manual missing").text().isEmpty());
}

TEST_F(Window, TheManualScrollsWhileADialogIsOpenAndFitsItsPicturesToItsWidth) {
    find<QAction>("marker").trigger();
    QWidget* dialog = QApplication::activeModalWidget();
    ASSERT_NE(dialog, nullptr);
    dialog->activateWindow();
    ASSERT_TRUE(eventually([&] { return QApplication::activeWindow() == dialog; }));
    QTest::keyClick(dialog, Qt::Key_F1);
    auto& page = inManual<QTextBrowser>("manual page");
    ASSERT_TRUE(QTest::qWaitForWindowExposed(page.window()));
    clickWords(page, "Test markers");
    page.window()->resize(560, 400);
    EXPECT_TRUE(
        eventually([&] { return page.width() == 560 && page.horizontalScrollBar()->maximum() == 0; }));

    // Through the window system, which is where a modal dialog stops events.
    QTest::mouseClick(page.window()->windowHandle(), Qt::LeftButton, {},
                      page.verticalScrollBar()->mapTo(
                          page.window(), page.verticalScrollBar()->rect().center() + QPoint(0, 120)));
    EXPECT_GT(page.verticalScrollBar()->value(), 0);

    const QTextTable* command = page.document()->find("rigsight detect samples").currentTable();
    ASSERT_NE(command, nullptr);
    EXPECT_NE(command, page.document()->find("aruco_582").currentTable())
        << "its output is a block of its own";
}

TEST_F(Window, EveryPageOfTheManualFitsItsWidthAndShowsNoMarkup) {
    press(Qt::Key_F1);
    auto& page = inManual<QTextBrowser>("manual page");
    ASSERT_TRUE(QTest::qWaitForWindowExposed(page.window()));
    int pages = 0;
    for (const auto& entry : fs::recursive_directory_iterator(bundledManual().parent_path() / "docs")) {
        if (entry.path().extension() != ".md")
            continue;
        ++pages;
        Q_EMIT page.anchorClicked(QUrl::fromLocalFile(QString::fromStdString(entry.path())));
        EXPECT_TRUE(eventually([&] { return page.horizontalScrollBar()->maximum() == 0; })) << entry;
        for (const char* markup : {"\\|", "```", "<!-- Made from", "|---"})
            EXPECT_FALSE(page.toPlainText().contains(markup)) << entry << markup;
    }
    EXPECT_GT(pages, 30);
}

} // namespace
} // namespace rigsight
