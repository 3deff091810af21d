#pragma once

#include <QWidget>

class QComboBox;
class QScrollArea;

namespace rigsight {

class CodeView;
class LatestJob;
class Workspace;

/// The selection as files for the target, beside what ROS will receive from it.
class ExportPanel : public QWidget {
public:
    explicit ExportPanel(Workspace& workspace);

    /// It works only while it can be seen.
    void setSeen(bool seen);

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
