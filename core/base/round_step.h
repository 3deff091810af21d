#pragma once

// Chooses a round step size, such as the spacing of a grid or of ticks on an axis.

#include <cmath>
#include <initializer_list>

namespace rigsight {

/// Returns the smallest 1, 2 or 5 times a power of ten that is at least `least`, which must be positive.
inline double roundStepFrom(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double times : {1, 2, 5})
        if (power * times >= least)
            return power * times;
    return power * 10;
}

} // namespace rigsight
