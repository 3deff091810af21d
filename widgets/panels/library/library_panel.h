#pragma once

#include "widgets/panels/library/additions.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace rigsight {

/// Sensors, devices, props, lights and the models on the search paths, to add.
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
    int listing_ = 0; ///< Tells a folder search that is out of date.
};

} // namespace rigsight
