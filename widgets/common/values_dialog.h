#pragma once

class QWidget;

namespace rigsight {

struct ReadOptions;
struct XacroNeeds;

/// Whether the file or fragment is waiting for the user to choose a macro or give a value.
bool wantsValues(const XacroNeeds& needs);

/// Asks which macro to call and for its parameters, or for what a fragment leaves undefined, and puts the
/// answers into `options`. False when the user cancels.
bool askForValues(QWidget* parent, const XacroNeeds& needs, ReadOptions& options);

} // namespace rigsight
