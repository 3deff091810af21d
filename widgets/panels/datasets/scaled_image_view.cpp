#include "widgets/panels/datasets/scaled_image_view.h"

#include "widgets/common/theme.h"

#include <QPainter>

namespace rigsight {

void ScaledImageView::setSheet(const Image<Rgb8>* sheet) {
    image_ = sheet ? QImage(reinterpret_cast<const uchar*>(sheet->data()), sheet->width(), sheet->height(),
                            qsizetype{3} * sheet->width(), QImage::Format_RGB888)
                         .copy()
                   : QImage();
    stale_ = false;
    update();
}

void ScaledImageView::setStale(bool stale) {
    stale_ = stale;
    update();
}

void ScaledImageView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::colours().canvas);
    if (image_.isNull())
        return;
    QImage shown = image_.scaled(size() * devicePixelRatioF(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
    shown.setDevicePixelRatio(devicePixelRatioF());
    const QSizeF room = (QSizeF(size()) - shown.deviceIndependentSize()) / 2;
    painter.setOpacity(stale_ ? 0.4 : 1);
    painter.drawImage(QPointF(room.width(), room.height()).toPoint(), shown);
}

} // namespace rigsight
