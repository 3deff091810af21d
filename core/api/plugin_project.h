#pragma once

// Creates the source project for a new sensor plugin from the SDK's template.

#include "core/base/files/files.h"

namespace rigsight {

/// Writes into `folder` the project of a working plugin for a sensor kind called `name`. Returns the shell
/// commands that build and load it. Throws Failure.
std::string writeSensorPlugin(const std::string& name, const fs::path& folder);

} // namespace rigsight
