#pragma once

#include <QAbstractSlider>

namespace rigsight {

/// Seconds, keyframes and the playhead. Its value is in milliseconds.
class TimeRuler : public QAbstractSlider {
public:
    TimeRuler();

    /// All in seconds. `moving` is how long there is motion.
    void setContent(double span, double moving, std::vector<double> keys);

    QSize sizeHint() const override { return {200, 28}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    double xOf(double seconds) const;

    double moving_ = 0;
    std::vector<double> keys_;
};

} // namespace rigsight
