#pragma once

#include "widgets/common/viewpoint.h"
#include "widgets/panels/scene/scene_marks.h"

#include <QTimer>

class QWindow;

namespace rigsight {

class SceneWindow;

/// Where the scene is seen from, and what is shown in it. It follows the workspace.
class SceneView : public QObject {
public:
    SceneView(Workspace& workspace, QObject* parent);

    /// For a container to own.
    QWindow* window() const;
    /// The orbit's, or that of the selected sensor.
    Viewpoint viewpoint() const;
    bool looksThroughSensor() const;
    void frameSelection();
    /// After any of the members below has been changed.
    void refresh();

    OrbitCamera orbit;
    MarkOptions marks;
    /// Adds to the marks.
    std::function<void(Sketch&)> overlay;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refreshSoon();
    void frameOpenedFile();

    Workspace& workspace_;
    SceneWindow* window_;
    QTimer pause_;
    bool framed_ = false;
};

} // namespace rigsight
