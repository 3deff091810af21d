#pragma once

// The Detect panel, which runs detectors on the live previews.

#include "core/analysis/figures.h"
#include "core/live/preview/preview.h"
#include "core/perception/detectors.h"
#include "widgets/common/controls.h"
#include "widgets/panels/analysis/results_view.h"
#include "widgets/panels/datasets/config_form.h"
#include "widgets/session/workspace.h"

#include <map>

namespace rigsight {

/// Shows the project's detector settings, and compares their detections with the ground truth.
class DetectPanel : public QWidget {
public:
    /// `tools` are added to the panel's toolbar.
    DetectPanel(Workspace& workspace, const QList<QAction*>& tools);

protected:
    void showEvent(QShowEvent*) override { showFindings(); }

private:
    void takePreview(const Preview& preview);
    void showDocument();
    void commitForm();
    void showFindings();
    void scoreMany();

    struct Seen {
        std::vector<DetectorOutput> findings;
        std::string failure;
    };

    Workspace& workspace_;
    ConfigForm* form_;
    ResultsView* results_ = new ResultsView("detections");
    QSpinBox* frames_ = newSpinBox("frames to score", 1, 100'000, 20, " frames");
    QLineEdit* ambients_ = newTextBox("ambients");
    std::map<std::string, Seen> bySensor_;
    std::vector<TextTable> summary_; ///< The scores over many frames, kept until the next edit.
    /// Laying out the results takes longer than rendering a small frame.
    Delay pause_{100, [this] { showFindings(); }};
    bool showing_ = false;
};

} // namespace rigsight
