#include "core/base/random/gaussians.h"

#include "core/base/random/keyed_random.h"

#include <array>
#include <tuple>

// Highway compiles this file once for each instruction set and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/base/random/gaussians.cpp"
#include <hwy/foreach_target.h>
// These includes must come after foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

void fillLanes(uint64_t key, uint64_t first, float* draws) {
    namespace hn = hwy::HWY_NAMESPACE;
    constexpr size_t pairs = gaussianRun / 2;
    std::array<float, pairs> shares;
    std::array<float, pairs> angles;
    for (size_t pair = 0; pair < pairs; ++pair)
        std::tie(shares[pair], angles[pair]) = boxMullerInputsOf(mixKey(key, first + 2 * pair));
    const hn::CappedTag<float, 16> tag;
    for (size_t pair = 0; pair < pairs; pair += hn::Lanes(tag)) {
        const auto radius = hn::Sqrt(hn::Set(tag, -2) * hn::Log(tag, hn::LoadU(tag, &shares[pair])));
        const auto angle = hn::LoadU(tag, &angles[pair]);
        hn::StoreInterleaved2(radius * hn::Cos(tag, angle), radius * hn::Sin(tag, angle), tag,
                              draws + 2 * pair);
    }
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

HWY_EXPORT(fillLanes); // NOLINT(modernize-avoid-c-arrays): Highway's dispatch table

void fillGaussians(uint64_t key, uint64_t first, std::span<float, gaussianRun> draws) {
    HWY_DYNAMIC_DISPATCH(fillLanes)(key, first, draws.data());
}

} // namespace rigsight
#endif
