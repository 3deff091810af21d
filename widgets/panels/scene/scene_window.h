#pragma once

// The Qt3D window that draws the scene.

#include <QWindow>

#include "widgets/common/controls.h"
#include <memory>

namespace rigsight {

class Cutaway;
class Scene;
struct ShownCloud;
class Sketch;
struct Viewpoint;

/// Draws only when something has changed. It steps Qt3D manually, because Qt3D's own loop never idles.
class SceneWindow : public QWindow {
public:
    SceneWindow();
    ~SceneWindow() override;

    void display(const std::shared_ptr<const Scene>& scene, const Viewpoint& viewpoint, const Sketch& sketch,
                 const Cutaway& cutaway, const std::vector<ShownCloud>& clouds);
    /// Returns the longest time for which a step of the last redraw blocked the UI thread.
    qint64 drawMilliseconds() const { return drawMilliseconds_; }

protected:
    bool event(QEvent* event) override;

private:
    struct Engine;

    void buildFrameGraph();
    void showClouds(const std::vector<ShownCloud>& clouds);
    void aimCamera(const Scene& scene, const Viewpoint& viewpoint);
    void redraw();
    void step();

    std::unique_ptr<Engine> engine_;
    Delay steps_{0, [this] { step(); }};
    int stepsLeft_ = 0;
    bool hasNewBodies_ = false; ///< Their shaders and textures show only after a few steps.
    qint64 drawMilliseconds_ = 0;
};

} // namespace rigsight
