#pragma once

#include "core/datasets/readers/playback.h"
#include "widgets/panels/analysis/results_view.h"

#include <QSplitter>

namespace rigsight {

struct DetectorOutput;
class FolderBox;
class ConfigForm;

/// Detectors for a recording that is being played, and what they find.
class PlayedDetection : public QSplitter {
    Q_OBJECT

public:
    struct Found {
        std::shared_ptr<const DetectorOutput> findings;
        ResultsView::Page page;
    };
    /// Runs on any thread. What goes wrong is told on its page.
    using Finder = std::function<Found(const PlayedStream&, size_t, const PlayedFrame&)>;

    PlayedDetection();

    void setStreams(PlayedStreams streams);
    /// With the settings as they are now.
    Finder finder() const { return finder_; }
    void showPage(ResultsView::Page page);

Q_SIGNALS:
    void changed();

private:
    void takeSettings();
    void scoreAll();

    PlayedStreams streams_;
    ConfigForm* form_;
    FolderBox* results_;
    ResultsView* view_;
    Finder finder_;
    std::vector<TextTable> summary_;
};

} // namespace rigsight
