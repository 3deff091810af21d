#pragma once

#include <QWidget>

namespace rigsight {

/// Counts as level bars, one to a row.
class BarChart : public QWidget {
public:
    struct Bar {
        QString name;
        size_t count;
        QColor colour; ///< Invalid for the theme's own.
    };

    void setBars(std::vector<Bar> bars);
    const std::vector<Bar>& bars() const { return bars_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int rowHeight() const { return fontMetrics().height() + 4; }

    std::vector<Bar> bars_;
};

} // namespace rigsight
