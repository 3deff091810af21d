#pragma once

#include <string>

namespace rigsight {

/// The text that a new `model`, `world` or `road` starts with. Throws Failure.
std::string templateText(const std::string& kind);
/// The name that its file has unless the user gives one.
std::string templateFileName(const std::string& kind);

} // namespace rigsight
