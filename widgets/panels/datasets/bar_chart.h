#pragma once

// A horizontal bar chart of counts, for dataset statistics.

#include <QWidget>

namespace rigsight {

class BarChart : public QWidget {
public:
    struct Bar {
        QString name;
        size_t count;
        QColor colour; ///< An invalid colour selects the theme's accent.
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
