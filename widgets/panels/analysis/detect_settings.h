#pragma once

#include "widgets/panels/analysis/results_view.h"

// What detecting in the previews and in a recording share.

namespace rigsight {

struct DetectionResults;
class ConfigForm;

/// The form with the sections of `detect`, and `extra` below it, in an area that scrolls.
QWidget* newDetectSettings(ConfigForm* form, QWidget* extra = nullptr);
/// One instant's markers and boxes, or else the note `whenEmpty`.
ResultsView::Page pageOf(const DetectionResults& detected, const QString& whenEmpty);

} // namespace rigsight
