#include "core/optics/radial_curve.h"

#include "core/base/units.h"

#include <algorithm>
#include <cmath>

namespace rigsight {
namespace {

constexpr int curveSteps = 2048;

} // namespace

double foldAngleOf(const RadiusAt& radiusAt, double limit) {
    double last = radiusAt(0);
    for (int step = 1; step <= curveSteps; ++step) {
        const double radius = radiusAt(limit * step / curveSteps);
        if (!std::isfinite(radius) || radius <= last)
            return limit * (step - 1) / curveSteps;
        last = radius;
    }
    return limit;
}

double angleAtRadius(const RadiusAt& radiusAt, double radius, double limit) {
    double low = 0;
    double high = limit;
    for (int halving = 0; halving < 52; ++halving)
        (radiusAt((low + high) / 2) < radius ? low : high) = (low + high) / 2;
    return high;
}

AngleTable::AngleTable(const RadiusAt& radiusAt, double limit) {
    rows_.reserve(curveSteps + 1);
    for (int step = 0; step <= curveSteps; ++step) {
        const double angle = limit * std::sin(pi / 2 * step / curveSteps);
        rows_.push_back({static_cast<float>(radiusAt(angle)), static_cast<float>(std::sin(angle)),
                         static_cast<float>(std::cos(angle))});
    }
    stepsPerRadius_ = curveSteps / std::max(largestRadius(), 1e-20F);
    firstRowOf_.reserve(curveSteps + 1);
    for (int step = 0, row = 0; step <= curveSteps; ++step) {
        while (row + 1 < curveSteps && rows_[row + 1].radius * stepsPerRadius_ < static_cast<float>(step))
            ++row;
        firstRowOf_.push_back(row);
    }
}

std::array<float, 2> AngleTable::directionAt(float radius) const {
    int row = firstRowOf_[static_cast<size_t>(std::min<float>(curveSteps, radius * stepsPerRadius_))];
    while (row + 1 < curveSteps && rows_[row + 1].radius < radius)
        ++row;
    const Row& a = rows_[row];
    const Row& b = rows_[row + 1];
    const float share =
        b.radius > a.radius ? std::clamp((radius - a.radius) / (b.radius - a.radius), 0.0F, 1.0F) : 0;
    return {a.sine + share * (b.sine - a.sine), a.cosine + share * (b.cosine - a.cosine)};
}

} // namespace rigsight
