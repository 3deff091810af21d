#pragma once

// The settings form and results page that detection on previews and on recordings share.

#include "widgets/panels/analysis/results_view.h"

namespace rigsight {

struct DetectionResults;
class ConfigForm;

/// Adds the `detect` sections to `form`, and returns a scroll area that holds it, with `extra` (if not null)
/// below.
QWidget* newDetectSettings(ConfigForm* form, QWidget* extra = nullptr);
/// Returns a page that lists one frame's markers and bounding boxes, or shows `whenEmpty` if there are none.
ResultsView::Page pageOf(const DetectionResults& detected, const QString& whenEmpty);

} // namespace rigsight
