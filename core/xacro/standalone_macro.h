#pragma once

#include "core/xacro/text_expander.h"

namespace rigsight::xacro {

/// For a file that expands to nothing but defines macros: a call of the one that the user has named, or
/// whose parameters the arguments name. Lists them all in the context's needs. Throws Failure for a wrong
/// name.
std::optional<Element> callOfStandaloneMacro(const Element& expanded, const Scope& top,
                                             const TextExpander& text, const XacroContext& context);

} // namespace rigsight::xacro
