#pragma once

// The Source panel, which edits the document's files as text.

#include "core/text/span.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;

namespace rigsight {

class CodeView;
class Workspace;

/// Shows the source of the selection. Typing here is an undoable edit, like any other.
class SourcePanel : public QWidget {
public:
    explicit SourcePanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void listFiles();
    void showFile(FileId file);
    void showFault();
    void followSelection(bool scroll);
    void reveal(const Span& span);
    void noteTyping();
    void handOver();

    Workspace& workspace_;
    QComboBox* files_;
    QLabel* note_;
    QAction* review_;
    CodeView* view_;
    QLabel* fault_;
    FileId shown_ = noFile;
    QTimer pause_; ///< Runs while typed text has not yet been passed to the workspace.
    QElapsedTimer sinceKey_;
    int lastLine_ = -1;
    bool continues_ = false; ///< True if the current typing extends the previous undo step.
    bool updating_ = false;
};

} // namespace rigsight
