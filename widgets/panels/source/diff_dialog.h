// The questions that come with a diff.
#pragma once

#include <QString>

class QWidget;

namespace rigsight {

class Workspace;

/// Shows what saving would change. True to save.
bool approvesChanges(QWidget* parent, const Workspace& workspace);
/// Whether the user wants that before each save.
bool reviewsBeforeSaving();
void setReviewsBeforeSaving(bool reviews);

/// For a file that has unsaved edits and has changed on disk. `diff` is the change on disk.
bool prefersDisk(QWidget* parent, const QString& name, const QString& diff);

} // namespace rigsight
