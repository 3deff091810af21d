#pragma once

// The camera and overlays of the 3D scene view.

#include "widgets/common/controls.h"
#include "widgets/common/viewpoint.h"
#include "widgets/panels/scene/scene_marks.h"

class QWindow;

namespace rigsight {

class SceneWindow;

/// Keeps a SceneWindow up to date with the workspace, and holds its viewpoint and overlay options.
class SceneView : public QObject {
public:
    SceneView(Workspace& workspace, QObject* parent);

    /// Returns the window. The caller must embed it in a container, which takes ownership.
    QWindow* window() const;
    /// Returns the orbit camera's viewpoint, or the selected sensor's when looking through it.
    Viewpoint viewpoint() const;
    bool looksThroughSensor() const;
    void frameSelection();
    /// Redraws the view. Call this after changing `orbit`, `marks` or `overlay`.
    void refresh();

    OrbitCamera orbit;
    MarkOptions marks;
    /// An optional callback that draws extra overlays, such as the gizmo.
    std::function<void(Sketch&)> overlay;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refreshSoon();
    void frameOpenedFile();

    Workspace& workspace_;
    SceneWindow* window_;
    Delay pause_{0, [this] { refresh(); }};
    bool framed_ = false;
};

} // namespace rigsight
