#pragma once

#include "widgets/panels/source/highlighter.h"

#include <QPlainTextEdit>

namespace rigsight {

/// Highlighted text with line numbers. Undo is left to the document.
class CodeView : public QPlainTextEdit {
public:
    explicit CodeView(bool numbered);

    void setCode(const QString& text, Highlighter::Language language);
    /// Changes only what differs, so the view stays where it is. Returns where that ends, or -1.
    int updateCode(const QString& text);
    /// As it is, with no-break spaces and the like.
    QString code() const;

    /// By positions in the text.
    void markSelected(int from, int to);
    /// From 1; 0 for none.
    void markFault(int line);
    void scrollTo(int position);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitMargin();
    void paintMargin();

    Highlighter* highlighter_;
    QWidget* margin_;
    QTextCursor selected_;
    int faultLine_ = 0;
};

/// Between a file's text, which is UTF-8 with any line ends, and a view's.
QString codeOf(std::string_view text);
int positionAt(std::string_view text, size_t offset);
/// `text` as changed to read like `code`. Bytes outside the change stay, and new lines end in `lineEnd`.
std::string withCode(const std::string& text, const QString& code, std::string_view lineEnd);

} // namespace rigsight
