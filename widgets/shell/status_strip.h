#pragma once

#include <QStatusBar>

class QToolButton;

namespace rigsight {

class Workspace;

/// What has just happened, the progress of a file that is being read, and the count of problems.
class StatusStrip : public QStatusBar {
    Q_OBJECT
public:
    explicit StatusStrip(Workspace& workspace);

    void showTally(int total, int serious);

Q_SIGNALS:
    void tallyClicked();

private:
    QToolButton* tally_;
};

} // namespace rigsight
