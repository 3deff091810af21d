#pragma once

// The OpenGL window that draws a point cloud.

#include "core/datasets/files/merged_cloud.h"
#include "widgets/common/viewpoint.h"

#include <QOpenGLWindow>

namespace rigsight {

/// Draws points, and the axes of their coordinate frame, with VTK. No VTK type is exposed.
class CloudWindow : public QOpenGLWindow {
    Q_OBJECT
public:
    using Points = std::shared_ptr<const std::vector<CloudPoint>>;

    CloudWindow();
    ~CloudWindow() override;

    /// Shows `points` (not null), given in metres in some frame. `worldFromFrame` is that frame's pose, and
    /// keeps the view upright.
    void setPoints(Points points, const Pose& worldFromFrame);
    void frameAll();
    Viewpoint viewpoint() const { return orbit_.viewpoint(Vec2(width(), height())); }

Q_SIGNALS:
    /// The user has clicked. `point` is null if the click hit no point.
    void picked(const rigsight::CloudPoint* point);

protected:
    void initializeGL() override;
    void paintGL() override;
    void mousePressEvent(QMouseEvent* event) override { gesture_.press(*event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Pipeline;

    Vec3 inWorld(const CloudPoint& point) const { return worldFromFrame_ * point.position.cast<double>(); }
    const CloudPoint* pointAt(const Vec2& place) const;

    std::unique_ptr<Pipeline> pipeline_;
    Points points_;
    Pose worldFromFrame_ = Pose::Identity();
    OrbitCamera orbit_;
    Gesture gesture_;
    bool moving_ = false; ///< True during a drag, when fewer points are drawn.
};

} // namespace rigsight
