#pragma once

#include "core/perception/markers/patterns.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace rigsight {

class SheetView;
class Workspace;

/// Makes a marker or a board: for the world or a link, as a model's folder, or to print.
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
    SheetView* image_;
    QLabel* status_;
    QWidget* buttons_;
};

} // namespace rigsight
