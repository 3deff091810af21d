#pragma once

// Evaluates the subset of Python expressions that xacro files use.

#include "core/xacro/python/value.h"

namespace rigsight::py {

/// Returns the value of a name, or nullopt to fall back to the built-ins.
using Lookup = std::function<std::optional<Object>(const std::string&)>;

/// Evaluates a Python expression. A lambda in the result keeps a copy of `lookup`. Throws Error.
Object evaluate(std::string_view expression, const Lookup& lookup);

} // namespace rigsight::py
