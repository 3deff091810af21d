#pragma once

// The dialog for simulated camera calibration.

#include <QDialog>

#include <memory>

class QSpinBox;

namespace rigsight {

class LatestJob;
class ResultsView;
class ScaledImageView;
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
    QSpinBox* seed_;
    ScaledImageView* image_;
    ResultsView* results_;
    LatestJob* job_;
};

} // namespace rigsight
