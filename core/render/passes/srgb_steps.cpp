#include "core/render/passes/srgb_steps.h"

#include "core/render/assets/srgb.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/passes/srgb_steps.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

void stepLanes(const VectorPerRay& colours, size_t count, float gain,
               std::array<PerRay<uint32_t>, 3>& steps) {
    const Floats lastStep = all(static_cast<float>(SrgbTables::stepOf(1)));
    for (size_t i = 0; i < count; i += lanes)
        for (size_t channel = 0; channel < 3; ++channel) {
            const Floats linear = load(colours[channel][i]) * all(gain);
            const Floats positive = hn::IfThenElseZero(hn::Gt(linear, all(0)), linear);
            store(hn::ConvertTo(IntTag(), hn::Min(positive, all(1)) * lastStep), steps[channel][i]);
        }
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

HWY_EXPORT(stepLanes); // NOLINT(modernize-avoid-c-arrays): Highway's dispatch table

void findSrgbSteps(const VectorPerRay& colours, size_t count, float gain,
                   std::array<PerRay<uint32_t>, 3>& steps) {
    HWY_DYNAMIC_DISPATCH(stepLanes)(colours, count, gain, steps);
}

} // namespace rigsight
#endif
