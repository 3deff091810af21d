#pragma once

// The Source panel, which edits the document's files as text.

#include "core/text/span.h"
#include "widgets/common/controls.h"
#include "widgets/panels/source/code_view.h"
#include "widgets/session/workspace.h"

#include <QElapsedTimer>

namespace rigsight {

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
    QComboBox* files_ = newChoice("source file", "The files that the model is read from");
    QLabel* note_ = new ElidedLabel("", "muted", Qt::ElideLeft);
    QAction* review_;
    CodeView* view_ = withName("source", new CodeView(true));
    QLabel* fault_ = withName("source fault", wrappedLabel("", "fault"));
    FileId shown_ = noFile;
    Delay pause_{60, [this] { handOver(); }}; ///< Runs until typed text is passed to the workspace.
    QElapsedTimer sinceKey_;
    int lastLine_ = -1;
    bool continues_ = false; ///< True if the current typing extends the previous undo step.
    bool updating_ = false;
};

} // namespace rigsight
