#pragma once

// A bit set over the rays of a batch.

#include "core/render/raycast/rays.h"

#include <bit>

namespace rigsight {

/// Calls `take(place)` for each bit that is set, from the lowest.
template <typename Bits, typename Visitor>
void forEachBit(Bits bits, Visitor take) {
    for (; bits != 0; bits &= bits - 1)
        take(static_cast<size_t>(std::countr_zero(bits)));
}

/// A subset of a batch's rays.
struct RaySet {
    static constexpr size_t octetCount = batchSize / octetSize;

    uint32_t octets = 0;                    ///< A bit for each group of eight that has a ray in the set.
    std::array<uint8_t, octetCount> rays{}; ///< For each octet, a bit for each ray.

    void add(size_t octet, unsigned bits) {
        rays[octet] |= static_cast<uint8_t>(bits);
        octets |= static_cast<uint32_t>(bits != 0) << octet;
    }
    void add(const RaySet& other) {
        forEachBit(other.octets, [&](size_t octet) { add(octet, other.rays[octet]); });
    }
    template <typename Visitor>
    void forEach(Visitor take) const {
        forEachBit(octets, [&](size_t octet) {
            forEachBit(unsigned{rays[octet]}, [&](size_t ray) { take(octet * octetSize + ray); });
        });
    }
};

} // namespace rigsight
