#pragma once

#include "core/base/files/files.h"

namespace rigsight {

/// Writes the project of a working sensor plugin for a kind of that name. Returns the shell commands that
/// build and load it. Throws Failure.
std::string writeSensorPlugin(const std::string& name, const fs::path& folder);

} // namespace rigsight
