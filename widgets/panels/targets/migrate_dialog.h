#pragma once

#include <QDialog>

class QComboBox;
class QListWidget;
class QPushButton;

namespace rigsight {

class CodeView;
class LatestJob;
class Workspace;

/// Shows what migrating to a target would change and leave over, and then does it as one step of undo.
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
