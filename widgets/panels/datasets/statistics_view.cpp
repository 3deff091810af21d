#include "widgets/panels/datasets/statistics_view.h"

#include "core/base/text.h"
#include "core/datasets/readers/playback.h"
#include "core/sensors/display/false_colour.h"
#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"
#include "widgets/common/text.h"
#include "widgets/panels/datasets/bar_chart.h"

#include <QVBoxLayout>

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

StatisticsView::StatisticsView()
    : totals_(wrappedLabel("")),
      charts_(new QWidget),
      sizesHeading_(plainLabel("BOX SIZES, IN PIXELS", "group")),
      sizes_(new BarChart),
      classes_(new BarChart),
      counter_(
          new LatestJob([this](const Diagnostic& problem) { totals_->setText(qt(problem.text())); }, this)) {
    totals_->setObjectName("totals");
    sizes_->setObjectName("size chart");
    classes_->setObjectName("class chart");
    sizes_->setToolTip(tooltipOf("The side of a square of the same area"));
    stackIn(charts_, {sizesHeading_, sizes_, plainLabel("CLASSES", "group"), classes_})->setSpacing(4);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->addWidget(totals_);
    column->addWidget(charts_);
    column->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFixedWidth(fontMetrics().averageCharWidth() * 46);
}

void StatisticsView::count(const std::shared_ptr<const PlayedStream>& stream) {
    charts_->hide();
    totals_->setText(stream ? "Counting…" : "");
    if (!stream)
        return counter_->cancel();
    counter_->request(
        [this, stream]() -> LatestJob::Delivery {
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
        },
        100);
}

} // namespace rigsight
