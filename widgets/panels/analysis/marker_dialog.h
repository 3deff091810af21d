#pragma once

// The dialog that creates fiducial markers and calibration boards.

#include "core/perception/markers/patterns.h"
#include "widgets/common/controls.h"
#include "widgets/panels/datasets/scaled_image_view.h"
#include "widgets/session/workspace.h"

#include <QDoubleSpinBox>
#include <QFormLayout>

namespace rigsight {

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
    QComboBox* kind_ = newChoice("marker kind", "");
    QComboBox* dictionary_ = newChoice("marker dictionary", "aruco_ros needs the aruco_original dictionary");
    QSpinBox* id_;
    QDoubleSpinBox* size_ = withName("marker size", new QDoubleSpinBox);
    std::array<QSpinBox*, 2> squares_{};
    QFormLayout* form_ = new QFormLayout;
    ScaledImageView* image_ = new ScaledImageView;
    QLabel* status_ = withName("marker status", wrappedLabel(""));
    QWidget* buttons_ = new QWidget;
};

} // namespace rigsight
