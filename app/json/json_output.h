#pragma once

#include "core/api/summaries.h"
// Prints JSON for the verbs' `--json` option.

namespace rigsight {

/// Returns `value`, or null for NaN and infinity, which JSON cannot represent.
Json numberOrNull(double value);

/// Prints `value` on standard output. Invalid UTF-8, which a path may contain, is replaced.
void printJson(const Json& value);

} // namespace rigsight
