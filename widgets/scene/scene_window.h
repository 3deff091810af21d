#pragma once

#include "widgets/scene/orbit.h"

#include <Qt3DExtras/Qt3DWindow>

namespace Qt3DRender {
class QClearBuffers;
}

namespace rigsight {

class SceneBodies;
class SceneMarks;
struct Selection;
class Workspace;

/// The world with each sensor's frustum. Drag to orbit, right-drag to pan, scroll to zoom, click to select.
class SceneWindow : public Qt3DExtras::Qt3DWindow {
public:
    explicit SceneWindow(Workspace& workspace);

    void frameSelection();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void buildFrameGraph();
    void showScene();
    void showMarks();
    void frameOpenedFile();
    void applyOrbit();
    void selectAt(const QPointF& position);
    Bounds boundsOf(const Selection& selection) const;

    Workspace& workspace_;
    Qt3DCore::QEntity* root_;
    SceneMarks* marks_;
    SceneBodies* bodies_ = nullptr;
    Qt3DRender::QClearBuffers* clear_ = nullptr;
    Orbit orbit_;
    double markSize_ = 1; ///< In metres; suits the size of what was opened.
    bool framed_ = false;
    QPointF pressedAt_;
    QPointF draggedTo_;
};

} // namespace rigsight
