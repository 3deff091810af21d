#pragma once

// Opens a xacro file that only defines macros, by generating a call of one of them.

#include "core/xacro/text_expander.h"

namespace rigsight::xacro {

/// Returns a call of the macro that the user has named, or whose parameters match the arguments; nullopt when
/// there is no such macro. If the file expands to nothing, lists its macros in `context.needs`, which must
/// not be null. Throws Failure for an unknown macro name.
std::optional<Element> callOfStandaloneMacro(const Element& expanded, const Scope& top,
                                             const TextExpander& text, const XacroContext& context);

} // namespace rigsight::xacro
