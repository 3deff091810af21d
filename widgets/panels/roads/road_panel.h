#pragma once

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

/// The sections of the world's road, beside a view of it from above.
class RoadPanel : public QWidget {
    Q_OBJECT
public:
    /// `newRoad` is offered where the world is no road.
    RoadPanel(Workspace& workspace, QAction* newRoad);

private:
    QWidget* newBar();
    void showRoad();
    void showChosen();
    void showRobots();
    /// -1 for the road as a whole.
    int chosen() const;
    /// Of the sections, those that are not just there to close the loop.
    int editable() const;
    /// Then chooses that section. False, with the reason on show, when it is refused.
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
