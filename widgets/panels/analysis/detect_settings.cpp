#include "widgets/panels/analysis/detect_settings.h"

#include "core/analysis/detection/detection_results.h"
#include "widgets/common/controls.h"
#include "widgets/panels/datasets/config_form.h"

namespace rigsight {

QWidget* newDetectSettings(ConfigForm* form, QWidget* extra) {
    form->addSections("detect");
    auto* page = new QWidget;
    QVBoxLayout* column = stackIn(page, {form}, 5, {8, 8, 8, 8});
    if (extra)
        column->addWidget(extra);
    column->addStretch();
    QScrollArea* scroll = showIn(new QScrollArea, page, Qt::ScrollBarAsNeeded);
    scroll->setMinimumWidth(form->fontMetrics().averageCharWidth() * 60);
    return scroll;
}

ResultsView::Page pageOf(const DetectionResults& detected, const QString& whenEmpty) {
    constexpr size_t mostBoxes = 100;
    ResultsView::Page page{.tables = markerTablesOf(detected.markers)};
    QStringList notes;
    for (const std::string& doubt : warningsFor(detected))
        notes << sentenceFrom(doubt);
    auto& boxes = page.tables.emplace_back(boxTableOf(detected.findings)).rows;
    if (boxes.size() > mostBoxes) {
        notes << QString("The first %1 of %2 boxes are listed.").arg(mostBoxes).arg(boxes.size());
        boxes.resize(mostBoxes);
    }
    page.note = detected.markers.seen.empty() && boxes.empty() ? whenEmpty : notes.join('\n');
    return page;
}

} // namespace rigsight
