#pragma once

#include <QWidget>

namespace rigsight {

class SceneWindow;
class Workspace;

/// The 3D view, or the reason why there is none. Qt3D stays inside this folder.
class ScenePanel : public QWidget {
public:
    explicit ScenePanel(Workspace& workspace);

    void frameSelection();

    QSize sizeHint() const override { return {800, 400}; }
    QSize minimumSizeHint() const override { return {320, 140}; }

private:
    SceneWindow* window_ = nullptr;
};

} // namespace rigsight
