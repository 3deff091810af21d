#pragma once

class QWidget;

namespace rigsight {

class Workspace;

// Both ask for a file and work on the selected camera.
void importCalibration(QWidget* parent, Workspace& workspace);
void exportCalibration(QWidget* parent, const Workspace& workspace);

} // namespace rigsight
