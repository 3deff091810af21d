#include "widgets/panels/datasets/statistics_view.h"

#include "core/base/text.h"
#include "core/datasets/readers/playback.h"
#include "core/sensors/display/false_colour.h"
#include "widgets/common/theme.h"

#include <QPaintEvent>
#include <QPainter>

namespace rigsight {
namespace {

std::vector<BarChart::Bar> classBarsOf(const StreamStatistics& statistics) {
    std::vector<BarChart::Bar> bars;
    bars.reserve(statistics.classes.size());
    for (const StreamStatistics::Class& each : statistics.classes) {
        const Rgb8 colour = colourOf({each.label, 1});
        bars.push_back({qt(each.name), each.boxes, QColor(colour.r, colour.g, colour.b)});
    }
    return bars;
}

std::vector<BarChart::Bar> sizeBarsOf(const StreamStatistics& statistics) {
    std::vector<BarChart::Bar> bars;
    bars.reserve(statistics.sizes.size());
    for (size_t bin = 0; bin < statistics.sizes.size(); ++bin) {
        const QString from = QString::number(StreamStatistics::lowestSizeOf(bin));
        bars.push_back({bin + 1 == statistics.sizes.size()
                            ? from + " and up"
                            : from + " to " + QString::number(StreamStatistics::lowestSizeOf(bin + 1)),
                        statistics.sizes[bin]});
    }
    while (!bars.empty() && bars.back().count == 0)
        bars.pop_back();
    return bars;
}

} // namespace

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

StatisticsView::StatisticsView()
    : counter_([this](const Diagnostic& problem) { totals_->setText(qt(problem.text())); }) {
    sizes_->setToolTip(tooltipOf("The side of a square of the same area"));
    stackIn(charts_, {sizesHeading_, sizes_, plainLabel("CLASSES", "group"), classes_}, 4);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->addWidget(totals_);
    column->addWidget(charts_);
    column->addStretch();
    showIn(this, page, Qt::ScrollBarAsNeeded);
    setFixedWidth(fontMetrics().averageCharWidth() * 46);
}

void StatisticsView::count(const std::shared_ptr<const PlayedStream>& stream) {
    charts_->hide();
    totals_->setText(stream ? "Counting…" : "");
    if (!stream)
        return counter_.cancel();
    counter_.request(100, [this, stream] {
        return [this, statistics = statisticsOf(*stream)] {
            totals_->setText(statistics.boxes == 0
                                 ? qt(counted(statistics.frames, "frame") + ", with no annotations")
                                 : qt(counted(statistics.frames, "frame") + ", " +
                                      std::to_string(statistics.emptyFrames) + " of them empty\n" +
                                      counted(statistics.boxes, "object")));
            classes_->setBars(classBarsOf(statistics));
            sizes_->setBars(sizeBarsOf(statistics));
            sizesHeading_->setVisible(!sizes_->bars().empty());
            charts_->setVisible(statistics.boxes > 0);
        };
    });
}

} // namespace rigsight
