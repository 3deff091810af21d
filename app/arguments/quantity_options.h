#pragma once

#include "core/base/geometry.h"
#include "core/base/units.h"

#include <string>

namespace rigsight {

/// With its unit or without. These throw UsageError, naming `option`.
double quantityOf(const std::string& option, std::string_view text, Unit unit, double least, double most);
/// As in `9x6`.
Vec2 pairOf(const std::string& option, std::string_view text, Unit unit, double least, double most);
/// So that a slip cannot write over a model. `endings` are between spaces, as in `.png .jpg`; no file passes.
void requireEnding(const std::string& option, const std::string& file, std::string_view endings);

} // namespace rigsight
