#pragma once

#include <cmath>
#include <initializer_list>

namespace rigsight {

/// The smallest 1, 2 or 5 times a power of ten that is at least `least`.
inline double roundStepFrom(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double times : {1, 2, 5})
        if (power * times >= least)
            return power * times;
    return power * 10;
}

} // namespace rigsight
