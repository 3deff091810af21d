#pragma once

#include "core/xacro/python/value.h"

namespace rigsight::py {

/// Python's built-in functions and `math`, bare or as the modules `python` and `math`.
/// None of them can reach a file, a program or the network.
std::optional<Object> builtin(const std::string& name);

} // namespace rigsight::py
