#pragma once

// The source text editor, and conversions between file text and editor text.

#include <QPlainTextEdit>
#include <QSyntaxHighlighter>

namespace rigsight {

/// Syntax highlighting for XML, YAML and diffs.
class Highlighter : public QSyntaxHighlighter {
public:
    enum class Language { Xml, Yaml, Diff };

    explicit Highlighter(QTextDocument* document) : QSyntaxHighlighter(document) {}

    /// Sets the language for text that is set afterwards. Existing text is not highlighted again.
    void setLanguage(Language language) { language_ = language; }

protected:
    void highlightBlock(const QString& line) override;

private:
    void highlightXml(const QString& line);
    void paintMatches(const QString& line, const QRegularExpression& pattern, const QColor& colour);

    Language language_ = Language::Xml;
};

/// An editor with syntax highlighting and optional line numbers. It has no undo; the document handles that.
class CodeView : public QPlainTextEdit {
public:
    explicit CodeView(bool numbered);

    void setCode(const QString& text, Highlighter::Language language);
    /// Replaces only the text that differs, which keeps the scroll position. Returns the position at the end
    /// of the change, or -1 if nothing differed.
    int updateCode(const QString& text);
    /// Returns the exact text. Unlike `toPlainText`, this keeps no-break spaces and similar characters.
    QString code() const;

    /// Marks, in the margin, the lines between two character positions.
    void markSelected(int from, int to);
    /// Highlights the line that has an error, counted from 1. 0 clears the highlight.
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
    QWidget* margin_ = new QWidget(this);
    QTextCursor selected_;
    int faultLine_ = 0;
};

/// Converts a file's text (UTF-8, with any line endings) to editor text, whose lines end in LF.
QString codeOf(std::string_view text);
/// Converts a byte offset in a file's text to a character position in the editor.
int positionAt(std::string_view text, size_t offset);
/// Returns the file text `text`, changed to match the editor text `code`. Bytes outside the change are
/// preserved, and new lines end in `lineEnd`.
std::string withCode(const std::string& text, const QString& code, std::string_view lineEnd);

} // namespace rigsight
