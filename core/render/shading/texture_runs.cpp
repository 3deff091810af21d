#include "core/render/shading/texture_runs.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/shading/texture_runs.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

/// The sRGB curve as a polynomial, fitted to within 0.04% of it: a table would cost a gather.
HWY_INLINE Floats lightOfLevel(Ints level) {
    const Floats c = hn::ConvertTo(Tag(), hn::And(level, allInts(255))) * all(1 / 255.0F);
    Floats curve = all(0.11366549F);
    for (const float term : {-0.36265277F, 0.70576110F, 0.50891229F, 0.03376869F, 0.00088859F})
        curve = hn::MulAdd(curve, c, all(term));
    return hn::IfThenElse(hn::Le(c, all(0.04045F)), c * all(1 / 12.92F), curve);
}

/// The two texels around each coordinate, which lies in 0 to 1, and the share of the second.
struct Between {
    Ints first, second;
    Floats share;
};

HWY_INLINE Between between(Floats coordinate, int side, bool repeats) {
    const Floats at = hn::MulSub(coordinate, all(static_cast<float>(side)), all(0.5F));
    const Floats below = hn::Floor(at);
    const Ints first = hn::ConvertTo(IntTag(), below);
    const Ints second = first + allInts(1);
    return {hn::IfThenElse(hn::Lt(first, allInts(0)), allInts(repeats ? side - 1 : 0), first),
            hn::IfThenElse(hn::Lt(second, allInts(side)), second, allInts(repeats ? 0 : side - 1)),
            at - below};
}

HWY_INLINE Vectors lightInImage(const Image<Texture::Texel>& image, Floats u, Floats v, bool repeats) {
    const Between x = between(u, image.width(), repeats);
    const Between y = between(v, image.height(), repeats);
    const auto lightAt = [&](Ints column, Ints row) HWY_ATTR {
        const Ints texel = hn::GatherIndex(IntTag(), reinterpret_cast<const int32_t*>(image.data()),
                                           row * allInts(image.width()) + column);
        return Vectors{lightOfLevel(texel), lightOfLevel(hn::ShiftRight<8>(texel)),
                       lightOfLevel(hn::ShiftRight<16>(texel))};
    };
    const auto lightOfRow = [&](Ints row) HWY_ATTR {
        const Vectors left = lightAt(x.first, row);
        return left + (lightAt(x.second, row) - left) * x.share;
    };
    const Vectors top = lightOfRow(y.first);
    return top + (lightOfRow(y.second) - top) * y.share;
}

/// Wraps or clamps any coordinate, including NaN, into the range 0 to 1.
HWY_INLINE Floats withinImage(Floats coordinate, bool repeats) {
    const Floats sound = hn::IfThenElseZero(hn::Lt(hn::Abs(coordinate), all(1e6F)), coordinate);
    return repeats ? sound - hn::Floor(sound) : hn::Clamp(sound, all(0), all(1));
}

/// Returns the mip level, which is fractional only over the middle third of the range between two levels.
HWY_INLINE Floats levelFor(Floats texels, size_t levels) {
    // A float's bits are close to its base-2 logarithm, and half of that is the level.
    const Ints bits = hn::BitCast(IntTag(), hn::IfThenElse(hn::Gt(texels, all(1)), texels, all(1)));
    const Floats level = hn::ConvertTo(Tag(), bits - allInts(std::bit_cast<int32_t>(1.0F))) * all(0x1p-24F);
    const Floats whole = hn::Floor(level);
    return hn::Min(whole + hn::Clamp(hn::MulSub(level - whole, all(3), all(1)), all(0), all(1)),
                   all(static_cast<float>(levels - 1)));
}

void multiplyLanes(const Texture& texture, Run run, const PerRay<float>& allU, const PerRay<float>& allV,
                   const PerRay<float>& area, VectorPerRay& colour) {
    const std::span<const Image<Texture::Texel>> levels = texture.levels();
    forLanes(run, [&](size_t i, Mask inRun) HWY_ATTR {
        const Floats u = withinImage(load(allU[i]), texture.repeats());
        const Floats v = withinImage(load(allV[i]), texture.repeats());
        const Floats level =
            levelFor(load(area[i]) * all(static_cast<float>(levels[0].size())), levels.size());
        Range range;
        range.take(level, inRun);
        Vectors light = all(Vec3f(0, 0, 0));
        const float coarsest = mostOf(range.high);
        for (auto each = static_cast<int>(leastOf(range.low)); static_cast<float>(each - 1) < coarsest;
             ++each) {
            const Floats share = hn::Max(all(1) - hn::Abs(level - all(static_cast<float>(each))), all(0));
            light = light + lightInImage(levels[each], u, v, texture.repeats()) * share;
        }
        storeWhere(inRun, load(colour, i) * light, colour, i);
    });
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

HWY_EXPORT(multiplyLanes); // NOLINT(modernize-avoid-c-arrays): Highway's dispatch table

void multiplyByTexture(const Texture& texture, Run run, const PerRay<float>& u, const PerRay<float>& v,
                       const PerRay<float>& area, VectorPerRay& colour) {
    HWY_DYNAMIC_DISPATCH(multiplyLanes)(texture, run, u, v, area, colour);
}

} // namespace rigsight
#endif
