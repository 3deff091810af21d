#pragma once

#include "core/text/json.h"

#include <cmath>

namespace rigsight {

/// JSON has no NaN.
inline Json numberOrNull(double value) {
    return std::isfinite(value) ? jsonNumber(value) : Json();
}

} // namespace rigsight
