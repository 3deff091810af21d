// Short names for Highway's SIMD vectors, for files that are compiled once for each instruction set.

// Highway includes this file again for each instruction set, so the include guard toggles.
#if defined(RIGSIGHT_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGSIGHT_LANES
#undef RIGSIGHT_LANES
#else
#define RIGSIGHT_LANES
#endif

#include "core/render/raycast/rays.h"

#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, packetSize>;
using IntTag = hn::RebindToSigned<Tag>;
using Floats = hn::Vec<Tag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<Tag>;

/// The number of floats in a vector: a whole packet with AVX-512, and a part of one on other processors.
constexpr size_t lanes = hn::MaxLanes(Tag());

HWY_INLINE Floats all(float value) {
    return hn::Set(Tag(), value);
}
HWY_INLINE Ints allInts(int32_t value) {
    return hn::Set(IntTag(), value);
}
HWY_INLINE Floats load(const float& first) {
    return hn::LoadU(Tag(), &first);
}
HWY_INLINE Ints loadInts(const uint32_t& first) {
    return hn::LoadU(IntTag(), reinterpret_cast<const int32_t*>(&first));
}
HWY_INLINE void store(Floats values, float& first) {
    hn::StoreU(values, Tag(), &first);
}
HWY_INLINE void store(Ints values, uint32_t& first) {
    hn::StoreU(values, IntTag(), reinterpret_cast<int32_t*>(&first));
}
HWY_INLINE void storeWhere(Mask mask, Floats values, float& first) {
    store(hn::IfThenElse(mask, values, load(first)), first);
}
HWY_INLINE void storeWhere(Mask mask, Ints values, uint32_t& first) {
    store(hn::IfThenElse(hn::RebindMask(IntTag(), mask), values, loadInts(first)), first);
}

HWY_INLINE float leastOf(Floats values) {
    return hn::GetLane(hn::MinOfLanes(Tag(), values));
}
HWY_INLINE float mostOf(Floats values) {
    return hn::GetLane(hn::MaxOfLanes(Tag(), values));
}

/// Returns the mask as bits, with the first lane in the lowest bit.
HWY_INLINE unsigned bitsOf(Mask mask) {
    std::array<uint16_t, 4> words; // Highway may write that many bytes
    auto* bytes = reinterpret_cast<uint8_t*>(words.data());
    hn::StoreMaskBits(Tag(), mask, bytes);
    return lanes > 8 ? words[0] : bytes[0];
}

/// The inverse of `bitsOf`. Bits beyond the lanes are ignored.
HWY_INLINE Mask maskOf(unsigned bits) {
    return hn::LoadMaskBits(Tag(), std::bit_cast<std::array<uint8_t, 8>>(uint64_t{bits}).data());
}

/// Returns a bit for each element of a packet, from the masks that `test(firstLane)` gives.
template <typename Test>
HWY_INLINE unsigned bitsWhere(Test test) {
    unsigned bits = 0;
    for (size_t lane = 0; lane < packetSize; lane += lanes)
        bits |= bitsOf(test(lane)) << lane;
    return bits;
}

/// Returns the places of the lanes that have a bit, in the first lanes.
HWY_INLINE Ints placesOf(unsigned bits) {
#if HWY_TARGET <= HWY_AVX3
    return hn::Compress(hn::Iota(IntTag(), 0), hn::RebindMask(IntTag(), maskOf(bits)));
#else
    // Without AVX-512, Highway 1.0's `Compress` copies its whole table to the stack on every call.
    static constexpr auto table = [] {
        std::array<std::array<uint8_t, lanes>, 1U << lanes> places{};
        for (unsigned all = 0; all < places.size(); ++all)
            for (unsigned left = all, count = 0; left != 0; left &= left - 1)
                places[all][count++] = std::countr_zero(left);
        return places;
    }();
    return hn::PromoteTo(IntTag(), hn::LoadU(hn::Rebind<uint8_t, Tag>(), table[bits].data()));
#endif
}

/// Appends `first + index` for each of a packet's bits that is set, and returns the list's new length. The
/// list needs room for a whole packet more.
HWY_INLINE size_t appendIndices(size_t first, unsigned bits, std::span<uint32_t> list, size_t length) {
    for (size_t lane = 0; lane < packetSize; lane += lanes) {
        const unsigned wanted = bits >> lane & ((1U << lanes) - 1);
        store(placesOf(wanted) + allInts(static_cast<int32_t>(first + lane)), list[length]);
        length += std::popcount(wanted);
    }
    return length;
}

/// Calls `work(i)` with the first ray of each vector in the packets that have a bit.
template <typename Work>
HWY_INLINE void forPackets(unsigned packets, Work work) {
    for (; packets != 0; packets &= packets - 1)
        for (size_t lane = 0; lane < packetSize; lane += lanes)
            work(std::countr_zero(packets) * packetSize + lane);
}

/// Returns the mask without the lanes for which `drops(lane)` is true.
template <typename Drops>
HWY_INLINE Mask without(Mask mask, Drops drops) {
    Packet<float> kept{};
    for (unsigned bits = bitsOf(mask); bits != 0; bits &= bits - 1)
        kept[std::countr_zero(bits)] = drops(std::countr_zero(bits)) ? 0 : 1;
    return hn::Gt(load(kept[0]), all(0));
}

HWY_INLINE Floats awayFromZero(Floats value) {
    return hn::CopySign(hn::Max(hn::Abs(value), all(1e-18F)), value);
}

/// One three-vector in each lane.
struct Vectors {
    Floats x, y, z;
};

HWY_INLINE Vectors all(const Vec3f& vector) {
    return {all(vector.x()), all(vector.y()), all(vector.z())};
}
template <size_t count>
HWY_INLINE Vectors load(const std::array<std::array<float, count>, 3>& byAxis, size_t first) {
    return {load(byAxis[0][first]), load(byAxis[1][first]), load(byAxis[2][first])};
}
template <size_t count>
HWY_INLINE void store(const Vectors& values, std::array<std::array<float, count>, 3>& byAxis, size_t first) {
    store(values.x, byAxis[0][first]);
    store(values.y, byAxis[1][first]);
    store(values.z, byAxis[2][first]);
}

HWY_INLINE void storeWhere(Mask mask, const Vectors& values, VectorPerRay& byAxis, size_t first) {
    storeWhere(mask, values.x, byAxis[0][first]);
    storeWhere(mask, values.y, byAxis[1][first]);
    storeWhere(mask, values.z, byAxis[2][first]);
}

HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Vectors operator*(const Vectors& a, Floats scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
}
HWY_INLINE Vectors operator*(const Vectors& a, const Vectors& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
HWY_INLINE Vectors choose(Mask mask, const Vectors& yes, const Vectors& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
            hn::IfThenElse(mask, yes.z, no.z)};
}

// `dot` and `cross` fuse their products explicitly, so that negating `a` negates the result to the last bit.
HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}
HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
    return {hn::MulSub(a.y, b.z, a.z * b.y), hn::MulSub(a.z, b.x, a.x * b.z),
            hn::MulSub(a.x, b.y, a.y * b.x)};
}

HWY_INLINE Floats lengthOf(const Vectors& a) {
    return hn::Sqrt(dot(a, a));
}

HWY_INLINE Vectors operator*(const Eigen::Matrix3f& m, const Vectors& v) {
    return {dot({all(m(0, 0)), all(m(0, 1)), all(m(0, 2))}, v),
            dot({all(m(1, 0)), all(m(1, 1)), all(m(1, 2))}, v),
            dot({all(m(2, 0)), all(m(2, 1)), all(m(2, 2))}, v)};
}

/// Calls `work(first, inRun)` for each SIMD vector of rays that overlaps the run. `inRun` masks the run's
/// lanes.
template <typename Work>
HWY_INLINE void forLanes(RayRun run, Work work) {
    const Ints begin = allInts(static_cast<int32_t>(run.begin));
    const Ints end = allInts(static_cast<int32_t>(run.end));
    for (size_t first = run.begin / lanes * lanes; first < run.end; first += lanes) {
        const Ints index = hn::Iota(IntTag(), 0) + allInts(static_cast<int32_t>(first));
        work(first, hn::RebindMask(Tag(), hn::AndNot(hn::Lt(index, begin), hn::Lt(index, end))));
    }
}

/// The running minimum and maximum of each lane. Lanes that are masked off are ignored.
struct Range {
    Floats low = all(infinity);
    Floats high = all(-infinity);

    HWY_INLINE Range() = default;
    HWY_INLINE Range(Floats a, Floats b, Floats c)
        : low(hn::Min(a, hn::Min(b, c))), high(hn::Max(a, hn::Max(b, c))) {}
    HWY_INLINE void take(Floats values) {
        low = hn::Min(low, values);
        high = hn::Max(high, values);
    }
    HWY_INLINE void take(Floats least, Floats most, Mask mask) {
        low = hn::IfThenElse(mask, hn::Min(low, least), low);
        high = hn::IfThenElse(mask, hn::Max(high, most), high);
    }
    HWY_INLINE void take(Floats values, Mask mask) { take(values, values, mask); }
};

} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
