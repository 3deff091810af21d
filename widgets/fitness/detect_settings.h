#pragma once

#include "widgets/fitness/results_view.h"

// What detecting in the previews and in a recording share.

namespace rigsight {

struct Perceived;
class RecipeForm;

/// The form with the sections of `detect`, and `extra` below it, in an area that scrolls.
QWidget* newDetectSettings(RecipeForm* form, QWidget* extra = nullptr);
/// One instant's markers and boxes, or else the note `whenEmpty`.
ResultsView::Page pageOf(const Perceived& perceived, const QString& whenEmpty);

} // namespace rigsight
