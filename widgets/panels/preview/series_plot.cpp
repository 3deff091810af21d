#include "widgets/panels/preview/series_plot.h"

#include "core/live/preview/preview.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"
#include "widgets/panels/scene/sketch.h"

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
    for (const auto& [word, unit] : {std::pair{"acceleration", "m/s²"},
                                     {"angular", "rad/s"},
                                     {"velocity", "m/s"},
                                     {"position", "m"},
                                     {"pressure", "Pa"},
                                     {"depth", "m"},
                                     {"altitude", "m"},
                                     {"range", "m"},
                                     {"itude", "°"},
                                     {"magnetic", "T"}})
        if (title.contains(word))
            return title + ", " + unit;
    return title;
}

QString readoutOf(const PreviewSeries& series, double value) {
    if (!std::isfinite(value))
        return "–";
    if (series.name == "magnetic_field")
        return QString::number(value, 'e', 1);
    const int decimals = series.name == "latitude" || series.name == "longitude" ? 7 : 3;
    const double steps = std::pow(10, decimals);
    return QString::number(std::round(value * steps) / steps + 0.0, 'f',
                           std::abs(value) < 1e4 ? decimals : 0);
}

/// Returns the centre and half-height of the plot's value range. Vectors are centred on zero, and scalars on
/// their own range, which may be far from zero.
std::pair<double, double> extentOf(const PreviewSeries& series) {
    Eigen::AlignedBox1d values;
    for (const std::vector<double>& sample : series.samples)
        for (const double value : sample)
            if (std::isfinite(value))
                values.extend(Eigen::Matrix<double, 1, 1>(value));
    if (values.isEmpty())
        return {0, 1};
    const double middle = series.now.size() == 1 ? values.center()[0] : 0;
    const double reach = std::max(values.max()[0] - middle, middle - values.min()[0]) * 1.1;
    return {middle, reach > 1e-8 ? reach : 1e-3};
}

/// Paints the scale labels in the lower corners if they fit, on backgrounds that keep them legible over
/// noise.
void paintScales(QPainter& painter, const QRectF& plot, const QString& values, const QString& times) {
    if (plot.height() <= 2 * painter.fontMetrics().height())
        return;
    QColor plate = theme::colours().field;
    plate.setAlpha(215);
    painter.setPen(theme::colours().muted);
    QRectF free = plot.adjusted(4, 0, -4, 0);
    for (const auto& [text, side] : {std::pair{values, Qt::AlignLeft}, {times, Qt::AlignRight}}) {
        const QRectF place = painter.boundingRect(free, Qt::AlignBottom | side, text);
        if (place.width() > free.width())
            return;
        painter.fillRect(place.adjusted(-2, 1, 2, 0), plate);
        painter.drawText(place, Qt::AlignCenter, text);
        free.setLeft(place.right() + 8);
    }
}

void paintCurves(QPainter& painter, const Preview& preview, const PreviewSeries& series, const QRectF& plot) {
    const auto [middle, reach] = extentOf(series);
    painter.fillRect(plot, theme::colours().field);
    painter.setPen(theme::colours().line);
    painter.drawLine(QPointF(plot.left(), plot.center().y()), QPointF(plot.right(), plot.center().y()));
    const double stride = plot.width() / static_cast<double>(series.samples.size() - 1);
    for (size_t component = 0; component < series.now.size(); ++component) {
        painter.setPen(QPen(colourOfComponent(component), 1));
        QPolygonF curve;
        for (double x = plot.left(); const std::vector<double>& sample : series.samples) {
            if (std::isfinite(sample[component]))
                curve << QPointF(x, plot.center().y() -
                                        (sample[component] - middle) / reach * plot.height() / 2);
            else
                painter.drawPolyline(std::exchange(curve, {}));
            x += stride;
        }
        painter.drawPolyline(curve);
    }
    paintScales(painter, plot,
                (middle == 0 ? "" : readoutOf(series, middle) + " ") +
                    QString("±%1").arg(reach, 0, reach < 10 ? 'g' : 'f', reach < 10 ? 2 : 0),
                QString("%1 s").arg(preview.span));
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
        const bool wide = room.width() > column * static_cast<int>(series.now.size()) + 60;
        for (size_t component = series.now.size(); wide && component-- > 0;) {
            const QString readout = readoutOf(series, series.now[component]);
            painter.setPen(colourOfComponent(component));
            painter.drawText(caption, Qt::AlignRight | Qt::AlignVCenter, readout);
            caption.adjust(0, 0, -std::max(column, metrics.horizontalAdvance(" " + readout)), 0);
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
