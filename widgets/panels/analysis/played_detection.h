#pragma once

// The part of the dataset player that runs detectors on a recording.

#include "core/datasets/readers/playback.h"
#include "widgets/panels/analysis/results_view.h"
#include "widgets/panels/datasets/config_form.h"
#include "widgets/panels/datasets/folder_box.h"

#include <QSplitter>

namespace rigsight {

struct DetectorOutput;

/// Shows the detector settings beside the detections in the frame that is being played.
class PlayedDetection : public QSplitter {
    Q_OBJECT

public:
    struct Found {
        std::shared_ptr<const DetectorOutput> findings;
        ResultsView::Page page;
    };
    /// Runs the detectors on one frame, given its stream and index. Thread-safe. A failure is reported in the
    /// result's page, with null `findings`.
    using Finder = std::function<Found(const PlayedStream&, size_t, const PlayedFrame&)>;

    PlayedDetection();

    void setStreams(PlayedStreams streams);
    /// Returns a finder that uses the current settings.
    Finder finder() const { return finder_; }
    void showPage(ResultsView::Page page);

Q_SIGNALS:
    void changed();

private:
    void takeSettings();
    void scoreAll();

    PlayedStreams streams_;
    ConfigForm* form_;
    FolderBox* results_ = new FolderBox("coco results", "Choose COCO results", "*.json");
    ResultsView* view_ = new ResultsView("played detections");
    Finder finder_;
    std::vector<TextTable> summary_;
};

} // namespace rigsight
