#pragma once

#include "core/model/entity.h"
#include "widgets/panels/scene/gizmo.h"

#include <QTimer>

namespace rigsight {

struct Pick;
class Scene;
class SceneView;
class Workspace;

/// What the mouse does in the scene. A gesture is tried on the previews, and is one edit when it ends.
class SceneTools : public QObject {
    Q_OBJECT
public:
    enum class Tool { Select, Move, Turn, Place };

    SceneTools(Workspace& workspace, SceneView& view, QWidget* panel);

    void setTool(Tool tool);
    void setWorldAxes(bool worldAxes);
    void setSnap(const SnapSteps& snap) { snap_ = snap; }
    /// Drops a gesture that is under way.
    void cancel();
    /// Empty unless the tool has one and the selection can be moved.
    std::optional<Gizmo> gizmo() const;

Q_SIGNALS:
    /// How far a gesture has gone; empty when it is over.
    void measured(const QString& text);
    void placed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Drag {
        Entity entity;
        Pose start, now;
        std::optional<Gizmo> gizmo; ///< As it was grabbed; empty while steering or placing.
        Vec2 grabbedAt = Vec2::Zero();
        std::shared_ptr<const Scene> atRest; ///< For placing.
    };

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void scroll(const QWheelEvent& event);
    void steer(const QMouseEvent& event, const Vec2& moved);
    void selectAt(const Vec2& place, bool adding);
    /// Tries the selection on the surface there, if there is one.
    std::optional<Pick> tryOnSurface(const Vec2& place);
    bool begin();
    void tryPose(const Pose& pose);
    void finish(std::optional<int> ontoLink = std::nullopt);

    Workspace& workspace_;
    SceneView& view_;
    QWidget* panel_;
    Tool tool_ = Tool::Select;
    bool worldAxes_ = false;
    SnapSteps snap_;
    Gesture gesture_;
    std::optional<Gizmo::Handle> lit_;
    std::optional<Drag> drag_;
    QTimer wheelRest_; ///< Steering with the wheel ends when the wheel has rested.
};

} // namespace rigsight
