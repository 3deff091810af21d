#pragma once

// The Topics panel.

#include "widgets/common/controls.h"
#include "widgets/panels/topics/publishing.h"

#include <QTreeWidget>

namespace rigsight {

/// Lists each published topic's rate, bandwidth and subscribers.
class TopicsPanel : public QWidget {
public:
    explicit TopicsPanel(Publishing& publishing);

private:
    void refresh();

    Publishing& publishing_;
    QLabel* note_ = newBarNote();
    QTreeWidget* list_ = withName("topics", new QTreeWidget);
    QTimer pulse_;
};

} // namespace rigsight
