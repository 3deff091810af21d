#pragma once

// Watches the open document's files for changes made by other programs.

#include "widgets/common/controls.h"
#include "widgets/session/workspace.h"
#include <QFileSystemWatcher>

namespace rigsight {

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
    Delay pause_{150,
                 [this] { look(); }}; ///< Debounces notifications, because editors save in several steps.
};

} // namespace rigsight
