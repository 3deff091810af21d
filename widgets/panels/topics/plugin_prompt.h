#pragma once

// The command that creates a new sensor plugin from a template.

class QWidget;

namespace rigsight {

/// Asks for a name and a folder, writes a sensor plugin there, and says how to build it.
void createSensorPlugin(QWidget* parent);

} // namespace rigsight
