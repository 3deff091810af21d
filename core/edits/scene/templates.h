#pragma once

// The templates for new model, world and road files.

#include "core/model/target.h"

namespace rigsight {

/// Returns the initial text of a new file. `kind` is `model`, `world` or `road`. A world gets the systems of
/// `target`. Throws Failure.
std::string templateText(const std::string& kind, const Target& target);
/// Returns the default name for a new file of this kind.
std::string templateFileName(const std::string& kind);

} // namespace rigsight
