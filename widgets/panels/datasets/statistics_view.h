#pragma once

#include <QScrollArea>

class QLabel;

namespace rigsight {

class BarChart;
class LatestJob;
class PlayedStream;

/// A stream's classes and box sizes, counted off the UI thread.
class StatisticsView : public QScrollArea {
public:
    StatisticsView();

    /// Null shows nothing.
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
