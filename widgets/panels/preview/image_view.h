#pragma once

#include "widgets/panels/preview/overlays.h"
#include "widgets/panels/preview/pixel_values.h"

#include <QWidget>

#include <memory>
#include <optional>

namespace rigsight {

/// One image to look into: zoomed, overlaid, measured, or wiped against a pinned one.
/// Places in an image are fractions of its size, so they outlast a change of resolution.
class ImageView : public QWidget {
    Q_OBJECT
public:
    ImageView();

    void setPane(std::shared_ptr<const PreviewPane> pane);
    /// Null until the first image.
    const PreviewPane* pane() const { return live_.pane.get(); }

    const Overlays& overlays() const { return overlays_; }
    void setOverlays(const Overlays& overlays);
    bool isPinned() const { return pinned_.pane != nullptr; }
    void setPinned(bool pinned);
    bool isMeasuring() const { return measuring_; }
    void setMeasuring(bool measuring);
    /// Between the two points that were clicked, in metres. Empty unless both are on something.
    std::optional<double> measuredDistance() const;
    double zoom() const { return zoom_; }
    void resetZoom();
    /// At the sensor's own size, with masks, boxes and names as they are shown.
    QImage snapshot() const;

Q_SIGNALS:
    /// Empty off the image.
    void read(const QString& text);
    void zoomed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Layer {
        std::shared_ptr<const PreviewPane> pane;
        QImage image; ///< As last drawn; null when stale.
    };

    /// Where all of the image would be, at this zoom.
    QRectF wholeRect() const;
    QRect seenRect() const { return wholeRect().toRect() & rect(); }
    QPointF fractionAt(const QPointF& place) const;
    double wipeX() const { return seenRect().left() + wipe_ * seenRect().width(); }
    void moveWholeTo(const QPointF& topLeft);
    void paintLayer(QPainter& painter, Layer& layer, const QRect& clip);
    void paintWipe(QPainter& painter) const;
    void paintMeasure(QPainter& painter) const;
    void readUnderCursor();

    Layer live_;
    Layer pinned_;
    std::optional<Histogram> histogram_;
    Overlays overlays_;
    double zoom_ = 1;
    QPointF centre_{0.5, 0.5};
    double wipe_ = 0.5;
    bool wiping_ = false;
    bool measuring_ = false;
    std::vector<QPointF> measured_;
    std::optional<QPointF> cursor_; ///< In the widget.
};

} // namespace rigsight
