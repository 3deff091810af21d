#pragma once

// Draws overlays on a sensor image: masks, bounding boxes, lanes, detections, a colour bar and a histogram.

#include <QImage>

class QPainter;

namespace rigsight {

struct Histogram;
struct PreviewPane;

struct Overlays {
    bool boxes = false;
    bool names = false;
    bool masks = false;
    bool histogram = false;
    bool detections = true;
    bool lanes = false;
};

/// Returns the image at the sensor's resolution, with masks and lanes tinted if `overlays` enables them.
QImage imageOf(const PreviewPane& pane, const Overlays& overlays);

/// Paints lane lines, bounding boxes, names and detections. `whole` is the full image's rectangle and `seen`
/// its visible part, both in the painter's coordinates.
void paintObjects(QPainter& painter, const PreviewPane& pane, const Overlays& overlays, const QRectF& whole,
                  const QRect& seen);
void paintColourBar(QPainter& painter, const PreviewPane& pane, const QRect& seen);
void paintHistogram(QPainter& painter, const Histogram& histogram, const QRect& seen);
/// Paints white text on a dark background, moved if necessary to stay within `seen`.
void paintTag(QPainter& painter, const QString& text, const QPointF& centre, const QRect& seen);

} // namespace rigsight
