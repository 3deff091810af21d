#pragma once

#include <QList>
#include <QObject>

class QAction;
class QMenu;

namespace rigsight {

struct Sensor;
class Workspace;

/// Fills the Tools menu: markers, calibration and aruco_ros.
class AnalysisActions : public QObject {
public:
    AnalysisActions(Workspace& workspace, QMenu& menu);

    QList<QAction*> markerTools() const { return {marker_, aruco_}; }

private:
    /// The selected camera, or else the first. Null with none.
    const Sensor* camera() const;
    void exportAruco();

    Workspace& workspace_;
    QWidget* window_;
    QAction* marker_;
    QAction* aruco_;
};

} // namespace rigsight
