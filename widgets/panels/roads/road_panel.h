#pragma once

// The Road panel, which edits the world's road.

#include "widgets/common/controls.h"
#include "widgets/panels/roads/road_form.h"
#include "widgets/panels/roads/road_view.h"
#include "widgets/session/workspace.h"

#include <QListWidget>
#include <QStackedWidget>
#include <vector>

namespace rigsight {

struct RoadChange;

/// Lists and edits the road's sections, beside a top view of the road.
class RoadPanel : public QWidget {
public:
    /// `newRoad` is the action to offer when the world is not made from a road file.
    RoadPanel(Workspace& workspace, QAction* newRoad);

private:
    QWidget* newBar();
    void showRoad();
    void showChosen();
    void showRobots();
    /// Returns the index of the selected section, or -1 for the whole road.
    int chosen() const { return std::max(list_->currentRow(), 0) - 1; }
    /// Returns the number of sections, excluding those generated to close the loop.
    int editable() const;
    /// Applies an edit. If it is refused, shows the reason and returns false.
    bool edit(const EditMaker& make);
    /// Applies `changes` with `edit`, then selects `section`.
    bool change(const std::vector<RoadChange>& changes, int section);
    bool changeDriving(const RoadChange& change);
    void moveBy(int step);
    void chooseRobot();
    void showFault(const QString& text);

    Workspace& workspace_;
    QStackedWidget* pages_ = new QStackedWidget;
    QListWidget* list_ = withName("road sections", new QListWidget);
    RoadForm* form_ = new RoadForm;
    RoadTopView* view_ = new RoadTopView;
    QLabel* fault_ = withName("road fault", wrappedLabel("", "fault"));
    QAction *remove_ = nullptr, *up_ = nullptr, *down_ = nullptr, *robot_ = nullptr;
};

} // namespace rigsight
