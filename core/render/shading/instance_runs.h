#pragma once

// Groups a batch's rays by the instance that they hit, because SIMD shading needs long runs on one instance.

#include "core/render/raycast/rays.h"

namespace rigsight {

/// Places in a batch, with room for SIMD code to write a packet beyond the last.
using RayIndices = std::array<uint32_t, batchSize + packetSize + 1>;

/// The runs of rays that hit the same instance, found once for all the steps of shading.
class InstanceRuns {
public:
    InstanceRuns(const HitBatch& hits, size_t rayCount);

    size_t size() const { return size_; }
    /// Calls `work` as `forEachRun` does.
    template <typename Work>
    void forEach(Work work) const {
        for (size_t i = 0; i < size_; ++i)
            work(RayRun{starts_[i], starts_[i + 1]}, hits_.instance[starts_[i]]);
    }

private:
    const HitBatch& hits_;
    RayIndices starts_;
    size_t size_;
};

/// Returns the rays' places, grouped by instance in order of first appearance.
RayIndices orderByInstance(const HitBatch& hits, size_t rayCount);

} // namespace rigsight
