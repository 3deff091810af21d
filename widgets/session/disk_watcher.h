#pragma once

// Watches the open document's files for changes made by other programs.

#include <QFileSystemWatcher>
#include <QTimer>

namespace rigsight {

class Workspace;

/// Reloads files that another program changes. Asks the user first if such a file has unsaved edits.
class DiskWatcher : public QObject {
public:
    DiskWatcher(Workspace& workspace, QWidget* window);

private:
    void watch();
    void look();

    Workspace& workspace_;
    QWidget* window_;
    QFileSystemWatcher watcher_;
    QTimer pause_; ///< Debounces notifications, because editors save in several steps.
};

} // namespace rigsight
