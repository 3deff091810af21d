#pragma once

class QComboBox;
class QString;
class QToolBar;

namespace rigsight {

struct Target;
class Workspace;

QComboBox* newTargetBox(const QString& name, const QString& help);
/// Null for an entry that is no target.
const Target* targetIn(const QComboBox& box);

/// What to check, export and add for, and what the previews imitate.
void addTargetChoices(QToolBar& bar, Workspace& workspace);

} // namespace rigsight
