#pragma once

// The Road panel, which edits the world's road.

#include <QWidget>

#include <vector>

class QLabel;
class QListWidget;
class QStackedWidget;

namespace rigsight {

struct RoadChange;
class RoadForm;
class RoadTopView;
class Workspace;

/// Lists and edits the road's sections, beside a top view of the road.
class RoadPanel : public QWidget {
    Q_OBJECT
public:
    /// `newRoad` is the action to offer when the world is not made from a road file.
    RoadPanel(Workspace& workspace, QAction* newRoad);

private:
    QWidget* newBar();
    void showRoad();
    void showChosen();
    void showRobots();
    /// Returns the index of the selected section, or -1 for the whole road.
    int chosen() const;
    /// Returns the number of sections, excluding those generated to close the loop.
    int editable() const;
    /// Applies `changes`, then selects `section`. If they are refused, shows the reason and returns false.
    bool change(const std::vector<RoadChange>& changes, int section);
    bool changeDriving(const RoadChange& change);
    void moveBy(int step);
    void putRobot(const QString& file);
    void showFault(const QString& text);

    Workspace& workspace_;
    QStackedWidget* pages_;
    QListWidget* list_;
    RoadForm* form_;
    RoadTopView* view_;
    QLabel* fault_;
    QAction *remove_ = nullptr, *up_ = nullptr, *down_ = nullptr, *robot_ = nullptr;
};

} // namespace rigsight
