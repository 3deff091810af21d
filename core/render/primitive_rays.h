#pragma once

#include "core/render/primitive.h"

namespace rigsight {

constexpr size_t packetSize = 16;
using PacketLanes = std::array<float, packetSize>;

struct PlacedPrimitive {
    Primitive primitive;
    std::array<float, 12> unitFromWorld; ///< Three rows of four.
};

/// Each pointer leads to `packetSize` values.
struct PacketRays {
    std::array<const float*, 3> origin;
    std::array<const float*, 3> direction;
};

/// Where each line enters the primitive, travelling along `heading` (1 or -1) times its direction.
/// `distance` is in multiples of the direction itself, of either sign, and infinite for a miss.
void enterPrimitive(const PlacedPrimitive& placed, const PacketRays& rays, float heading,
                    PacketLanes& distance, PacketLanes& face);

} // namespace rigsight
