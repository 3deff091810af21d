#include "widgets/panels/source/code_view.h"

#include "widgets/common/text.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

namespace rigsight {
namespace {

/// Returns the lengths of the common prefix and, in the remainder, the common suffix. Neither splits a
/// surrogate pair.
std::pair<int, int> sharedEnds(const QString& a, const QString& b) {
    auto head = std::ranges::mismatch(a, b).in1 - a.begin();
    head -= head > 0 && a[head - 1].isHighSurrogate() ? 1 : 0;
    auto tail = std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin();
    tail -= tail > 0 && a[a.size() - tail].isLowSurrogate() ? 1 : 0;
    return {head, tail};
}

/// Returns how many editor positions (UTF-16 units) start at the byte at `offset`: 0, 1 or 2.
int positionsFrom(std::string_view text, size_t offset) {
    const auto byte = static_cast<unsigned char>(text[offset]);
    if ((byte & 0xC0U) == 0x80 || (byte == '\n' && offset > 0 && text[offset - 1] == '\r'))
        return 0;
    return byte >= 0xF0 ? 2 : 1;
}

size_t offsetAt(std::string_view text, qsizetype position) {
    size_t offset = 0;
    for (; offset < text.size() && (position > 0 || positionsFrom(text, offset) == 0); ++offset)
        position -= positionsFrom(text, offset);
    return offset;
}

} // namespace

void Highlighter::paintMatches(const QString& line, const QRegularExpression& pattern, const QColor& colour) {
    for (const QRegularExpressionMatch& match : pattern.globalMatch(line))
        setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), colour);
}

void Highlighter::highlightBlock(const QString& line) {
    constexpr int longestLine = 4000;
    static const QRegularExpression key(R"([\w"'/:.-]+(?=:(\s|$)))");
    static const QRegularExpression remark(R"((^|\s)#.*)");
    static const QRegularExpression added(R"(^\+.*)");
    static const QRegularExpression removed("^-.*");
    static const QRegularExpression heading(R"(^(@@|\+\+\+ |--- ).*)");
    const theme::Colours& colours = theme::colours();
    if (line.size() > longestLine)
        return;
    if (language_ == Language::Xml)
        return highlightXml(line);
    if (language_ == Language::Yaml) {
        paintMatches(line, key, colours.tag);
        return paintMatches(line, remark, colours.muted);
    }
    paintMatches(line, added, colours.added);
    paintMatches(line, removed, colours.error);
    paintMatches(line, heading, colours.tag);
}

void Highlighter::highlightXml(const QString& line) {
    static const QRegularExpression tag(R"(<[/?]?[\w:.-]*|[/?]?>)");
    static const QRegularExpression attribute(R"([\w:.-]+(?=\s*=\s*["']))");
    static const QRegularExpression string(R"((?<==)\s*("[^"]*"|'[^']*'))");
    static const QRegularExpression expression(R"(\$\{[^}]*\}|\$\([^)]*\))");
    const theme::Colours& colours = theme::colours();
    paintMatches(line, tag, colours.tag);
    paintMatches(line, attribute, colours.attribute);
    paintMatches(line, string, colours.string);
    paintMatches(line, expression, colours.added);

    constexpr int inComment = 1;
    setCurrentBlockState(0);
    for (qsizetype start = previousBlockState() == inComment ? 0 : line.indexOf("<!--"); start >= 0;) {
        const qsizetype close = line.indexOf("-->", start);
        const qsizetype end = close < 0 ? line.size() : close + 3;
        setFormat(static_cast<int>(start), static_cast<int>(end - start), colours.muted);
        setCurrentBlockState(close < 0 ? inComment : 0);
        start = line.indexOf("<!--", end);
    }
}

QString codeOf(std::string_view text) {
    return qt(text).replace("\r\n", "\n").replace('\r', '\n').replace(QChar::ParagraphSeparator, '\n');
}

int positionAt(std::string_view text, size_t offset) {
    int position = 0;
    for (size_t i = 0; i < std::min(offset, text.size()); ++i)
        position += positionsFrom(text, i);
    return position;
}

std::string withCode(const std::string& text, const QString& code, std::string_view lineEnd) {
    const QString old = codeOf(text);
    const auto [head, tail] = sharedEnds(old, code);
    const size_t from = offsetAt(text, head);
    return std::string(text).replace(
        from, offsetAt(text, old.size() - tail) - from,
        code.mid(head, code.size() - head - tail).replace('\n', qt(lineEnd)).toStdString());
}

CodeView::CodeView(bool numbered) : highlighter_(new Highlighter(document())) {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF());
    setFont(fixed);
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    setLineWrapMode(NoWrap);
    setUndoRedoEnabled(false);
    setAcceptDrops(false); // a dropped file is for the window to open
    margin_->setVisible(numbered);
    margin_->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeView::fitMargin);
    connect(this, &QPlainTextEdit::updateRequest, margin_, qOverload<>(&QWidget::update));
}

void CodeView::setCode(const QString& text, Highlighter::Language language) {
    highlighter_->setLanguage(language);
    setPlainText(text);
    selected_ = {};
    fitMargin();
}

int CodeView::updateCode(const QString& text) {
    const QString old = code();
    if (old == text)
        return -1;
    const auto [head, tail] = sharedEnds(old, text);
    QTextCursor cursor(document());
    cursor.setPosition(head);
    cursor.setPosition(static_cast<int>(old.size()) - tail, QTextCursor::KeepAnchor);
    cursor.insertText(text.mid(head, text.size() - head - tail));
    return cursor.position();
}

QString CodeView::code() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void CodeView::markSelected(int from, int to) {
    selected_ = QTextCursor(document());
    selected_.setPosition(std::min(from, document()->characterCount() - 1));
    selected_.setPosition(std::min(to, document()->characterCount() - 1), QTextCursor::KeepAnchor);
    margin_->update();
}

void CodeView::markFault(int line) {
    faultLine_ = line;
    QColor tint = theme::colours().error;
    tint.setAlphaF(0.16F);
    QTextEdit::ExtraSelection mark{QTextCursor(document()->findBlockByNumber(line - 1))};
    mark.format.setBackground(tint);
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    setExtraSelections(line > 0 ? QList{mark} : QList<QTextEdit::ExtraSelection>());
}

void CodeView::scrollTo(int position) {
    constexpr int linesAbove = 2;
    verticalScrollBar()->setValue(document()->findBlock(position).blockNumber() - linesAbove);
}

bool CodeView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride)
        if (const auto* key = static_cast<QKeyEvent*>(event);
            key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return true;
    if (event->type() == QEvent::StyleChange && isVisible()) {
        const QSignalBlocker quiet(this);
        highlighter_->rehighlight();
    }
    return QPlainTextEdit::event(event);
}

void CodeView::keyPressEvent(QKeyEvent* event) {
    if (isReadOnly() || (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter))
        return QPlainTextEdit::keyPressEvent(event);
    const QString line = textCursor().block().text().left(textCursor().positionInBlock());
    insertPlainText(
        '\n' + line.left(std::ranges::find_if_not(line, [](QChar c) { return c.isSpace(); }) - line.begin()));
    ensureCursorVisible();
}

void CodeView::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fitMargin();
}

void CodeView::fitMargin() {
    const int width =
        margin_->isHidden()
            ? 0
            : fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 100))) + 20;
    setViewportMargins(width, 0, 0, 0);
    margin_->setGeometry(contentsRect().x(), contentsRect().y(), width, contentsRect().height());
}

bool CodeView::eventFilter(QObject* watched, QEvent* event) {
    if (watched != margin_ || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    paintMargin();
    return true;
}

void CodeView::paintMargin() {
    const theme::Colours& colours = theme::colours();
    QPainter painter(margin_);
    painter.fillRect(margin_->rect(), colours.field);
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > margin_->height())
            break;
        const bool selected = selected_.hasSelection() && block.position() <= selected_.selectionEnd() &&
                              block.position() + block.length() > selected_.selectionStart();
        if (selected)
            painter.fillRect(QRectF(margin_->width() - 5, line.top(), 2, line.height()), colours.accent);
        painter.setPen(selected ? colours.text : colours.muted);
        if (block.blockNumber() + 1 == faultLine_)
            painter.setPen(colours.error);
        painter.drawText(QRectF(0, line.top(), margin_->width() - 11, line.height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

} // namespace rigsight
