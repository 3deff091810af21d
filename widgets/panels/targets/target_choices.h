#pragma once

// Combo boxes for choosing a target, which is a Gazebo and ROS release.

class QComboBox;
class QString;
class QToolBar;

namespace rigsight {

struct Target;
class Workspace;

QComboBox* newTargetBox(const QString& name, const QString& help);
/// Returns the target selected in `box`, or null if the entry is not a target.
const Target* targetIn(const QComboBox& box);

/// Adds two combo boxes to `bar`: the target to check, export and add sensors for, and the Gazebo release
/// that the previews imitate.
void addTargetChoices(QToolBar& bar, Workspace& workspace);

} // namespace rigsight
