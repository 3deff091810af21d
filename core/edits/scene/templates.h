#pragma once

#include "core/model/target.h"

namespace rigsight {

/// The text that a new `model`, `world` or `road` starts with. A world has the systems of `target`.
/// Throws Failure.
std::string templateText(const std::string& kind, const Target& target);
/// The name that its file has unless the user gives one.
std::string templateFileName(const std::string& kind);

} // namespace rigsight
