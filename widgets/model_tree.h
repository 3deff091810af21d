#pragma once

#include <QTreeWidget>

namespace rigsight {

class Workspace;

/// The models, their links and the sensors on them.
class ModelTree : public QTreeWidget {
public:
    explicit ModelTree(Workspace& workspace);

    QSize sizeHint() const override { return {240, 400}; }

private:
    void rebuild();
    void showSelection();

    Workspace& workspace_;
    /// What the rows stand for. An edit that leaves it alone leaves them alone, folded as they are.
    std::string shownIds_;
};

} // namespace rigsight
