#pragma once

// The Python built-ins that xacro expressions may use. None of them can reach a file, a program or the
// network.

#include "core/xacro/python/value.h"

namespace rigsight::py {

/// Looks up a built-in, a member of `math` by its bare name, or the module `python` or `math`. Returns
/// nullopt for any other name.
std::optional<Object> builtin(const std::string& name);

} // namespace rigsight::py
