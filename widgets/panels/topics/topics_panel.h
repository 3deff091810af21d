#pragma once

// The Topics panel.

#include <QTimer>
#include <QWidget>

class QLabel;
class QTreeWidget;

namespace rigsight {

class Publishing;

/// Lists each published topic's rate, bandwidth and subscribers.
class TopicsPanel : public QWidget {
public:
    explicit TopicsPanel(Publishing& publishing);

private:
    void refresh();

    Publishing& publishing_;
    QLabel* note_;
    QTreeWidget* list_;
    QTimer pulse_;
};

} // namespace rigsight
