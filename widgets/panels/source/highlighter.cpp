#include "widgets/panels/source/highlighter.h"

#include "widgets/common/theme.h"

#include <QRegularExpression>

namespace rigsight {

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

} // namespace rigsight
