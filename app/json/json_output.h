#pragma once

// Converts diagnostics and numbers to JSON, and prints JSON for the verbs' `--json` option.

#include "core/base/diagnostic.h"
#include "core/text/json.h"

namespace rigsight {

/// Returns `value`, or null for NaN and infinity, which JSON cannot represent.
Json numberOrNull(double value);

Json jsonOf(const Diagnostic& problem);
Json jsonOf(const Diagnostics& problems);
/// Prints `value` on standard output. Invalid UTF-8, which a path may contain, is replaced.
void printJson(const Json& value);

} // namespace rigsight
