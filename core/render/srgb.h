#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace rigsight {

/// The sRGB curve and its inverse, on 0 to 1.
float srgbFromLinear(float linear);
float linearFromSrgb(float encoded);

/// The same for 8-bit levels, by table. Fetch it once, outside a pixel loop.
class SrgbTables {
public:
    static const SrgbTables& get();

    float decode(uint32_t level) const { return linear_[level]; }
    uint8_t encode(float linear) const {
        // In this order a NaN becomes black.
        return levels_[static_cast<int>(std::min(1.0F, std::max(0.0F, linear)) * (steps - 1))];
    }

private:
    SrgbTables();

    static constexpr int steps = 16384;
    std::array<float, 256> linear_{};
    std::array<uint8_t, steps> levels_{};
};

} // namespace rigsight
