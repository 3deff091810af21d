#pragma once

#include <QListWidget>

namespace rigsight {

struct Diagnostic;
class Workspace;

/// What is wrong with the open file, or why a file did not open.
class ProblemsPanel : public QListWidget {
    Q_OBJECT
public:
    explicit ProblemsPanel(Workspace& workspace);

    QSize sizeHint() const override { return {400, 96}; }

Q_SIGNALS:
    /// `serious` counts the warnings and errors.
    void listed(int total, int serious);
    /// A newly opened file has warnings or errors, or a file did not open.
    void needsAttention();

private:
    /// Returns how many are serious.
    int list(const Diagnostic* latest);
    void selectSensorAt(int row);

    Workspace& workspace_;
};

} // namespace rigsight
