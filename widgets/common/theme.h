#pragma once

#include "core/base/diagnostic.h"

#include <QColor>
#include <QIcon>

namespace rigsight::theme {

/// The style sheet in resources/ names these as @canvas and so on.
struct Colours {
    QColor canvas, panel, raised, line, field, text, muted, glyph, accent, onAccent, error;
    QColor tag, attribute, string, added; ///< For source text.
};

enum class Mode { Dark, Light };

/// Sets the application's style, palette and icon.
void apply(Mode mode);
Mode mode();
const Colours& colours();

/// A file of resources/icons, without its ending. It follows the theme, at any size.
QIcon icon(const QString& name);
QIcon icon(Severity severity);

} // namespace rigsight::theme
