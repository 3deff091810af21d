#pragma once

// Member access, the methods of Python's strings, lists and dicts, and string formatting.

#include "core/xacro/python/value.h"

namespace rigsight::py {

/// Evaluates `value.name`: a method of a string, list or dict, a dict's entry, or a module's member. Throws
/// Error.
Object memberOf(const Object& value, const std::string& name);

/// Evaluates Python's `format % values`. Throws Error.
std::string percentFormatted(std::string_view format, const Object& values);

} // namespace rigsight::py
