#pragma once

// Rounding for loops over pixels.

#include <concepts>
#include <cstdint>
#include <limits>

namespace rigsight {

/// Like `std::rint`, which the compiler cannot vectorise for every x86-64 processor. The two agree for a
/// float up to 2^22, and for a double up to 2^51. Beyond that, the result is within a rounding error of
/// `value`.
template <std::floating_point Real>
constexpr Real nearestWhole(Real value) {
    // Numbers of this size have no bits for a fraction.
    constexpr auto large = static_cast<Real>(uint64_t{3} << (std::numeric_limits<Real>::digits - 2));
    return value + large - large;
}

} // namespace rigsight
