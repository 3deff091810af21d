#pragma once

// Quantiles and medians, which outliers do not move.

#include <algorithm>
#include <cmath>
#include <vector>

namespace rigsight {

/// Returns the value that a `share` of the values lies below; NaN if there are none.
inline double quantileOf(std::vector<double> values, double share) {
    if (values.empty())
        return NAN;
    const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

template <typename Items, typename Measure>
double medianOver(const Items& items, const Measure& measure) {
    std::vector<double> values(items.size());
    std::ranges::transform(items, values.begin(), measure);
    return quantileOf(std::move(values), 0.5);
}

} // namespace rigsight
