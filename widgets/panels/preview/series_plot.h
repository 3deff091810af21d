#pragma once

// Plots the readings of sensors that produce numbers rather than images, such as IMUs.

class QPainter;
class QRect;

namespace rigsight {

struct Preview;

/// Plots the preview's series against time, with their current values. Only as many as fit in `room` are
/// drawn.
void paintSeries(QPainter& painter, const Preview& preview, const QRect& room);

} // namespace rigsight
