#include "widgets/panels/analysis/calibrate_dialog.h"

#include "core/analysis/calibration/calibration_run.h"

namespace rigsight {

CalibrateDialog::CalibrateDialog(std::shared_ptr<const World> world, const Sensor& sensor, QWidget* parent)
    : QDialog(parent),
      world_(std::move(world)),
      sensor_(sensor),
      views_(newSpinBox("calibration views", 4, 200, usualCalibrationViews, " views")) {
    setWindowTitle("Calibrate " + qt(sensor.name));
    resize(1000, 500);
    seed_->setPrefix("seed ");
    QPushButton* close = newButton("", "Close", [this] { reject(); });
    close->setAutoDefault(false);
    QLabel* note =
        plainLabel("  A chessboard is rendered from many poses, and OpenCV sees only the images.", "muted");
    QHBoxLayout* foot = rowIn(nullptr, {views_, seed_, note, close});
    foot->setStretch(2, 1);
    auto* grid = new QGridLayout(this);
    grid->addWidget(image_, 0, 0);
    grid->addWidget(results_, 0, 1);
    grid->addLayout(foot, 1, 0, 1, 2);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 2);
    for (const QSpinBox* box : {views_, seed_})
        connect(box, &QSpinBox::valueChanged, this, &CalibrateDialog::start);
    start();
}

void CalibrateDialog::start() {
    image_->setStale();
    results_->setPage({.note = "Rendering the board…"});
    job_.request(200,
                 [this, world = world_, sensor = &sensor_, views = views_->value(), seed = seed_->value()] {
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
                 });
}

} // namespace rigsight
