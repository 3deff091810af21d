#pragma once

#include "core/base/geometry.h"

#include <cstdint>
#include <limits>

namespace rigsight {

constexpr size_t batchSize = 256;

/// One value for each ray of a batch.
template <typename T>
using PerRay = std::array<T, batchSize>;

/// Rays in the world frame. Runs of 16 that lie close together are traced fastest.
/// Distances are in multiples of a ray's direction, which need not have unit length.
struct RayBatch {
    size_t count = 0;
    alignas(64) std::array<PerRay<float>, 3> origin;
    alignas(64) std::array<PerRay<float>, 3> direction;
    alignas(64) PerRay<float> near;
    alignas(64) PerRay<float> far; ///< A ray is skipped unless this is above `near`.
    float time = 0;                ///< From 0 to 1 across the scene's exposure.

    Vec3f originOf(size_t i) const { return {origin[0][i], origin[1][i], origin[2][i]}; }
    Vec3f directionOf(size_t i) const { return {direction[0][i], direction[1][i], direction[2][i]}; }

    void set(size_t i, const Vec3f& from, const Vec3f& along, float start, float end) {
        for (int axis = 0; axis < 3; ++axis) {
            origin[axis][i] = from[axis];
            direction[axis][i] = along[axis];
        }
        near[i] = start;
        far[i] = end;
    }
    void skip(size_t i) { set(i, Vec3f::Zero(), Vec3f::UnitZ(), 0, -1); }
};

constexpr uint32_t noInstance = std::numeric_limits<uint32_t>::max();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// Where on an instance a ray landed.
struct Spot {
    uint32_t face; ///< A mesh's triangle, or a primitive's face.
    float u, v;    ///< The weights of the triangle's second and third corners.
};

struct HitBatch {
    PerRay<float> distance;    ///< Infinite for a miss.
    PerRay<uint32_t> instance; ///< `noInstance` for a miss.
    PerRay<Spot> spot;
};

} // namespace rigsight
