#pragma once

// Draws the 3D view with Qt3D, on the render thread.

#include "widgets/common/viewpoint.h"
#include "widgets/panels/scene/cutaway.h"
#include "widgets/panels/scene/scene_clouds.h"
#include "widgets/panels/scene/sketch.h"

#include <QTimer>

#include <atomic>
#include <memory>
#include <mutex>

class QWindow;

namespace rigsight {

/// All that one picture of the 3D view shows.
struct SceneFrame {
    std::shared_ptr<const Scene> scene;
    Viewpoint viewpoint;
    double pixelRatio = 1;             ///< Device pixels for each of the viewpoint's logical pixels.
    std::vector<Sketch::Vertex> marks; ///< Relative to the scene's origin.
    Cutaway cutaway;                   ///< It refers to `scene`.
    std::vector<ShownCloud> clouds;
};

/// Draws only when something has changed. It steps Qt3D manually, because Qt3D's own loop never idles.
/// The UI thread constructs it and calls its public functions. All else happens on `thread`.
class SceneRenderer : public QObject {
public:
    SceneRenderer(QWindow& window, QThread& thread);
    ~SceneRenderer() override;

    /// Returns at once. The frame replaces an earlier one that is still waiting.
    void submit(SceneFrame frame);
    /// Draws the last frame again, and from now on each new one.
    void resume();
    /// Stops drawing, and waits until the window's surface is no longer in use.
    void suspend();
    /// Returns whether a submitted frame has yet to reach the window.
    bool isBehind() const { return unfinished_ > 0; }
    /// Returns how long the last picture took to draw.
    qint64 drawMilliseconds() const { return drawMilliseconds_; }

private:
    struct Engine;

    void buildFrameGraph(QWindow& window);
    void showClouds(const std::vector<ShownCloud>& clouds);
    void aimCamera(const Scene& scene, const Viewpoint& viewpoint);
    /// Updates Qt3D's nodes. Returns false if the picture stays the same.
    bool adopt(const SceneFrame& frame);
    void redraw();
    void step();

    std::unique_ptr<Engine> engine_;
    QTimer steps_{this};
    int stepsLeft_ = 0;
    bool hasNewBodies_ = false; ///< Their shaders and textures show only after a few steps.

    std::atomic<std::shared_ptr<const SceneFrame>> waiting_;
    std::atomic<int> unfinished_ = 0;
    std::atomic<bool> suspended_ = true;
    std::atomic<qint64> drawMilliseconds_ = 0;
    std::mutex surfaceInUse_;
};

} // namespace rigsight
