#pragma once

#include "core/base/geometry.h"
#include "core/base/random/keyed_random.h"

namespace rigsight {

/// A run of random draws that depends on its key alone. Within one expression, draw at most once, or only
/// between braces: elsewhere the order is the compiler's choice.
class Rng {
public:
    explicit Rng(uint64_t key) : key_(key) {}

    /// From 0 up to 1.
    double unit() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
    uint64_t bits() { return mixKey(key_, count_++); }
    double between(double low, double high) { return low + (high - low) * unit(); }
    double within(const std::pair<double, double>& range) { return between(range.first, range.second); }
    /// With both ends.
    size_t countWithin(const std::pair<double, double>& range) {
        return static_cast<size_t>(between(range.first, range.second + 1));
    }
    size_t below(size_t count) { return bits() % count; }
    bool chance(double share) { return unit() < share; }
    double angle() { return between(-std::numbers::pi, std::numbers::pi); }
    /// Each from -1 to 1.
    Vec3 inCube() { return Vec3{between(-1, 1), between(-1, 1), between(-1, 1)}; }

private:
    uint64_t key_;
    uint64_t count_ = 0;
};

} // namespace rigsight
