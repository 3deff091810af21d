#pragma once

// The main window's status bar.

#include "widgets/common/controls.h"
#include "widgets/session/workspace.h"

#include <QStatusBar>

namespace rigsight {

/// Shows the latest message, the progress of reading a file, and the number of problems.
class StatusStrip : public QStatusBar {
    Q_OBJECT
public:
    explicit StatusStrip(Workspace& workspace);

    void showTally(int total, int serious);

Q_SIGNALS:
    void tallyClicked();

private:
    QToolButton* tally_ = new QToolButton;
};

} // namespace rigsight
