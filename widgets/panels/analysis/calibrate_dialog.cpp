#include "widgets/panels/analysis/calibrate_dialog.h"

#include "core/analysis/calibration/calibration_run.h"
#include "widgets/common/latest_job.h"
#include "widgets/common/text.h"
#include "widgets/panels/analysis/results_view.h"
#include "widgets/panels/datasets/scaled_image_view.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QPushButton>
#include <QSpinBox>

namespace rigsight {

CalibrateDialog::CalibrateDialog(std::shared_ptr<const World> world, const Sensor& sensor, QWidget* parent)
    : QDialog(parent),
      world_(std::move(world)),
      sensor_(sensor),
      views_(new QSpinBox),
      seed_(new QSpinBox),
      image_(new ScaledImageView),
      results_(new ResultsView("calibration")),
      job_(new LatestJob([this](const Diagnostic& problem) { results_->setFailure(problem); }, this)) {
    setWindowTitle("Calibrate " + qt(sensor.name));
    resize(1000, 500);
    views_->setObjectName("calibration views");
    views_->setRange(4, 200);
    views_->setValue(usualCalibrationViews);
    views_->setSuffix(" views");
    seed_->setRange(0, 1'000'000);
    seed_->setPrefix("seed ");
    auto* close = new QPushButton("Close");
    close->setAutoDefault(false);
    auto* foot = new QHBoxLayout;
    foot->addWidget(views_);
    foot->addWidget(seed_);
    foot->addWidget(
        plainLabel("  A chessboard is rendered from many poses, and OpenCV sees only the images.", "muted"),
        1);
    foot->addWidget(close);
    auto* grid = new QGridLayout(this);
    grid->addWidget(image_, 0, 0);
    grid->addWidget(results_, 0, 1);
    grid->addLayout(foot, 1, 0, 1, 2);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 2);
    for (const QSpinBox* box : {views_, seed_})
        connect(box, &QSpinBox::valueChanged, this, &CalibrateDialog::start);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    start();
}

void CalibrateDialog::start() {
    image_->setStale();
    results_->setPage({.note = "Rendering the board…"});
    job_->request(
        [this, world = world_, sensor = &sensor_, views = views_->value(),
         seed = seed_->value()]() -> LatestJob::Delivery {
            return [this, runs = std::make_shared<const std::vector<CalibrationRun>>(
                              calibrate(*world, *sensor, views, seed))] {
                ResultsView::Page page;
                for (const CalibrationRun& run : *runs) {
                    page.note += (page.tables.empty() ? "" : "\n") +
                                 qt((runs->size() > 1 ? run.camera + ": " : "") + summaryOf(run));
                    page.tables.push_back(tableOf(run));
                }
                results_->setPage(std::move(page));
                image_->setSheet(&runs->front().image);
            };
        },
        200);
}

} // namespace rigsight
