#pragma once

#include "core/base/geometry.h"
#include "core/base/units.h"
#include <string>

namespace rigsight {

/// With its unit or without. These throw UsageError, naming `option`.
double quantityOf(const std::string& option, std::string_view text, Unit unit, double least, double most);
/// As in `9x6`.
Vec2 pairOf(const std::string& option, std::string_view text, Unit unit, double least, double most);

} // namespace rigsight
