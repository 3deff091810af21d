#pragma once

// Parses the parameter list of a xacro macro.

#include "core/xacro/scope.h"

namespace rigsight {
class SourceSet;
}

namespace rigsight::xacro {

/// Parses a macro's `params`, such as `name *origin rate:=30 parent:=^|base`. Each default records its span
/// in the source.
std::vector<Parameter> parseParameters(const SourceSet& sources, const Value& params);

} // namespace rigsight::xacro
