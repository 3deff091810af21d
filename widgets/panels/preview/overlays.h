// What is drawn on a sensor's image.
#pragma once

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

/// At the sensor's own size, with its objects and lanes tinted if those are asked for.
QImage imageOf(const PreviewPane& pane, const Overlays& overlays);

/// Boxes, names and detections, for an image that fills `whole`, of which `seen` is on show.
void paintObjects(QPainter& painter, const PreviewPane& pane, const Overlays& overlays, const QRectF& whole,
                  const QRect& seen);
void paintColourBar(QPainter& painter, const PreviewPane& pane, const QRect& seen);
void paintHistogram(QPainter& painter, const Histogram& histogram, const QRect& seen);
/// White on a dark plate, which is kept within `seen`.
void paintTag(QPainter& painter, const QString& text, const QPointF& centre, const QRect& seen);

} // namespace rigsight
