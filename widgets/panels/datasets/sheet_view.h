#pragma once

#include "core/base/image.h"

#include <QImage>
#include <QWidget>

namespace rigsight {

/// A contact sheet, as large as fits.
class SheetView : public QWidget {
public:
    /// Null shows nothing.
    void setSheet(const Image<Rgb8>* sheet);
    /// Dims it until the next.
    void setStale(bool stale = true);
    bool isCurrent() const { return !image_.isNull() && !stale_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage image_;
    bool stale_ = false;
};

} // namespace rigsight
