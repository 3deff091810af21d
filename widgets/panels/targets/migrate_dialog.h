#pragma once

// The dialog that migrates the files to another Gazebo and ROS release.

#include <QDialog>

class QComboBox;
class QListWidget;
class QPushButton;

namespace rigsight {

class CodeView;
class LatestJob;
class Workspace;

/// Shows the migration's diff and what is left to do by hand, then applies it as one undo step.
class MigrateDialog : public QDialog {
public:
    MigrateDialog(Workspace& workspace, QWidget* parent);

private:
    void preview();
    void apply();

    Workspace& workspace_;
    QComboBox* target_;
    CodeView* diff_;
    QListWidget* notes_;
    QPushButton* apply_;
    LatestJob* migrator_;
};

} // namespace rigsight
