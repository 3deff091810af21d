#pragma once

// The dialog that migrates the files to another Gazebo and ROS release.

#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"
#include "widgets/panels/source/code_view.h"
#include "widgets/session/workspace.h"

#include <QListWidget>

namespace rigsight {

/// Shows the migration's diff and what is left to do by hand, then applies it as one undo step.
class MigrateDialog : public QDialog {
public:
    MigrateDialog(Workspace& workspace, QWidget* parent);

private:
    void preview();
    void apply();

    Workspace& workspace_;
    QComboBox* target_;
    CodeView* diff_ = withName("diff", new CodeView(false));
    QListWidget* notes_ = withName("paths", new QListWidget);
    QPushButton* apply_;
    LatestJob migrator_;
};

} // namespace rigsight
