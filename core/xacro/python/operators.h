#pragma once

// Python's operators, indexing and slicing. `op` is spelled as in Python. All of these can throw Error.

#include "core/xacro/python/value.h"

namespace rigsight::py {

Object unary(std::string_view op, const Object& value);
Object binary(std::string_view op, const Object& left, const Object& right);
/// Evaluates a comparison: `==`, `<`, `in`, `not in`, `is`, `is not` and the like.
bool compare(std::string_view op, const Object& left, const Object& right);

Object indexed(const Object& container, const Object& index);
/// Evaluates `container[start:stop:step]`. Pass None for an omitted bound.
Object sliced(const Object& container, const Object& start, const Object& stop, const Object& step);

} // namespace rigsight::py
