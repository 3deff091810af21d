// The source editor: offsets between file and editor text, minimal updates, indentation and highlighting.

#include "tests/widgets/panel_fixture.h"
#include "widgets/common/theme.h"
#include "widgets/panels/source/code_view.h"

#include <QTextBlock>
#include <gtest/gtest.h>

#include <random>

namespace rigsight {
namespace {

/// Returns the colour of the first character of `word`, which is invalid if it is not highlighted.
QColor highlightOf(const CodeView& view, const QString& word) {
    const auto position = static_cast<int>(view.code().indexOf(word));
    const QTextBlock block = view.document()->findBlock(position);
    const int column = position - block.position();
    for (const QTextLayout::FormatRange& range : block.layout()->formats())
        if (column >= range.start && column < range.start + range.length)
            return range.format.foreground().color();
    return {};
}

/// Shows `text`, and lets the highlighter run.
void highlight(CodeView& view, const QString& text, Highlighter::Language language) {
    view.setCode(text, language);
    QCoreApplication::processEvents();
}

TEST(WidgetCodeText, EveryLineEndingBecomesOneLineFeed) {
    EXPECT_EQ(codeOf("a\r\nb\rc\nd\u2029e"), "a\nb\nc\nd\ne");
}

TEST(WidgetCodeText, PositionsCountUtf16UnitsAndOneForCrLf) {
    const std::string text = "é\r\n€😀x"; // 2, 2, 3, 4 and 1 bytes
    for (const auto& [offset, position] :
         {std::pair{0, 0}, {2, 1}, {4, 2}, {7, 3}, {11, 5}, {12, 6}, {99, 6}})
        EXPECT_EQ(positionAt(text, offset), position) << offset;
}

TEST(WidgetCodeText, TypingKeepsTheBytesOutsideTheChange) {
    EXPECT_EQ(withCode("a\r\nb\nc\r", "a\nB\nc\n", "\r\n"), "a\r\nB\nc\r");
    EXPECT_EQ(withCode("a\nb", "a\nnew\nb", "\r\n"), "a\nnew\r\nb");
    EXPECT_EQ(withCode("a\r\nb", "ab", "\n"), "ab");
    EXPECT_EQ(withCode("aaa", "aa", "\n"), "aa");
    EXPECT_EQ(withCode("", "x", "\n"), "x");
}

TEST(WidgetCodeText, AChangeNeverSplitsASurrogatePair) {
    EXPECT_EQ(withCode("<\U0001F600>", "<\U0001F601>", "\n"), "<\U0001F601>") << "the same first half";
    EXPECT_EQ(withCode("<\U0001F600>", "<\U0001F200>", "\n"), "<\U0001F200>") << "the same second half";
}

TEST(WidgetCodeText, AnyEditGivesAFileThatShowsAsTheEditedText) {
    const std::array<std::string, 7> pieces{"a", "b", "é", "😀", "😁", "\n", "\r\n"};
    std::mt19937 random(11);
    const auto anyText = [&] {
        std::string text;
        for (size_t left = random() % 6; left > 0; --left)
            text += pieces.at(random() % pieces.size());
        return text;
    };
    for (int trial = 0; trial < 500; ++trial) {
        const std::string file = anyText();
        const QString edited = codeOf(anyText());
        EXPECT_EQ(codeOf(withCode(file, edited, "\r\n")), edited);
        EXPECT_EQ(withCode(file, codeOf(file), "\r\n"), file);
    }
}

TEST(WidgetCodeView, AnUpdateReplacesOnlyWhatDiffers) {
    CodeView view(true);
    view.setCode("<a>1</a>\u00A0", Highlighter::Language::Xml);
    view.moveCursor(QTextCursor::NextCharacter);
    EXPECT_EQ(view.updateCode("<a>250</a>\u00A0"), 6);
    EXPECT_EQ(view.textCursor().position(), 1);
    EXPECT_EQ(view.code(), "<a>250</a>\u00A0");
    EXPECT_EQ(view.updateCode(view.code()), -1);
}

TEST(WidgetCodeView, ReturnKeepsTheIndentationUnlessReadOnly) {
    CodeView view(false);
    view.setCode("\t  <a> ", Highlighter::Language::Xml);
    view.moveCursor(QTextCursor::End);
    QTest::keyClick(&view, Qt::Key_Return);
    EXPECT_EQ(view.code(), "\t  <a> \n\t  ");
    view.setReadOnly(true);
    QTest::keyClick(&view, Qt::Key_Return);
    EXPECT_EQ(view.blockCount(), 2);
}

TEST(WidgetCodeView, AFaultMarksItsLineCountedFromOne) {
    CodeView view(true);
    view.setCode("one\ntwo\nthree", Highlighter::Language::Xml);
    view.markFault(2);
    ASSERT_EQ(view.extraSelections().size(), 1);
    EXPECT_EQ(view.extraSelections().front().cursor.block().text(), "two");
    view.markFault(0);
    EXPECT_TRUE(view.extraSelections().isEmpty());
}

TEST(WidgetHighlighter, ColoursXmlAndCommentsThatSpanLines) {
    const theme::Colours& colours = theme::colours();
    CodeView view(false);
    highlight(view, "<link name='base ${side}'>mass<!-- one\n<two/>\nthree --><four/>",
              Highlighter::Language::Xml);
    EXPECT_EQ(highlightOf(view, "link"), colours.tag);
    EXPECT_EQ(highlightOf(view, "name"), colours.attribute);
    EXPECT_EQ(highlightOf(view, "base"), colours.string);
    EXPECT_EQ(highlightOf(view, "side"), colours.added);
    EXPECT_EQ(highlightOf(view, "mass"), QColor());
    for (const char* commented : {"one", "two", "three"})
        EXPECT_EQ(highlightOf(view, commented), colours.muted) << commented;
    EXPECT_EQ(highlightOf(view, "four"), colours.tag);
}

TEST(WidgetHighlighter, ColoursYamlKeysAndComments) {
    CodeView view(false);
    highlight(view, "model: a#b # remark: no", Highlighter::Language::Yaml);
    EXPECT_EQ(highlightOf(view, "model"), theme::colours().tag);
    EXPECT_EQ(highlightOf(view, "b "), QColor());
    EXPECT_EQ(highlightOf(view, "remark"), theme::colours().muted);
}

TEST(WidgetHighlighter, TellsADiffsHeadingsFromItsChanges) {
    CodeView view(false);
    highlight(view, "--- before\n+++ after\n-old\n+new\n same", Highlighter::Language::Diff);
    EXPECT_EQ(highlightOf(view, "before"), theme::colours().tag);
    EXPECT_EQ(highlightOf(view, "after"), theme::colours().tag);
    EXPECT_EQ(highlightOf(view, "old"), theme::colours().error);
    EXPECT_EQ(highlightOf(view, "new"), theme::colours().added);
    EXPECT_EQ(highlightOf(view, "same"), QColor());
}

} // namespace
} // namespace rigsight
