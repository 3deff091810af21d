#pragma once

#include <QPixmap>
#include <QWidget>

#include <memory>
#include <optional>

namespace rigsight {

struct Road;

/// A road from above. The wheel zooms, a drag pans and a double click fits it again.
class RoadTopView : public QWidget {
    Q_OBJECT
public:
    RoadTopView();

    void setRoad(std::shared_ptr<const Road> road);
    /// -1 for none.
    void setChosen(int section);
    /// From each robot's own frame to the world's.
    void setRobots(std::vector<QTransform> robots);
    void fit();
    QPointF onScreen(const QPointF& inWorld) const { return toScreen().map(inWorld); }

Q_SIGNALS:
    void chosen(int section);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    QTransform toScreen() const;
    void redraw();
    void paintRoad(QPainter& painter) const;

    std::shared_ptr<const Road> road_;
    int chosen_ = -1;
    std::vector<QTransform> robots_;
    QPointF centre_;
    double zoom_ = 1;  ///< Pixels to a metre.
    bool fits_ = true; ///< Until the user moves the view, it follows the road.
    QPointF pressed_, dragged_;
    QPixmap drawn_; ///< The road alone; null when it is to be drawn again.
};

} // namespace rigsight
