#pragma once

// The Detect panel, which runs detectors on the live previews.

#include "core/analysis/figures.h"
#include "core/live/preview/preview.h"
#include "core/perception/detectors.h"

#include <QTimer>
#include <QWidget>

#include <map>

class QLineEdit;
class QSpinBox;

namespace rigsight {

class ConfigForm;
class ResultsView;
class Workspace;

/// Shows the project's detector settings, and compares their detections with the ground truth.
class DetectPanel : public QWidget {
public:
    /// `tools` are added to the panel's toolbar.
    DetectPanel(Workspace& workspace, const QList<QAction*>& tools);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void takePreview(const Preview& preview);
    void showDocument();
    void commitForm();
    void showFindings();
    void scoreMany();

    struct Seen {
        std::vector<DetectorOutput> findings;
        std::string failure;
    };

    Workspace& workspace_;
    ConfigForm* form_;
    ResultsView* results_;
    QSpinBox* frames_;
    QLineEdit* ambients_;
    std::map<std::string, Seen> bySensor_;
    std::vector<TextTable> summary_; ///< The scores over many frames, kept until the next edit.
    QTimer pause_;
    bool showing_ = false;
};

} // namespace rigsight
