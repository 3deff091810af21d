#pragma once

// Converts numbers that may not be finite to JSON.

#include "core/text/json.h"

#include <cmath>

namespace rigsight {

/// Returns `value`, or null for NaN and infinity, which JSON cannot represent.
inline Json numberOrNull(double value) {
    return std::isfinite(value) ? jsonNumber(value) : Json();
}

} // namespace rigsight
