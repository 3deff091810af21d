#pragma once

// Dialogs that show a diff and ask the user to decide.

#include <QString>

class QWidget;

namespace rigsight {

class Workspace;

/// Shows what saving would change. Returns true if the user chooses to save.
bool approvesChanges(QWidget* parent, const Workspace& workspace);
/// Returns whether the user wants to see the diff before each save.
bool reviewsBeforeSaving();
void setReviewsBeforeSaving(bool reviews);

/// Asks about a file that has unsaved edits and has also changed on disk; `diff` is the change on disk.
/// Returns true to reload the file.
bool prefersDisk(QWidget* parent, const QString& name, const QString& diff);

} // namespace rigsight
