#pragma once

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

/// The project's detectors, and what they make of the previews beside the truth.
class DetectPanel : public QWidget {
public:
    /// `tools` go into its bar.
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
    std::vector<TextTable> summary_; ///< Of many frames, until the next edit.
    QTimer pause_;
    bool showing_ = false;
};

} // namespace rigsight
