#pragma once

#include "core/xacro/scope.h"

namespace rigsight {
class SourceSet;
}

namespace rigsight::xacro {

/// Reads a macro's `params`, such as `name *origin rate:=30 parent:=^|base`. Each default knows its own
/// bytes.
std::vector<Parameter> parseParameters(const SourceSet& sources, const Value& params);

} // namespace rigsight::xacro
