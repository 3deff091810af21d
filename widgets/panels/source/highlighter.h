#pragma once

// Syntax highlighting for XML, YAML and diffs.

#include <QSyntaxHighlighter>

namespace rigsight {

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

} // namespace rigsight
