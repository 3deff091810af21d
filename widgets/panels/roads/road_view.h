#pragma once

// The top view of a road.

#include <QPixmap>
#include <QWidget>

#include <memory>

namespace rigsight {

struct Road;

/// Draws a road from above. The wheel zooms, a drag pans and a double click fits the road to the view.
class RoadTopView : public QWidget {
    Q_OBJECT
public:
    RoadTopView();

    void setRoad(std::shared_ptr<const Road> road);
    /// Highlights a section by index, or none for -1.
    void setChosen(int section);
    /// Sets the robots to draw. Each transform maps a robot's frame to the world's XY plane, in metres.
    void setRobots(std::vector<QTransform> robots);
    void fit();
    QPointF onScreen(const QPointF& inWorld) const { return toScreen().map(inWorld); }

Q_SIGNALS:
    void chosen(int section);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent*) override { redraw(); }
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent*) override { fit(); }

private:
    QTransform toScreen() const;
    void redraw();
    void paintRoad(QPainter& painter) const;

    std::shared_ptr<const Road> road_;
    int chosen_ = -1;
    std::vector<QTransform> robots_;
    QPointF centre_;
    double zoom_ = 1;  ///< Pixels per metre.
    bool fits_ = true; ///< The view fits the road until the user pans or zooms.
    QPointF pressed_, dragged_;
    QPixmap drawn_; ///< The cached image of the road; null when out of date.
};

} // namespace rigsight
