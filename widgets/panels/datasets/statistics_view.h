#pragma once

// The statistics beside the dataset player.

#include <QScrollArea>

class QLabel;

namespace rigsight {

class BarChart;
class LatestJob;
class PlayedStream;

/// Charts a stream's classes and bounding box sizes, which are counted off the UI thread.
class StatisticsView : public QScrollArea {
public:
    StatisticsView();

    /// Starts counting `stream`. Null clears the view.
    void count(const std::shared_ptr<const PlayedStream>& stream);

private:
    QLabel* totals_;
    QWidget* charts_;
    QLabel* sizesHeading_;
    BarChart* sizes_;
    BarChart* classes_;
    LatestJob* counter_;
};

} // namespace rigsight
