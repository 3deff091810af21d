#pragma once

// The JSON in which the command line and Python report problems, sensors and results.

#include "core/base/diagnostic.h"
#include "core/text/json.h"

namespace rigsight {

struct CoverageResult;
struct World;

Json jsonOf(const Diagnostic& problem);
Json jsonOf(const Diagnostics& problems);
Json sensorsJsonOf(const World& world);
Json devicesJsonOf(const World& world);
Json jsonOf(const CoverageResult& result);

} // namespace rigsight
