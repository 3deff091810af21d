#include "widgets/panels/roads/road_view.h"

#include "core/base/round_step.h"
#include "core/roads/road.h"
#include "widgets/common/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include <utility>

namespace rigsight {
namespace {

QPolygonF polygonOf(const Outline& outline) {
    QPolygonF polygon;
    for (const Vec2& point : outline)
        polygon << QPointF(point.x(), point.y());
    return polygon;
}

QPolygonF outlineOfSection(const RoadSection& section) {
    return polygonOf(section.lines.left) +
           polygonOf({section.lines.right.rbegin(), section.lines.right.rend()});
}

QColor asQColour(Rgb8 rgb) {
    return {rgb.r, rgb.g, rgb.b};
}

/// Returns a pen that is `width` pixels wide at any zoom.
QPen hairOf(const QColor& colour, double width) {
    QPen pen(colour, width);
    pen.setCosmetic(true);
    return pen;
}

} // namespace

RoadTopView::RoadTopView() {
    setObjectName("road view");
    setMinimumSize(160, 120);
    setToolTip("Click a section to choose it. The wheel zooms, a drag pans and a double click shows it all");
}

void RoadTopView::setRoad(std::shared_ptr<const Road> road) {
    road_ = std::move(road);
    redraw();
}

void RoadTopView::setChosen(int section) {
    chosen_ = section;
    update();
}

void RoadTopView::setRobots(std::vector<QTransform> robots) {
    robots_ = std::move(robots);
    update();
}

void RoadTopView::fit() {
    fits_ = true;
    redraw();
}

void RoadTopView::redraw() {
    if (road_ && fits_) {
        Eigen::AlignedBox2d bounds;
        for (const AreaPatch& patch : road_->areas.patches())
            bounds.extend(boundsOf(patch.polygon));
        centre_ = {bounds.center().x(), bounds.center().y()};
        zoom_ =
            (Eigen::Array2d(width(), height()) / (bounds.sizes().array() + 2 * road_->laneWidth)).minCoeff() *
            0.97;
    }
    drawn_ = {};
    update();
}

QTransform RoadTopView::toScreen() const {
    return QTransform()
        .translate(width() / 2.0, height() / 2.0)
        .scale(zoom_, -zoom_)
        .translate(-centre_.x(), -centre_.y());
}

void RoadTopView::paintRoad(QPainter& painter) const {
    painter.setTransform(toScreen());
    const QRectF shown = toScreen().inverted().mapRect(QRectF(rect()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(asQColour(asphaltColour));
    for (const AreaPatch& patch : road_->areas.patches())
        painter.drawConvexPolygon(polygonOf(patch.polygon));
    painter.setRenderHint(QPainter::Antialiasing);
    const double size = road_->tileSize;
    for (const auto& [centre, image] : road_->tiles) {
        if (!shown.intersects({centre.x() - size / 2, centre.y() - size / 2, size, size}))
            continue;
        const VectorImage& vectorImage = road_->images.at(image);
        QPainterPath path;
        path.setFillRule(Qt::WindingFill);
        for (const Outline& polygon : vectorImage.layers.front().polygons)
            path.addPolygon(polygonOf(polygon));
        painter.fillPath(QTransform()
                             .translate(centre.x() - size / 2, centre.y() + size / 2)
                             .scale(size / vectorImage.width, -size / vectorImage.height)
                             .map(path),
                         asQColour(roadPaintColour));
    }
    painter.setBrush(Qt::NoBrush);
    // Zoomed out, the road markings are too thin to see, so solid lines are outlined.
    painter.setPen(hairOf(QColor(255, 255, 255, 90), 1));
    for (const RoadLine& line : road_->lines)
        if (zoom_ * road_->scale < 30 && line.style == "solid")
            painter.drawPolyline(polygonOf(line.points));
    for (const RoadObject& object : road_->objects) {
        const QColor colour =
            object.type->group == RoadClass::Group::Sign ? QColor(255, 96, 96) : QColor(255, 200, 90);
        painter.setPen(hairOf(colour, 2));
        painter.setBrush(colour);
        if (object.height > 0)
            painter.drawPolygon(polygonOf(object.footprint));
    }
}

void RoadTopView::paintEvent(QPaintEvent* /*event*/) {
    if (!road_)
        return;
    if (drawn_.isNull()) {
        drawn_ = QPixmap(size() * devicePixelRatioF());
        drawn_.setDevicePixelRatio(devicePixelRatioF());
        drawn_.fill(QColor(58, 66, 64));
        QPainter own(&drawn_);
        paintRoad(own);
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, drawn_);
    painter.setRenderHint(QPainter::Antialiasing);
    QColor accent = theme::colours().accent;
    if (chosen_ >= 0 && std::cmp_less(chosen_, road_->sections.size())) {
        painter.setPen(QPen(accent, 1.5));
        accent.setAlpha(60);
        painter.setBrush(accent);
        painter.drawPolygon(toScreen().map(outlineOfSection(road_->sections[chosen_])));
    }
    const auto paintArrow = [&](const QTransform& place, const QColor& colour) {
        painter.setPen(QPen(Qt::black, 1));
        painter.setBrush(colour);
        const double size = std::max(7 / zoom_, road_->laneWidth / 3);
        painter.drawPolygon((QTransform::fromScale(size, size) * place * toScreen())
                                .map(QPolygonF({{1, 0}, {-0.8, 0.7}, {-0.4, 0}, {-0.8, -0.7}})));
    };
    for (const QTransform& robot : robots_.empty() ? std::vector<QTransform>(1) : robots_)
        paintArrow(robot, robots_.empty() ? QColor(200, 205, 212) : QColor(70, 225, 130));
    const double metres = roundStepFrom(50 / zoom_);
    painter.setPen(QColor(225, 228, 232));
    painter.drawLine(QPointF(10, height() - 10), QPointF(10 + metres * zoom_, height() - 10));
    painter.drawText(10, height() - 15, QString("%1 m").arg(metres));
}

void RoadTopView::wheelEvent(QWheelEvent* event) {
    const QPointF held = toScreen().inverted().map(event->position());
    zoom_ = std::clamp(zoom_ * std::pow(1.0015, event->angleDelta().y()), 1e-3, 3000.0);
    centre_ += held - toScreen().inverted().map(event->position());
    fits_ = false;
    redraw();
}

void RoadTopView::mousePressEvent(QMouseEvent* event) {
    pressed_ = dragged_ = event->position();
}

void RoadTopView::mouseMoveEvent(QMouseEvent* event) {
    if (dragged_ == pressed_ && (event->position() - pressed_).manhattanLength() < 4)
        return;
    const QPointF step = std::exchange(dragged_, event->position()) - event->position();
    centre_ += QPointF(step.x(), -step.y()) / zoom_;
    fits_ = false;
    redraw();
}

void RoadTopView::mouseReleaseEvent(QMouseEvent* event) {
    if (!road_ || dragged_ != pressed_)
        return;
    const QPointF point = toScreen().inverted().map(event->position());
    const auto found = std::ranges::find_if(road_->sections, [&](const RoadSection& section) {
        return outlineOfSection(section).containsPoint(point, Qt::WindingFill);
    });
    Q_EMIT chosen(found == road_->sections.end() ? -1 : static_cast<int>(found - road_->sections.begin()));
}

} // namespace rigsight
