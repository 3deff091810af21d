#pragma once

#include "core/base/diagnostic.h"

#include <nlohmann/json.hpp>

namespace rigsight {

using Json = nlohmann::ordered_json;

Json jsonOf(const Diagnostic& problem);
Json jsonOf(const Diagnostics& problems);
/// On standard output. Bytes that are not UTF-8, as a path may hold, are replaced.
void printJson(const Json& value);

} // namespace rigsight
