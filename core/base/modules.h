#pragma once

#include <string>

namespace rigsight {

/// A function of one of the program's own modules, which is loaded the first time. They hold the libraries
/// that would take longer to load than most verbs take to run. Throws Failure.
void* symbolIn(const std::string& module, const char* name);

} // namespace rigsight
