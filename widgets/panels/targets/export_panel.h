#pragma once

// The Export panel.

#include <QWidget>

class QComboBox;
class QScrollArea;

namespace rigsight {

class CodeView;
class LatestJob;
class Workspace;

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
    QComboBox* format_;
    QComboBox* file_;
    CodeView* code_;
    QScrollArea* facts_;
    QList<QAction*> outputs_;
    LatestJob* exporter_;
    std::shared_ptr<const Result> result_;
    bool seen_ = false;
};

} // namespace rigsight
