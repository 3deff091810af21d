#pragma once

// The wizard that makes a preset from a real device's recording.

#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"
#include "widgets/panels/analysis/results_view.h"
#include "widgets/panels/datasets/folder_box.h"

#include <QCheckBox>

namespace rigsight {

struct FitOptions;
struct PresetFit;

/// Fits again whenever a choice changes. It is accepted once the preset is saved.
class FitWizard : public FormDialog {
public:
    explicit FitWizard(QWidget* parent);

    QString presetName() const { return name_->text().trimmed(); }

private:
    QWidget* newChoices();
    /// Throws Failure if a field holds no valid number.
    FitOptions options() const;
    void start();
    void save();

    FolderBox* recording_ = new FolderBox("recording", "Choose a recording's folder");
    FolderBox* calibration_ =
        new FolderBox("intrinsics", "Choose a calibration", "Calibrations (*.yaml *.yml *.xml *.json)");
    QComboBox* like_ =
        newChoice("like", "A preset that supplies whatever the recording does not determine", {{"None", ""}});
    QComboBox* stream_ = newChoice("stream", "The topic or the sequence of files to fit", {{"All", ""}});
    QComboBox* kind_ = newChoice("kind", "What the recording holds",
                                 {{"Guess", -1}, {"Depth", 0}, {"Images", 1}, {"Thermal", 2}, {"IMU", 3}});
    QComboBox* depthModel_ = newChoice("depth model", "How the camera measures depth",
                                       {{"Guess", ""},
                                        {"Stereo", "stereo"},
                                        {"Structured light", "structured_light"},
                                        {"Time of flight", "time_of_flight"}});
    QCheckBox* fisheye_ = new QCheckBox("The lens is a fisheye");
    std::map<QString, QLineEdit*> numbers_; ///< By their labels.
    ResultsView* results_ = new ResultsView("fit");
    QLineEdit* name_ = newTextBox("preset name");
    QPushButton* save_ = newButton("save preset", "Save the preset", [this] { save(); });
    std::shared_ptr<const PresetFit> fit_;
    LatestJob job_{[this](const Diagnostic& problem) { results_->setFailure(problem); }};
};

} // namespace rigsight
