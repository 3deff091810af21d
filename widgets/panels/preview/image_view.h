#pragma once

// The interactive view of one sensor image.

#include "widgets/panels/preview/overlays.h"
#include "widgets/panels/preview/pixel_values.h"

#include <QWidget>

#include <memory>
#include <optional>

namespace rigsight {

/// Shows an image with zoom, overlays, distance measurement and a wipe comparison against a pinned image.
/// Image positions are kept as fractions of its size, so they survive a change of resolution.
class ImageView : public QWidget {
    Q_OBJECT
public:
    ImageView() { setMouseTracking(true); }

    void setPane(std::shared_ptr<const PreviewPane> pane);
    /// Returns the pane on display, or null before the first image.
    const PreviewPane* pane() const { return live_.pane.get(); }

    const Overlays& overlays() const { return overlays_; }
    void setOverlays(const Overlays& overlays);
    bool isPinned() const { return pinned_.pane != nullptr; }
    void setPinned(bool pinned);
    bool isMeasuring() const { return measuring_; }
    void setMeasuring(bool measuring);
    /// Returns the 3D distance between the two clicked points, in metres, or `nullopt` unless both lie on a
    /// surface.
    std::optional<double> measuredDistance() const;
    double zoom() const { return zoom_; }
    void resetZoom();
    /// Returns the image at the sensor's resolution, with the enabled overlays of objects. `pane()` must not
    /// be null.
    QImage snapshot() const;

Q_SIGNALS:
    /// Carries the readout of the pixel under the cursor. `text` is empty when the cursor is off the image.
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
        QImage image; ///< The cached rendering; null when out of date.
    };

    /// Returns the rectangle of the whole image at this zoom, in widget coordinates. It may exceed the
    /// widget.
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
    std::optional<QPointF> cursor_; ///< In widget coordinates.
};

} // namespace rigsight
