#pragma once

// The questions that stand between the user and losing work.

#include "core/base/diagnostic.h"
#include "core/edits/draft/edit_consent.h"

#include <filesystem>
#include <functional>
#include <optional>

class QString;
class QWidget;

namespace rigsight {

struct ReadOptions;
struct Target;
class Workspace;

/// Calls `write(false)`. If that is refused with `clashCode` and the user agrees, calls `write(true)`.
/// Any other refusal is shown. True when it was written.
bool writeOrAsk(QWidget* parent, std::string_view clashCode,
                const std::function<std::optional<Diagnostic>(bool)>& write);

/// Makes an edit, first offering the choices when it would change more than was asked, overwrite an
/// expression or touch an installed file. Returns why nothing was changed, if so.
std::optional<Diagnostic> editOrAsk(QWidget* parent, Workspace& workspace, const EditMaker& make);
/// The same, showing any refusal that the user has not seen yet.
void editOrTell(QWidget* parent, Workspace& workspace, const EditMaker& make);
void tell(QWidget* parent, const Diagnostic& refusal);

/// Empty when the user cancels. A name with no ending gets that of `suggested`.
QString chooseFileToWrite(QWidget* parent, const QString& title, const QString& suggested,
                          const QString& filter);

/// Asks where to keep a new "model", "world" or "road", and writes it. Empty when there is none.
std::filesystem::path createFromTemplate(QWidget* parent, const std::string& kind,
                                         const std::filesystem::path& folder, const Target& target);

/// Commits a value that is still being typed.
void finishTyping();

/// With `review`, and for a text that has a fault, the diff is shown first.
bool saveOrAsk(QWidget* parent, Workspace& workspace, bool review);
/// `Workspace::retry`, which for a file that has failed to open leaves the one that is open.
void retryOrAsk(QWidget* parent, Workspace& workspace, const ReadOptions& options);
/// Offers to save unsaved edits. False when the user wants to stay.
bool mayLeaveDocument(QWidget* parent, Workspace& workspace);

} // namespace rigsight
