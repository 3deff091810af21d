#pragma once

// The dialog for simulated camera calibration.

#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"
#include "widgets/panels/analysis/results_view.h"
#include "widgets/panels/datasets/scaled_image_view.h"

#include <memory>

namespace rigsight {

struct Sensor;
struct World;

/// Calibrates one camera from rendered chessboard images, and compares the result with its configured lens.
class CalibrateDialog : public QDialog {
public:
    /// `sensor` must be one of `world`'s sensors.
    CalibrateDialog(std::shared_ptr<const World> world, const Sensor& sensor, QWidget* parent);

private:
    void start();

    std::shared_ptr<const World> world_;
    const Sensor& sensor_;
    QSpinBox* views_;
    QSpinBox* seed_ = newSpinBox("", 0, 1'000'000, 0);
    ScaledImageView* image_ = new ScaledImageView;
    ResultsView* results_ = new ResultsView("calibration");
    LatestJob job_{[this](const Diagnostic& problem) { results_->setFailure(problem); }};
};

} // namespace rigsight
