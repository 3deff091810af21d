#pragma once

// The dialog that compares a camera with a real frame.

#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"
#include "widgets/panels/analysis/results_view.h"
#include "widgets/panels/datasets/folder_box.h"
#include "widgets/panels/datasets/scaled_image_view.h"

#include <QSlider>

namespace rigsight {

struct FrameComparison;
class Workspace;

/// Shows the two frames side by side, or the model over the real one. It follows the document's edits, so
/// that a mount or a lens can be corrected against the photo.
class RealFrameDialog : public FormDialog {
public:
    RealFrameDialog(Workspace& workspace, std::string sensorId, QWidget* parent);

private:
    void start();
    void showImage();

    Workspace& workspace_;
    std::string sensorId_;
    FolderBox* path_ = new FolderBox("real frame", "Choose a real frame or a bag", "All files (*)");
    QComboBox* stream_ = newChoice("real stream", "The topic or the sequence of files");
    QSpinBox* frame_ = newSpinBox("real frame number", 0, 0, 0);
    QComboBox* view_ = newChoice("comparison view", "How the two frames are shown",
                                 {{"Real beside simulated", false}, {"Model over real", true}});
    QSlider* opacity_ = withName("opacity", new QSlider(Qt::Horizontal));
    ScaledImageView* image_ = withName("compared frames", new ScaledImageView);
    ResultsView* results_ = new ResultsView("frame statistics");
    std::shared_ptr<const FrameComparison> comparison_;
    LatestJob job_{[this](const Diagnostic& problem) { results_->setFailure(problem); }};
};

} // namespace rigsight
