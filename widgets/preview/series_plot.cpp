#include "widgets/preview/series_plot.h"

#include "core/run/preview.h"
#include "widgets/scene/sketch.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QPainter>

namespace rigsight {
namespace {

QColor colourOfComponent(size_t component) {
    return component < 3 ? colourOfAxis(static_cast<int>(component))
                               .darker(theme::mode() == theme::Mode::Dark ? 100 : 125)
                         : theme::colours().muted;
}

QString titleOf(const PreviewSeries& series) {
    QString title = qt(series.name).replace('_', ' ');
    for (const auto& [word, unit] :
         {std::pair{"acceleration", "m/s²"}, {"angular", "rad/s"}, {"velocity", "m/s"}, {"position", "m"}})
        if (title.contains(word))
            return title + ", " + unit;
    return title;
}

void paintCurves(QPainter& painter, const Preview& preview, const PreviewSeries& series, const QRectF& plot) {
    double reach = 1e-3;
    for (const std::vector<double>& sample : series.samples)
        for (const double value : sample)
            reach = std::max(reach, std::abs(value) * 1.1);
    painter.fillRect(plot, theme::colours().field);
    painter.setPen(theme::colours().line);
    painter.drawLine(QPointF(plot.left(), plot.center().y()), QPointF(plot.right(), plot.center().y()));
    painter.setPen(theme::colours().muted);
    if (plot.height() > 2 * painter.fontMetrics().height()) {
        painter.drawText(plot.adjusted(4, 0, -4, 0), Qt::AlignBottom, QString("±%1").arg(reach, 0, 'g', 2));
        painter.drawText(plot.adjusted(4, 0, -4, 0), Qt::AlignBottom | Qt::AlignRight,
                         QString("%1 s").arg(preview.span));
    }
    const double stride = plot.width() / static_cast<double>(series.samples.size() - 1);
    for (size_t component = 0; component < series.now.size(); ++component) {
        QPolygonF curve;
        for (const std::vector<double>& sample : series.samples)
            curve << QPointF(plot.left() + stride * static_cast<double>(curve.size()),
                             plot.center().y() - sample[component] / reach * plot.height() / 2);
        painter.setPen(QPen(colourOfComponent(component), 1));
        painter.drawPolyline(curve);
    }
    const double now = plot.left() + plot.width() * std::min(preview.time / preview.span, 1.0);
    painter.setPen(theme::colours().accent);
    painter.drawLine(QPointF(now, plot.top()), QPointF(now, plot.bottom()));
}

} // namespace

void paintSeries(QPainter& painter, const Preview& preview, const QRect& room) {
    QFont small = painter.font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setFont(small);
    const QFontMetrics metrics = painter.fontMetrics();
    const int line = metrics.height() + 2;
    const int column = metrics.horizontalAdvance(" -00.000");
    const int count = std::clamp(room.height() / (line * 5 / 2), 1, static_cast<int>(preview.series.size()));
    const int share = room.height() / count;
    // Where not all fit, the last are kept: an IMU's rates matter more than its quaternion.
    for (int top = room.top(); const PreviewSeries& series : std::span(preview.series).last(count)) {
        QRect caption(room.left(), top, room.width(), line);
        const bool wide = room.width() > column * 4 + 60;
        for (size_t component = series.now.size(); wide && component-- > 0;
             caption.adjust(0, 0, -column, 0)) {
            painter.setPen(colourOfComponent(component));
            painter.drawText(caption, Qt::AlignRight | Qt::AlignVCenter,
                             QString::number(std::round(series.now[component] * 1000) / 1000 + 0.0, 'f', 3));
        }
        painter.setPen(theme::colours().muted);
        painter.drawText(caption, Qt::AlignVCenter,
                         metrics.elidedText(titleOf(series), Qt::ElideRight, caption.width()));
        paintCurves(painter, preview, series,
                    QRectF(room.left(), top + line, room.width(), share - line - 3));
        top += share;
    }
}

} // namespace rigsight
