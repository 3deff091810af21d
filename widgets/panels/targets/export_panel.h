#pragma once

// The Export panel.

#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"
#include "widgets/panels/source/code_view.h"
#include "widgets/session/workspace.h"

namespace rigsight {

/// Shows the selection as files for the target, beside the topics and camera_info that ROS will receive.
class ExportPanel : public QWidget {
public:
    explicit ExportPanel(Workspace& workspace);

    /// Tells the panel whether it is visible. The export is computed only while it is.
    void setDockVisible(bool seen);

private:
    struct Result;

    void refresh();
    void display(std::shared_ptr<const Result> result);
    void showFile();
    void showFacts();
    void saveFiles();

    Workspace& workspace_;
    QComboBox* scope_;
    QComboBox* format_ = newChoice("export format", "xacro gives a macro with parameters");
    QComboBox* file_ = newChoice("export file", "The exported file to show");
    CodeView* code_ = withName("export text", new CodeView(false));
    QScrollArea* facts_ = withName("export facts", new QScrollArea);
    QList<QAction*> outputs_;
    LatestJob exporter_;
    std::shared_ptr<const Result> result_;
    bool seen_ = false;
};

} // namespace rigsight
