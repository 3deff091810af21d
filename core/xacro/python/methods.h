#pragma once

#include "core/xacro/python/value.h"

namespace rigsight::py {

/// `value.name`: a method of a string, list or dict, a dict's entry, or a module's member. Throws Error.
Object memberOf(const Object& value, const std::string& name);

/// `format % values`
std::string percentFormatted(std::string_view format, const Object& values);

} // namespace rigsight::py
