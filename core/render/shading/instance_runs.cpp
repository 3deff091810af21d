#include "core/render/shading/instance_runs.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/shading/instance_runs.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

/// Returns a bit for each ray of the packet from `first` that is in the batch.
HWY_INLINE unsigned raysFrom(size_t first, size_t rayCount) {
    return (1U << std::min(packetSize, rayCount - first)) - 1;
}

size_t findStarts(const HitBatch& hits, size_t rayCount, RayIndices& starts) {
    std::array<uint32_t, batchSize + 1> before; // the instance of the ray before each
    before[0] = ~hits.instance[0];
    for (size_t i = 0; i < rayCount; i += lanes)
        store(loadInts(hits.instance[i]), before[i + 1]);
    size_t count = 0;
    for (size_t first = 0; first < rayCount; first += packetSize) {
        const unsigned same = bitsWhere([&](size_t lane) HWY_ATTR {
            return hn::RebindMask(
                Tag(), hn::Eq(loadInts(hits.instance[first + lane]), loadInts(before[first + lane])));
        });
        count = appendIndices(first, ~same & raysFrom(first, rayCount), starts, count);
    }
    starts[count] = static_cast<uint32_t>(rayCount);
    return count;
}

void orderLanes(const HitBatch& hits, size_t rayCount, RayIndices& order) {
    const size_t packets = (rayCount + packetSize - 1) / packetSize;
    std::array<unsigned, batchSize / packetSize> left;
    for (size_t packet = 0; packet < packets; ++packet)
        left[packet] = raysFrom(packet * packetSize, rayCount);
    for (size_t count = 0, start = 0; count < rayCount;) {
        while (left[start] == 0)
            ++start;
        const Ints instance =
            allInts(static_cast<int32_t>(hits.instance[start * packetSize + std::countr_zero(left[start])]));
        for (size_t packet = start; packet < packets; ++packet) {
            const unsigned own =
                left[packet] & bitsWhere([&](size_t lane) HWY_ATTR {
                    return hn::RebindMask(
                        Tag(), hn::Eq(loadInts(hits.instance[packet * packetSize + lane]), instance));
                });
            left[packet] ^= own;
            count = appendIndices(packet * packetSize, own, order, count);
        }
    }
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

// NOLINTBEGIN(modernize-avoid-c-arrays): Highway's dispatch tables
HWY_EXPORT(findStarts);
HWY_EXPORT(orderLanes);
// NOLINTEND(modernize-avoid-c-arrays)

InstanceRuns::InstanceRuns(const HitBatch& hits, size_t rayCount)
    : hits_(hits), size_(HWY_DYNAMIC_DISPATCH(findStarts)(hits, rayCount, starts_)) {}

RayIndices orderByInstance(const HitBatch& hits, size_t rayCount) {
    RayIndices order;
    HWY_DYNAMIC_DISPATCH(orderLanes)(hits, rayCount, order);
    return order;
}

} // namespace rigsight
#endif
