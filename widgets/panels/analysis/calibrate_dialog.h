#pragma once

#include <QDialog>

#include <memory>

class QSpinBox;

namespace rigsight {

class LatestJob;
class ResultsView;
class SheetView;
struct Sensor;
struct World;

/// Calibrates one camera from rendered boards, and holds the result against its settings.
class CalibrateDialog : public QDialog {
public:
    /// `sensor` is of `world`.
    CalibrateDialog(std::shared_ptr<const World> world, const Sensor& sensor, QWidget* parent);

private:
    void start();

    std::shared_ptr<const World> world_;
    const Sensor& sensor_;
    QSpinBox* views_;
    QSpinBox* seed_;
    SheetView* image_;
    ResultsView* results_;
    LatestJob* job_;
};

} // namespace rigsight
