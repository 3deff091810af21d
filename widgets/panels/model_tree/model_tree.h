#pragma once

#include <QWidget>

class QLineEdit;
class QTreeWidget;

namespace rigsight {

class Workspace;

/// The models, their links, the visuals and sensors on those, and the lights.
class ModelTree : public QWidget {
public:
    /// `actions` make its context menu.
    ModelTree(Workspace& workspace, const QList<QAction*>& actions);

    void startSearch();

    QSize sizeHint() const override { return {230, 400}; }

private:
    void rebuild();
    void addRows();
    void showSelection();
    void takeSelection();

    Workspace& workspace_;
    QTreeWidget* tree_;
    QLineEdit* search_;
    /// What the rows stand for. An edit that leaves it alone leaves them alone, folded as they are.
    std::string shownIds_;
    bool selecting_ = false;
};

} // namespace rigsight
