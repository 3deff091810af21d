#pragma once

// Batches of rays and their hits, stored as structures of arrays for SIMD.

#include "core/base/geometry.h"

#include <cstdint>
#include <limits>

namespace rigsight {

constexpr size_t batchSize = 256;

/// One value for each ray of a batch.
template <typename T>
using PerRay = std::array<T, batchSize>;

/// A vector for each ray, axis by axis.
using VectorPerRay = std::array<PerRay<float>, 3>;

inline Vec3f vectorAt(const VectorPerRay& vectors, size_t i) {
    return {vectors[0][i], vectors[1][i], vectors[2][i]};
}

inline void setVector(VectorPerRay& vectors, size_t i, const Vec3f& vector) {
    for (int axis = 0; axis < 3; ++axis)
        vectors[axis][i] = vector[axis];
}

/// SIMD code handles rays, boxes and triangles in packets of this many, on every processor.
constexpr size_t packetSize = 16;
template <typename T>
using Packet = std::array<T, packetSize>;

/// Rays in the scene frame (see `Scene::origin`). They are traced fastest when the batch is coherent, and
/// each packet more so. Distances are in multiples of a ray's direction, which need not have unit length.
struct RayBatch {
    size_t count = 0;
    alignas(64) VectorPerRay origin;
    alignas(64) VectorPerRay direction;
    alignas(64) PerRay<float> near;
    alignas(64) PerRay<float> far; ///< A ray is skipped unless this is above `near`.

    Vec3f originOf(size_t i) const { return vectorAt(origin, i); }
    Vec3f directionOf(size_t i) const { return vectorAt(direction, i); }

    void set(size_t i, const Vec3f& from, const Vec3f& along, float start, float end) {
        setVector(origin, i, from);
        setVector(direction, i, along);
        near[i] = start;
        far[i] = end;
    }
    void skip(size_t i) { set(i, Vec3f::Zero(), Vec3f::UnitZ(), 0, -1); }
    bool isSkipped(size_t i) const { return !(far[i] > near[i]); }
};

constexpr uint32_t noInstance = std::numeric_limits<uint32_t>::max();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// The location of a hit on an instance's surface.
struct BarycentricHit {
    uint32_t face; ///< A mesh's triangle, or a primitive's face.
    float u, v;    ///< The weights of the triangle's second and third corners.
};

struct HitBatch {
    alignas(64) PerRay<float> distance; ///< Infinite for a miss.
    PerRay<uint32_t> instance;          ///< `noInstance` for a miss.
    PerRay<uint32_t> face;
    PerRay<float> u, v;

    BarycentricHit barycentricHitOf(size_t i) const { return {face[i], u[i], v[i]}; }
    void set(size_t i, float at, uint32_t met, const BarycentricHit& spot) {
        distance[i] = at;
        instance[i] = met;
        face[i] = spot.face;
        u[i] = spot.u;
        v[i] = spot.v;
    }
};

/// The rays of a batch from `begin` up to, but not including, `end`.
struct RayRun {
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
        work(RayRun{begin, end}, hits.instance[begin]);
    }
}

} // namespace rigsight
