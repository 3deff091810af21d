#pragma once

// The timeline's ruler.

#include <QAbstractSlider>

namespace rigsight {

/// A slider that shows seconds, keyframes and the playhead. Its `value()` is in milliseconds.
class TimeRuler : public QAbstractSlider {
public:
    TimeRuler();

    /// Sets the ruler's length (`span`), the motion's duration (`moving`) and the keyframe times, all in
    /// seconds.
    void setContent(double span, double moving, std::vector<double> keys);

    QSize sizeHint() const override { return {200, 28}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    double xOf(double seconds) const;

    double moving_ = 0;
    std::vector<double> keys_;
};

} // namespace rigsight
