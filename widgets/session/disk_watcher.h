#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace rigsight {

class Workspace;

/// Reloads the files that another program changes, and asks first where they have unsaved edits.
class DiskWatcher : public QObject {
public:
    DiskWatcher(Workspace& workspace, QWidget* window);

private:
    void watch();
    void look();

    Workspace& workspace_;
    QWidget* window_;
    QFileSystemWatcher watcher_;
    QTimer pause_; ///< An editor saves in several steps.
};

} // namespace rigsight
