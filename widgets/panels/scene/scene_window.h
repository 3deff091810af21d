#pragma once

// The OpenGL window of the 3D view.

#include <QThread>
#include <QWindow>

#include <memory>

namespace rigsight {

class Cutaway;
class Scene;
class SceneRenderer;
struct ShownCloud;
class Sketch;
struct Viewpoint;

/// Draws on a render thread of its own, because a frame of a real robot takes tens of milliseconds without a
/// GPU.
class SceneWindow : public QWindow {
public:
    SceneWindow();
    ~SceneWindow() override;

    /// Returns at once. If calls come faster than frames are drawn, the newest is drawn next.
    void display(const std::shared_ptr<const Scene>& scene, const Viewpoint& viewpoint, const Sketch& sketch,
                 const Cutaway& cutaway, const std::vector<ShownCloud>& clouds);
    /// Returns whether what `display` was last given has yet to be drawn.
    bool isBehind() const;
    /// Returns how long the last picture took to draw.
    qint64 drawMilliseconds() const;

protected:
    bool event(QEvent* event) override;

private:
    QThread renderThread_;
    SceneRenderer* renderer_ = nullptr; ///< Deleted on its own thread, where its OpenGL context lives.
};

} // namespace rigsight
