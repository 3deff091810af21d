#pragma once

// A widget that shows one image, such as a contact sheet, scaled to fit.

#include "core/base/image.h"

#include <QImage>
#include <QWidget>

namespace rigsight {

class ScaledImageView : public QWidget {
public:
    /// Shows a copy of `sheet`. Null clears the view.
    void setSheet(const Image<Rgb8>* sheet);
    /// Dims the image, as out of date, until the next `setSheet`.
    void setStale(bool stale = true);
    bool isCurrent() const { return !image_.isNull() && !stale_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage image_;
    bool stale_ = false;
};

} // namespace rigsight
