#pragma once

// The questions that stand between the user and losing work.

#include "core/base/diagnostic.h"

#include <functional>
#include <optional>

class QWidget;

namespace rigsight {

class Workspace;

/// Calls `write(false)`. If that is refused with `clashCode` and the user agrees, calls `write(true)`.
/// Any other refusal is shown. True when it was written.
bool writeOrAsk(QWidget* parent, std::string_view clashCode,
                const std::function<std::optional<Diagnostic>(bool)>& write);

/// Commits a value that is still being typed.
void finishTyping();

bool saveOrAsk(QWidget* parent, Workspace& workspace);
/// Offers to save unsaved edits. False when the user wants to stay.
bool mayLeaveDocument(QWidget* parent, Workspace& workspace);

} // namespace rigsight
