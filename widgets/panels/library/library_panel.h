#pragma once

// The Library panel, from which things are added to the document.

#include "widgets/panels/library/additions.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace rigsight {

/// Lists sensors, devices, plugins, markers, props, lights and the models on the search paths.
class LibraryPanel : public QWidget {
public:
    explicit LibraryPanel(Workspace& workspace);

private:
    void relist();
    QTreeWidgetItem* addGroup(const QString& title, bool onLink, const std::vector<Addition>& additions);
    void addCurrent();
    void showTarget();

    Workspace& workspace_;
    QTreeWidget* list_;
    QLineEdit* search_;
    QLabel* target_;
    QPushButton* add_;
    std::vector<Addition> additions_;
    int listing_ = 0; ///< Counts relistings, so that an outdated folder search is ignored.
};

} // namespace rigsight
