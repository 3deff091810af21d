#pragma once

// The statistics beside the dataset player.

#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"

namespace rigsight {

class PlayedStream;

/// A horizontal bar chart of counts.
class BarChart : public QWidget {
public:
    struct Bar {
        QString name;
        size_t count;
        QColor colour; ///< An invalid colour selects the theme's accent.
    };

    void setBars(std::vector<Bar> bars);
    const std::vector<Bar>& bars() const { return bars_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int rowHeight() const { return fontMetrics().height() + 4; }

    std::vector<Bar> bars_;
};

/// Charts a stream's classes and bounding box sizes, which are counted off the UI thread.
class StatisticsView : public QScrollArea {
public:
    StatisticsView();

    /// Starts counting `stream`. Null clears the view.
    void count(const std::shared_ptr<const PlayedStream>& stream);

private:
    QLabel* totals_ = withName("totals", wrappedLabel(""));
    QWidget* charts_ = new QWidget;
    QLabel* sizesHeading_ = plainLabel("BOX SIZES, IN PIXELS", "group");
    BarChart* sizes_ = withName("size chart", new BarChart);
    BarChart* classes_ = withName("class chart", new BarChart);
    LatestJob counter_;
};

} // namespace rigsight
