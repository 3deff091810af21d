#pragma once

// The Tools menu's actions for markers, camera calibration and aruco_ros export.

#include "widgets/common/controls.h"
#include "widgets/session/workspace.h"

namespace rigsight {

class AnalysisActions : public QObject {
public:
    AnalysisActions(Workspace& workspace, QMenu& menu);

    QList<QAction*> markerTools() const { return {marker_, aruco_}; }

private:
    /// Returns the selected camera, or else the first camera, or null if there is none.
    const Sensor* camera() const;
    void runFitWizard();
    void exportAruco();

    Workspace& workspace_;
    QWidget* window_;
    QAction* marker_;
    QAction* aruco_;
};

} // namespace rigsight
