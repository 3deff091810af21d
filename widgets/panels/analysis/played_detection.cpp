#include "widgets/panels/analysis/played_detection.h"

#include "core/analysis/detection/detection_job.h"
#include "widgets/common/controls.h"
#include "widgets/common/prompts.h"
#include "widgets/panels/analysis/detect_settings.h"

#include <mutex>

namespace rigsight {
namespace {

Replay replayWith(const fs::path& results) {
    return {.results = results.empty() ? nullptr : std::make_shared<const CocoResults>(results)};
}

} // namespace

PlayedDetection::PlayedDetection() : form_(new ConfigForm(DatasetConfig(fs::current_path()))) {
    results_->box().setPlaceholderText("COCO results file");
    auto* extra = new QWidget;
    stackIn(extra, {results_, newButton("score recording", "Score all frames", [this] { scoreAll(); })}, 6);
    addWidget(newDetectSettings(form_, extra));
    addWidget(view_);
    setStretchFactor(1, 1);
    connect(form_, &ConfigForm::changed, this, &PlayedDetection::takeSettings);
    connect(results_, &FolderBox::committed, this, &PlayedDetection::takeSettings);
}

void PlayedDetection::setStreams(PlayedStreams streams) {
    streams_ = std::move(streams);
    results_->box().clear();
    takeSettings();
}

void PlayedDetection::takeSettings() {
    struct Prepared {
        std::mutex mutex;
        std::optional<Detectors> detectors;
        Replay replay;
        PlayedStreams cameras;
    };
    summary_.clear();
    finder_ = [prepared = std::make_shared<Prepared>(), streams = streams_,
               datasetConfig = form_->datasetConfig(), results = results_->path()](
                  const PlayedStream& stream, size_t index, const PlayedFrame& frame) -> Found {
        try {
            const std::scoped_lock lock(prepared->mutex);
            if (!prepared->detectors) {
                prepared->replay = replayWith(results);
                prepared->replay.seeksTemperature = datasetConfig.has("detect/hot_spots");
                prepared->cameras = streamsToDetectIn(streams, !results.empty(), "");
                prepared->detectors =
                    detectionJobFor(prepared->cameras, datasetConfig, prepared->replay, true).detectors;
            }
            Scorers scorers;
            const DetectionResults detected =
                detectIn(observationOf(stream, index, frame, prepared->replay, prepared->cameras),
                         *prepared->detectors, scorers);
            return {std::make_shared<const DetectorOutput>(detected.findings.front()),
                    pageOf(detected, results.empty() || stream.format == "coco"
                                         ? "Nothing is detected in this frame."
                                         : "Results are drawn on the COCO streams.")};
        } catch (const Failure& failure) {
            return {nullptr, {.note = sentenceFrom(failure.diagnostic().message), .noteIsError = true}};
        }
    };
    Q_EMIT changed();
}

void PlayedDetection::showPage(ResultsView::Page page) {
    page.tables.insert(page.tables.begin(), summary_.begin(), summary_.end());
    view_->setPage(form_->fault().isEmpty() ? std::move(page)
                                            : ResultsView::Page{.note = form_->fault(), .noteIsError = true});
}

void PlayedDetection::scoreAll() {
    finishTyping();
    if (streams_.empty())
        return;
    std::vector<TextTable> tables;
    const auto score = [&tables, streams = streams_, datasetConfig = form_->datasetConfig(),
                        results = results_->path()] {
        tables = summaryOf(detectionJobFor(streamsToDetectIn(streams, !results.empty(), ""), datasetConfig,
                                           replayWith(results), false));
    };
    if (!runOrShowError(window(), "Scoring", score))
        return;
    summary_ = std::move(tables);
    Q_EMIT changed();
}

} // namespace rigsight
