#pragma once

// The questions that stand between the user and losing work.

#include "core/base/diagnostic.h"

#include <functional>
#include <optional>

class QWidget;

namespace rigsight {

struct Assignment;
class Workspace;

/// Calls `write(false)`. If that is refused with `clashCode` and the user agrees, calls `write(true)`.
/// Any other refusal is shown. True when it was written.
bool writeOrAsk(QWidget* parent, std::string_view clashCode,
                const std::function<std::optional<Diagnostic>(bool)>& write);

/// Edits a sensor, first asking when that would change others too or overwrite an expression.
/// Returns why nothing was changed, if so.
std::optional<Diagnostic> setOrAsk(QWidget* parent, Workspace& workspace, const std::string& sensorId,
                                   const std::vector<Assignment>& assignments);

/// Commits a value that is still being typed.
void finishTyping();

bool saveOrAsk(QWidget* parent, Workspace& workspace);
/// Offers to save unsaved edits. False when the user wants to stay.
bool mayLeaveDocument(QWidget* parent, Workspace& workspace);

} // namespace rigsight
