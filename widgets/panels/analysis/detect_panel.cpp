#include "widgets/panels/analysis/detect_panel.h"

#include "core/analysis/detection/detection_job.h"
#include "core/analysis/detection/named_frames.h"
#include "core/base/text.h"
#include "core/document/document.h"
#include "core/edits/project/project_edits.h"
#include "widgets/common/prompts.h"
#include "widgets/panels/analysis/detect_settings.h"

namespace rigsight {

DetectPanel::DetectPanel(Workspace& workspace, const QList<QAction*>& tools)
    : workspace_(workspace), form_(new ConfigForm(DatasetConfig())) {
    ambients_->setPlaceholderText("at °C: 0, 20, 35");
    ambients_->setToolTip(tooltipOf("Repeats each frame at these temperatures of the air"));
    ambients_->setMaximumWidth(fontMetrics().averageCharWidth() * 20);
    QToolBar* bar = newPanelBar(Qt::ToolButtonTextBesideIcon);
    bar->addActions(tools);
    addStretch(*bar);
    addCommand(bar,
               {.name = "score frames",
                .text = "Score",
                .help = "Over frames along the motion, and from the project's randomisers",
                .icon = "histogram"},
               [this] { scoreMany(); });
    bar->addWidget(frames_);
    bar->addWidget(ambients_);
    QSplitter* halves = newSplitter({newDetectSettings(form_), results_}, {250, 750});
    halves->setStretchFactor(1, 1);
    stackIn(this, {bar, halves})->setStretch(1, 1);

    connect(&workspace.live(), &LiveView::previewReady, this, &DetectPanel::takePreview);
    connect(&workspace.live(), &LiveView::settled, &pause_, qOverload<>(&QTimer::start));
    connect(&workspace, &Workspace::changed, this, &DetectPanel::showDocument);
    connect(form_, &ConfigForm::changed, this, &DetectPanel::commitForm);
}

void DetectPanel::takePreview(const Preview& preview) {
    if (preview.coarse)
        return;
    Seen& seen = bySensor_[preview.sensorId] = {.failure = preview.detectorFailure};
    for (const PreviewPane& pane : preview.panes)
        if (pane.findings)
            seen.findings.push_back(*pane.findings);
    if (!pause_.isActive())
        pause_.start();
}

void DetectPanel::showDocument() {
    summary_.clear();
    std::erase_if(bySensor_,
                  [this](const auto& entry) { return !workspace_.world().findSensor(entry.first); });
    showing_ = true;
    form_->setDatasetConfig(datasetConfigOf(*workspace_.document()));
    showing_ = false;
}

void DetectPanel::commitForm() {
    if (showing_ || !workspace_.isReady())
        return;
    const std::vector<ConfigChange> changes =
        changesBetween(datasetConfigOf(*workspace_.document()), form_->datasetConfig());
    if (form_->fault().isEmpty() && !changes.empty()) {
        editOrShowError(window(), workspace_, [&](const Document& document, EditConsent) {
            return changeDatasetConfig(document, changes);
        });
        showDocument(); // reverts the form if the edit was refused
    }
    showFindings();
}

void DetectPanel::showFindings() try {
    const std::shared_ptr<const Scene> scene = workspace_.live().scene();
    if (!isVisible() || !scene || !workspace_.document())
        return;
    std::vector<DetectorOutput> findings;
    QString fault = form_->fault();
    for (const auto& [id, seen] : bySensor_) {
        std::ranges::copy(seen.findings, std::back_inserter(findings));
        fault = fault.isEmpty() ? qt(seen.failure) : fault;
    }
    ResultsView::Page page = pageOf(
        detectionResultsFrom(std::move(findings), framesIn(*scene),
                             MarkerSettings(datasetConfigOf(*workspace_.document()))),
        "Nothing is detected. Put a marker before a colour camera, or turn on hot spots or a network.");
    page.tables.insert(page.tables.begin(), summary_.begin(), summary_.end());
    page.noteIsError = !fault.isEmpty();
    page.note = page.noteIsError ? fault : page.note;
    results_->setPage(std::move(page));
} catch (const Failure& failure) {
    results_->setFailure(failure.diagnostic());
}

void DetectPanel::scoreMany() {
    finishTyping();
    if (!workspace_.isReady())
        return;
    const Document document = *workspace_.document();
    const DatasetConfig datasetConfig = datasetConfigOf(document);
    RenderSchedule staging{.overrides = workspace_.live().baseOverrides(),
                           .seed = datasetConfig.whole("record/seed"),
                           .frames = frames_->value()};
    staging.overrides.time = 0;
    for (const QString& typed : ambients_->text().split(',', Qt::SkipEmptyParts)) {
        const std::string text(trim(typed.toStdString()));
        staging.ambients.push_back(
            parseQuantity(text + "C", Unit::Kelvin).value_or(parseQuantity(text, Unit::Kelvin).value_or(0)));
        if (staging.ambients.back() < 150 || staging.ambients.back() > 1000)
            return tell(window(),
                        {.message = inQuotes(text) + " is not a temperature of the air, such as 20"});
    }
    std::vector<TextTable> tables;
    const auto score = [&] { tables = summaryOf(detectionJobFor(document, datasetConfig, {}, staging)); };
    if (!runOrShowError(window(), "Scoring", score))
        return;
    summary_ = std::move(tables);
    showFindings();
}

} // namespace rigsight
