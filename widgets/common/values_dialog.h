#pragma once

// The dialog that asks for the macro and the values that a xacro file or fragment needs.

class QWidget;

namespace rigsight {

struct ReadOptions;
struct XacroNeeds;

/// Whether the file or fragment is waiting for the user to choose a macro or give a value.
bool wantsValues(const XacroNeeds& needs);

/// Asks which macro to call and for its parameters, or for the names that a fragment leaves undefined, and
/// stores the answers in `options`. Returns false if the user cancels.
bool askForValues(QWidget* parent, const XacroNeeds& needs, ReadOptions& options);

} // namespace rigsight
