#include "widgets/fitness/detect_settings.h"

#include "core/run/detection/perceived.h"
#include "widgets/controls.h"
#include "widgets/datasets/recipe_form.h"
#include "widgets/text.h"
#include <QScrollArea>
#include <QVBoxLayout>

namespace rigsight {

QWidget* newDetectSettings(RecipeForm* form, QWidget* extra) {
    form->addSections("detect");
    auto* page = new QWidget;
    QVBoxLayout* column = stackIn(page, {form});
    if (extra)
        column->addWidget(extra);
    column->addStretch();
    column->setContentsMargins(8, 8, 8, 8);
    column->setSpacing(5);
    auto* scroll = new QScrollArea;
    scroll->setWidget(page);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setMinimumWidth(form->fontMetrics().averageCharWidth() * 46);
    return scroll;
}

ResultsView::Page pageOf(const Perceived& perceived, const QString& whenEmpty) {
    constexpr size_t mostBoxes = 100;
    ResultsView::Page page{.tables = markerTablesOf(perceived.markers)};
    QStringList notes;
    for (const std::string& doubt : doubtsAbout(perceived))
        notes << sentenceFrom(doubt);
    auto& boxes = page.tables.emplace_back(boxTableOf(perceived.findings)).rows;
    if (boxes.size() > mostBoxes) {
        notes << QString("The first %1 of %2 boxes are listed.").arg(mostBoxes).arg(boxes.size());
        boxes.resize(mostBoxes);
    }
    page.note = perceived.markers.seen.empty() && boxes.empty() ? whenEmpty : notes.join('\n');
    return page;
}

} // namespace rigsight
