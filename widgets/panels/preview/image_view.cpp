#include "widgets/panels/preview/image_view.h"

#include "core/live/preview/preview.h"

#include <QMouseEvent>
#include <QPainter>

namespace rigsight {
namespace {

QPoint pixelOf(const PreviewPane& pane, const QPointF& fraction) {
    return {std::clamp(static_cast<int>(fraction.x() * pane.image.width()), 0, pane.image.width() - 1),
            std::clamp(static_cast<int>(fraction.y() * pane.image.height()), 0, pane.image.height() - 1)};
}

QFont smallerThan(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.85);
    return font;
}

} // namespace

void ImageView::setPane(std::shared_ptr<const PreviewPane> pane) {
    if (!live_.pane)
        overlays_.boxes = overlays_.names = overlays_.lanes = pane->truth.masks && !pane->truth.isAnnotation;
    live_ = {std::move(pane)};
    histogram_.reset();
    if (cursor_)
        readUnderCursor();
    update();
}

void ImageView::setOverlays(const Overlays& overlays) {
    overlays_ = overlays;
    live_.image = pinned_.image = {};
    update();
}

void ImageView::setPinned(bool pinned) {
    pinned_ = pinned ? live_ : Layer();
    wipe_ = 0.5;
    update();
}

void ImageView::setMeasuring(bool measuring) {
    measuring_ = measuring;
    measured_.clear();
    update();
}

std::optional<double> ImageView::measuredDistance() const {
    std::vector<Vec3> points;
    for (const QPointF& fraction : measured_) {
        const QPoint pixel = pixelOf(*pane(), fraction);
        if (const auto point = pane()->pointAt(pixel.x(), pixel.y()))
            points.push_back(*point);
    }
    return points.size() == 2 ? std::optional((points[0] - points[1]).norm()) : std::nullopt;
}

void ImageView::resetZoom() {
    zoom_ = 1;
    centre_ = {0.5, 0.5};
    update();
    Q_EMIT zoomed();
}

QImage ImageView::snapshot() const {
    QImage image = imageOf(*pane(), overlays_);
    QPainter painter(&image);
    painter.setFont(smallerThan(font()));
    paintObjects(painter, *pane(), overlays_, image.rect(), image.rect());
    painter.end();
    return image;
}

QRectF ImageView::wholeRect() const {
    const QSizeF shown =
        (QSizeF(pane()->image.width(), pane()->image.height()).scaled(size(), Qt::KeepAspectRatio) * zoom_)
            .expandedTo({1, 1});
    const auto start = [](double room, double length, double centre) {
        return std::round(length <= room ? (room - length) / 2
                                         : std::clamp(room / 2 - centre * length, room - length, 0.0));
    };
    return {{start(width(), shown.width(), centre_.x()), start(height(), shown.height(), centre_.y())},
            shown};
}

QPointF ImageView::fractionAt(const QPointF& place) const {
    const QRectF whole = wholeRect();
    return {(place.x() - whole.left()) / whole.width(), (place.y() - whole.top()) / whole.height()};
}

void ImageView::moveWholeTo(const QPointF& topLeft) {
    const QSizeF shown = wholeRect().size();
    centre_ = {(width() / 2.0 - topLeft.x()) / shown.width(),
               (height() / 2.0 - topLeft.y()) / shown.height()};
    update();
}

void ImageView::paintLayer(QPainter& painter, Layer& layer, const QRect& clip) {
    const QRectF whole = wholeRect();
    const QSize own(layer.pane->image.width(), layer.pane->image.height());
    const QSize shown = (whole.size() * devicePixelRatioF()).toSize();
    // A reduced image is resampled with a proper filter. From 3x up, pixels are drawn without smoothing.
    const QSize wanted = shown.width() < own.width() ? shown : own;
    if (layer.image.size() != wanted)
        layer.image =
            imageOf(*layer.pane, overlays_).scaled(wanted, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    painter.setClipRect(clip);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, shown.width() < 3 * own.width());
    painter.drawImage(QRect(whole.topLeft().toPoint(), whole.size().toSize()), layer.image);
    paintObjects(painter, *layer.pane, overlays_, whole, clip);
}

void ImageView::paintEvent(QPaintEvent*) {
    if (!pane())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallerThan(font()));
    const QRect seen = seenRect();
    paintLayer(painter, live_, seen);
    if (isPinned()) {
        paintLayer(painter, pinned_, {seen.topLeft(), QPoint(static_cast<int>(wipeX()), seen.bottom())});
        painter.setClipRect(seen);
        paintWipe(painter);
    }
    paintColourBar(painter, *pane(), seen);
    if (overlays_.histogram) {
        if (!histogram_)
            histogram_ = histogramOf(*pane());
        paintHistogram(painter, *histogram_, seen);
    }
    if (measuring_)
        paintMeasure(painter);
}

void ImageView::paintWipe(QPainter& painter) const {
    const QRect seen = seenRect();
    painter.setPen(QPen(Qt::white, 2));
    painter.drawLine(QPointF(wipeX(), seen.top()), QPointF(wipeX(), seen.bottom() + 1));
    painter.setBrush(QColor(0, 0, 0, 180));
    painter.drawEllipse(QPointF(wipeX(), seen.center().y()), 6, 6);
    paintTag(painter, "Pinned", {wipeX() - 32, seen.top() + 13.0}, seen);
    paintTag(painter, "Live", {wipeX() + 24, seen.top() + 13.0}, seen);
}

void ImageView::paintMeasure(QPainter& painter) const {
    const QRectF whole = wholeRect();
    QPolygonF ends;
    for (const QPointF& fraction : measured_)
        ends << whole.topLeft() + QPointF(fraction.x() * whole.width(), fraction.y() * whole.height());
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 160), 4), QPen(Qt::white, 1.5)}) {
        painter.setPen(pen);
        painter.setBrush(Qt::white);
        painter.drawPolyline(ends);
        for (const QPointF& end : ends)
            painter.drawEllipse(end, 2.5, 2.5);
    }
    if (ends.size() < 2)
        return paintTag(painter, ends.empty() ? "Click two points" : "Click the second point",
                        {seenRect().left() + 0.0, seenRect().bottom() + 0.0},
                        seenRect().adjusted(4, 4, -4, -4));
    const auto distance = measuredDistance();
    paintTag(painter, distance ? QString("%1 m").arg(*distance, 0, 'f', 3) : "No depth at one of the points",
             (ends[0] + ends[1]) / 2 - QPointF(0, 14), seenRect());
}

void ImageView::readUnderCursor() {
    if (!cursor_ || !seenRect().contains(cursor_->toPoint())) {
        Q_EMIT read("");
        return;
    }
    const PreviewPane& shown = isPinned() && cursor_->x() < wipeX() ? *pinned_.pane : *pane();
    const QPoint pixel = pixelOf(shown, fractionAt(*cursor_));
    Q_EMIT read(readoutAt(shown, pixel.x(), pixel.y()));
}

void ImageView::mousePressEvent(QMouseEvent* event) {

    cursor_ = event->position();
    wiping_ = isPinned() && std::abs(cursor_->x() - wipeX()) < 8;
    if (measuring_ && !wiping_ && event->button() == Qt::LeftButton && seenRect().contains(event->pos())) {
        measured_.resize(measured_.size() % 2);
        measured_.push_back(fractionAt(*cursor_));
        update();
    }
}

void ImageView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = event->position() - cursor_.value_or(event->position());
    cursor_ = event->position();
    if (event->buttons() != Qt::NoButton && wiping_) {
        wipe_ = std::clamp((cursor_->x() - seenRect().left()) / seenRect().width(), 0.0, 1.0);
        update();
    } else if (event->buttons() != Qt::NoButton) {
        moveWholeTo(wholeRect().topLeft() + moved);
    }
    setCursor(isPinned() && std::abs(cursor_->x() - wipeX()) < 8 ? Qt::SplitHCursor : Qt::CrossCursor);
    readUnderCursor();
}

void ImageView::wheelEvent(QWheelEvent* event) {
    const QPointF fixed = fractionAt(event->position());
    zoom_ = std::clamp(zoom_ * std::pow(1.25, event->angleDelta().y() / 120.0), 1.0, 64.0);
    const QSizeF shown = wholeRect().size();
    moveWholeTo(event->position() - QPointF(fixed.x() * shown.width(), fixed.y() * shown.height()));
    Q_EMIT zoomed();
}

void ImageView::leaveEvent(QEvent*) {
    cursor_.reset();
    readUnderCursor();
}

} // namespace rigsight
