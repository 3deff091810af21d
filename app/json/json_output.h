#pragma once

// Converts diagnostics to JSON, and prints JSON for the verbs' `--json` option.

#include "core/base/diagnostic.h"

#include <nlohmann/json.hpp>

namespace rigsight {

using Json = nlohmann::ordered_json;

Json jsonOf(const Diagnostic& problem);
Json jsonOf(const Diagnostics& problems);
/// Prints `value` on standard output. Invalid UTF-8, which a path may contain, is replaced.
void printJson(const Json& value);

} // namespace rigsight
