#pragma once

// The Coverage panel, which shows what the sensors can see and where they are blind.

#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"
#include "widgets/panels/analysis/results_view.h"
#include "widgets/panels/datasets/scaled_image_view.h"
#include "widgets/session/workspace.h"

#include <map>
#include <memory>

namespace rigsight {

struct CoverageRequest;
struct CoverageStudy;

/// Computes the coverage study off the UI thread, and only while the panel is visible.
class CoveragePanel : public QWidget {
public:
    explicit CoveragePanel(Workspace& workspace);

    void setDockVisible(bool seen);

private:
    QWidget* newSettings();
    void listChoices();
    /// Builds the request from the panel's fields. Throws Failure if a length is invalid.
    CoverageRequest request() const;
    void study();
    void showMap();
    void saveReport();

    Workspace& workspace_;
    QComboBox* sensor_ = newChoice("coverage sensor", "Choose one sensor for a sweep or a comparison");
    QComboBox* sweep_ = newChoice("sweep key", "What to vary");
    QComboBox* shown_ = newChoice("coverage map", "The sensor whose coverage map is shown");
    QMenu* candidates_ = nullptr;
    std::map<std::string, QLineEdit*> boxes_;
    ScaledImageView* map_ = withName("coverage image", new ScaledImageView);
    QLabel* legend_ = new QLabel;
    ResultsView* results_ = new ResultsView("coverage");
    QAction* save_ = nullptr;
    LatestJob job_{[this](const Diagnostic& problem) { results_->setFailure(problem); }};
    std::shared_ptr<const CoverageStudy> study_;
    bool seen_ = false;
};

} // namespace rigsight
