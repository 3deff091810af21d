#pragma once

// Recovers unsaved edits after a crash.

#include <QLockFile>

#include "widgets/common/controls.h"
#include "widgets/session/workspace.h"
#include <memory>

namespace rigsight {

/// Writes unsaved edits to a journal file. A normal exit deletes the journal, so one that remains marks a
/// crash.
class Recovery : public QObject {
public:
    Recovery(Workspace& workspace, QWidget* window);
    ~Recovery() override;

    /// Offers each leftover journal to the user, until one is recovered and replaces the open document.
    void offer();

private:
    void write();
    bool offerJournal(const QString& file);

    Workspace& workspace_;
    QWidget* window_;
    QString file_;
    /// Tells other Rigsight processes that the journal is in use.
    std::unique_ptr<QLockFile> lock_;
    Delay pause_{100, [this] { write(); }};
    bool warned_ = false;
};

} // namespace rigsight
