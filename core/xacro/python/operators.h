#pragma once

#include "core/xacro/python/value.h"

namespace rigsight::py {

// Operators are named as Python spells them. All throw Error.

Object unary(std::string_view op, const Object& value);
Object binary(std::string_view op, const Object& left, const Object& right);
/// `==`, `<`, `in`, `not in`, `is`, `is not` and the like.
bool compare(std::string_view op, const Object& left, const Object& right);

Object indexed(const Object& container, const Object& index);
/// A bound that is left out is None.
Object sliced(const Object& container, const Object& start, const Object& stop, const Object& step);

} // namespace rigsight::py
