#pragma once

#include "core/datasets/files/merged_cloud.h"
#include "widgets/common/viewpoint.h"

#include <QOpenGLWindow>

namespace rigsight {

/// Draws points with VTK, about the axes of their frame. VTK stays inside this class.
class CloudWindow : public QOpenGLWindow {
    Q_OBJECT
public:
    using Points = std::shared_ptr<const std::vector<CloudPoint>>;

    CloudWindow();
    ~CloudWindow() override;

    /// `worldFromFrame` keeps the view upright, whatever the frame.
    void setPoints(Points points, const Pose& worldFromFrame);
    void frameAll();
    Viewpoint viewpoint() const { return orbit_.viewpoint(Vec2(width(), height())); }

Q_SIGNALS:
    /// Null for a click beside all points.
    void picked(const rigsight::CloudPoint* point);

protected:
    void initializeGL() override;
    void paintGL() override;
    void mousePressEvent(QMouseEvent* event) override;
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
    bool moving_ = false; ///< Fewer points are drawn meanwhile.
};

} // namespace rigsight
