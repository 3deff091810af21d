#pragma once

// Dialogs that confirm edits, saves and overwrites, and that report errors.

#include "core/base/diagnostic.h"
#include "core/edits/draft/edit_consent.h"

#include <QMessageBox>
#include <filesystem>
#include <functional>
#include <optional>

namespace rigsight {

struct ReadOptions;
struct Target;
class Workspace;

/// Shows `text` in a message box whose default button is `safest`, and returns the button that was clicked.
int ask(QWidget* parent, QMessageBox::Icon icon, const QString& text, QMessageBox::StandardButtons buttons,
        QMessageBox::StandardButton safest);
/// Calls `runLongJob`, and shows any failure. Returns true if the work succeeded.
bool runOrShowError(QWidget* parent, const QString& title, const std::function<void()>& work);

/// Calls `write(false)`. If that fails with `clashCode` and the user agrees to overwrite, calls
/// `write(true)`. Any other failure is shown. Returns true if the write succeeded.
bool writeOrAsk(QWidget* parent, std::string_view clashCode,
                const std::function<std::optional<Diagnostic>(bool)>& write);

/// Calls `writeOrAsk` with `write` as a long job. `write(false)` must throw `file-exists` rather than
/// replace.
bool createOrAsk(QWidget* parent, const QString& title, const std::function<void(bool overwrite)>& write);

/// Applies an edit, first asking the user if it would change more than was requested, overwrite a xacro
/// expression or modify an installed file. Returns the reason if nothing was changed.
std::optional<Diagnostic> editOrAsk(QWidget* parent, Workspace& workspace, const EditMaker& make);
/// Calls `editOrAsk`, and shows any refusal that the user has not already seen as a question.
void editOrShowError(QWidget* parent, Workspace& workspace, const EditMaker& make);
/// Shows `refusal` in an error box, unless its code is `cancelled`.
void tell(QWidget* parent, const Diagnostic& refusal);

/// Asks for a file to write. Returns an empty string if the user cancels. A name without an extension gets
/// that of `suggested`.
QString chooseFileToWrite(QWidget* parent, const QString& title, const QString& suggested,
                          const QString& filter);

/// Asks where to save a new "model", "world" or "road", and writes its template there. Returns the path,
/// which is empty if the user cancels or writing fails.
std::filesystem::path createFromTemplate(QWidget* parent, const std::string& kind,
                                         const std::filesystem::path& folder, const Target& target);

/// Commits the value that is being typed in the focused field.
void finishTyping();

/// Saves the document, and returns true on success. Shows the diff for approval first if `review` is set or
/// the typed text has an error.
bool saveOrAsk(QWidget* parent, Workspace& workspace, bool review);
/// Calls `Workspace::retry`. If that would replace the open document with another file, offers to save first.
void retryOrAsk(QWidget* parent, Workspace& workspace, const ReadOptions& options);
/// Offers to save unsaved edits. Returns false if the user cancels or the save fails.
bool mayLeaveDocument(QWidget* parent, Workspace& workspace);

} // namespace rigsight
