#pragma once

// Helpers to process a ray batch in runs of consecutive rays that hit the same instance.

#include "core/render/raycast/rays.h"

namespace rigsight {

/// The rays of a batch from `begin` up to, but not including, `end`.
struct Run {
    size_t begin, end;

    template <typename T>
    void fill(PerRay<T>& values, T value) const {
        std::fill(values.begin() + begin, values.begin() + end, value);
    }
};

/// Calls `work(run, instance)` for each run of rays that hit the same instance; `noInstance` for a run of
/// misses.
template <typename Work>
void forEachRun(const HitBatch& hits, size_t count, Work work) {
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && hits.instance[end] == hits.instance[begin])
            ++end;
        work(Run{begin, end}, hits.instance[begin]);
    }
}

inline Vec3f vectorAt(const VectorPerRay& vectors, size_t i) {
    return {vectors[0][i], vectors[1][i], vectors[2][i]};
}

inline void setVector(VectorPerRay& vectors, size_t i, const Vec3f& vector) {
    for (int axis = 0; axis < 3; ++axis)
        vectors[axis][i] = vector[axis];
}

} // namespace rigsight
