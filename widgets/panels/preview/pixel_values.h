#pragma once

// Pixel readouts and histograms of preview images.

#include <QString>

#include <vector>

namespace rigsight {

struct PreviewPane;
enum class Unit;

/// Formats a value with its unit. Kelvin is converted to degrees Celsius.
QString quantityText(double value, Unit unit);

/// Returns the sensor's reading at a pixel, followed by lines of ground truth: class, instance and distance.
QString readoutAt(const PreviewPane& pane, int x, int y);

struct Histogram {
    /// Bin counts for red, green and blue, or for one channel. Empty for label images and plots.
    std::vector<std::vector<int>> channels;
    QString low, high;
};

Histogram histogramOf(const PreviewPane& pane);

} // namespace rigsight
