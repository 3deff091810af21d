#pragma once

#include <QTimer>
#include <QWindow>

#include <memory>

namespace rigsight {

class Scene;
class Sketch;
struct Viewpoint;

/// Draws with Qt3D, and only when something has changed: its own loop would never rest.
class SceneWindow : public QWindow {
public:
    SceneWindow();
    ~SceneWindow() override;

    void display(const std::shared_ptr<const Scene>& scene, const Viewpoint& viewpoint, const Sketch& sketch);
    /// How long the last image held up the UI thread.
    qint64 drawMilliseconds() const { return drawMilliseconds_; }

protected:
    bool event(QEvent* event) override;

private:
    struct Engine;

    void buildFrameGraph();
    void redraw();
    void step();

    std::unique_ptr<Engine> engine_;
    QTimer steps_;
    int stepsLeft_ = 0;
    qint64 drawMilliseconds_ = 0;
};

} // namespace rigsight
