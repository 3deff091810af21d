#include "widgets/panels/datasets/bar_chart.h"

#include "widgets/common/theme.h"

#include <QPaintEvent>
#include <QPainter>

namespace rigsight {

void BarChart::setBars(std::vector<Bar> bars) {
    bars_ = std::move(bars);
    setFixedHeight(static_cast<int>(bars_.size()) * rowHeight());
    update();
}

void BarChart::paintEvent(QPaintEvent* event) {
    if (bars_.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const size_t most = std::max<size_t>(1, std::ranges::max(bars_, {}, &Bar::count).count);
    int left = width() * 36 / 100;
    for (const Bar& bar : bars_)
        left = std::clamp(fontMetrics().horizontalAdvance(bar.name) + 8, left, width() * 66 / 100);
    const int room = width() - left - fontMetrics().horizontalAdvance(QString::number(most)) - 8;
    for (int top = 0; const Bar& bar : bars_) {
        const QRect row(0, std::exchange(top, top + rowHeight()), width(), rowHeight());
        if (!row.intersects(event->rect()))
            continue;
        const double length =
            bar.count == 0 ? 0
                           : std::max(2.0, room * static_cast<double>(bar.count) / static_cast<double>(most));
        painter.setPen(theme::colours().text);
        painter.drawText(row, Qt::AlignVCenter,
                         fontMetrics().elidedText(bar.name, Qt::ElideMiddle, left - 6));
        painter.setPen(theme::colours().muted);
        painter.drawText(row.adjusted(left + static_cast<int>(length) + 5, 0, 0, 0), Qt::AlignVCenter,
                         QString::number(bar.count));
        painter.setPen(Qt::NoPen);
        painter.setBrush(bar.colour.isValid() ? bar.colour : theme::colours().accent);
        painter.drawRoundedRect(QRectF(left, row.top() + 4, length, row.height() - 8), 2, 2);
    }
}

} // namespace rigsight
