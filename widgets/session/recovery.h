#pragma once

#include <QLockFile>
#include <QTimer>

#include <memory>

namespace rigsight {

class Workspace;

/// Keeps unsaved edits in a journal, which only a window that does not close leaves behind.
class Recovery : public QObject {
public:
    Recovery(Workspace& workspace, QWidget* window);
    ~Recovery() override;

    /// Asks about each journal that was left behind, until one takes the place of whatever is open.
    void offer();

private:
    void write();
    bool offerJournal(const QString& file);

    Workspace& workspace_;
    QWidget* window_;
    QString file_;
    std::unique_ptr<QLockFile> lock_; ///< Tells other windows that this one is alive.
    QTimer pause_;
    bool warned_ = false;
};

} // namespace rigsight
