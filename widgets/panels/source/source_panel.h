#pragma once

#include "core/text/span.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;

namespace rigsight {

class CodeView;
class Workspace;

/// The document's files as text, at the selection. What is typed here is an edit like any other.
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
    QTimer pause_; ///< Runs while typed text has not been handed over.
    QElapsedTimer sinceKey_;
    int lastLine_ = -1;
    bool continues_ = false; ///< What is being typed belongs to the same step of undo as the last.
    bool updating_ = false;
};

} // namespace rigsight
