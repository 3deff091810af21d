#include "widgets/panels/motion/time_ruler.h"

#include "core/base/round_step.h"
#include "core/check/checker.h"
#include "widgets/common/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace rigsight {
namespace {

constexpr int rulerMargin = 8;

} // namespace

TimeRuler::TimeRuler() {
    setOrientation(Qt::Horizontal);
    setSingleStep(100);
    setPageStep(1000);
    setFocusPolicy(Qt::TabFocus);
}

void TimeRuler::setContent(double span, double moving, std::vector<double> keys) {
    setRange(0, static_cast<int>(std::min(span * 1000, 2e9)));
    moving_ = moving;
    keys_ = std::move(keys);
    update();
}

double TimeRuler::xOf(double seconds) const {
    return rulerMargin + (width() - 2 * rulerMargin) * seconds * 1000 / maximum();
}

void TimeRuler::paintEvent(QPaintEvent*) {
    const theme::Colours& colours = theme::colours();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.8);
    painter.setFont(small);
    const double track = height() - 8;
    const double span = maximum() / 1000.0;
    for (const auto& [end, colour] : {std::pair{span, colours.line}, {moving_, colours.muted}})
        painter.fillRect(QRectF(xOf(0), track - 1.5, xOf(end) - xOf(0), 3), colour);
    const double step = roundStepFrom(span * 48 / std::max(width(), 48));
    painter.setPen(colours.muted);
    for (int tick = 0; xOf(tick * step) < width() - 26; ++tick) {
        painter.fillRect(QRectF(std::round(xOf(tick * step)), track - 12, 1, 11), colours.line);
        painter.drawText(QPointF(xOf(tick * step) + 4, track - 6), QString::number(tick * step));
    }
    painter.setPen(colours.panel);
    painter.setBrush(colours.text);
    for (const double key : keys_)
        painter.drawPolygon(QPolygonF({{0, -6}, {6, 0}, {0, 6}, {-6, 0}}).translated(xOf(key), track));
    painter.setPen(QPen(colours.accent, 2));
    const double now = xOf(value() / 1000.0);
    painter.drawLine(QPointF(now, 2), QPointF(now, height() - 1));
    painter.setBrush(colours.accent);
    painter.drawPolygon(QPolygonF({{-3, 2}, {3, 2}, {0, 6}}).translated(now, 0));
}

/// Snaps the playhead to a nearby keyframe, or else to a round time.
void TimeRuler::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    const double perPixel = 1 / (xOf(1) - xOf(0));
    const double step = roundStepFrom(perPixel);
    double seconds = std::round((x - rulerMargin) * perPixel / step) * step;
    for (const double key : keys_)
        if (std::abs(xOf(key) - x) < 6)
            seconds = key;
    setValue(static_cast<int>(std::clamp(std::round(seconds * 1000), 0.0, 2e9)));
}

} // namespace rigsight
