#pragma once

// The dialog that creates fiducial markers and calibration boards.

#include "core/perception/markers/patterns.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace rigsight {

class ScaledImageView;
class Workspace;

/// Adds a marker or board to the world or a link, saves it as a model folder, or saves it for printing.
class MarkerDialog : public QDialog {
public:
    MarkerDialog(Workspace& workspace, const std::string& kind, QWidget* parent);

private:
    PatternSpec spec() const;
    void showPattern();
    void add(bool toLink);
    void print();
    void saveModel();

    Workspace& workspace_;
    QComboBox* kind_;
    QComboBox* dictionary_;
    QSpinBox* id_;
    QDoubleSpinBox* size_;
    std::array<QSpinBox*, 2> squares_;
    QFormLayout* form_;
    ScaledImageView* image_;
    QLabel* status_;
    QWidget* buttons_;
};

} // namespace rigsight
