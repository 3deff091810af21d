#pragma once

class QPainter;
class QRect;

namespace rigsight {

struct Preview;

/// Each of the preview's series against time, with its values now. As many as fit.
void paintSeries(QPainter& painter, const Preview& preview, const QRect& room);

} // namespace rigsight
