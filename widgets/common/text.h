#pragma once

#include <QLabel>
#include <QString>

#include <string_view>

namespace rigsight {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A message of core's, to stand alone.
inline QString sentenceFrom(std::string_view message) {
    const QString text = qt(message);
    return text.left(1).toUpper() + text.mid(1) + ".";
}

/// A label that never takes a user's text for markup. `role` picks its look in the style sheet.
inline QLabel* plainLabel(const QString& text, const char* role = "") {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    return label;
}

inline QLabel* wrappedLabel(const QString& text, const char* role = "") {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    return label;
}

/// Tooltips are always markup, which also makes Qt wrap them.
inline QString tooltipOf(std::string_view text) {
    return "<p>" + qt(text).toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

} // namespace rigsight
