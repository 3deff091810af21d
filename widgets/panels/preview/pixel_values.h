// The numbers behind an image, for people to read.
#pragma once

#include <QString>

#include <vector>

namespace rigsight {

struct PreviewPane;
enum class Unit;

/// Metres, or degrees Celsius for kelvin.
QString quantityText(double value, Unit unit);

/// What the sensor reads at that pixel and, on further lines, what is truly there.
QString readoutAt(const PreviewPane& pane, int x, int y);

struct Histogram {
    std::vector<std::vector<int>> channels; ///< Red, green and blue, or one; none for labels and plots.
    QString low, high;
};

Histogram histogramOf(const PreviewPane& pane);

} // namespace rigsight
