#pragma once

// Imports and exports camera calibration files.

class QWidget;

namespace rigsight {

class Workspace;

// Both functions ask for a file and work on the selected sensor, which must be a camera.
void importCalibration(QWidget* parent, Workspace& workspace);
void exportCalibration(QWidget* parent, const Workspace& workspace);

} // namespace rigsight
