#include "core/render/assets/srgb.h"

#include <cmath>

namespace rigsight {

float srgbFromLinear(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

float linearFromSrgb(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

SrgbTables::SrgbTables() {
    for (size_t level = 0; level < linear_.size(); ++level)
        linear_[level] = linearFromSrgb(static_cast<float>(level) / 255);
    for (int step = 0; step < steps; ++step)
        levels_[step] = static_cast<uint8_t>(std::lround(255 * srgbFromLinear((step + 0.5F) / (steps - 1))));
}

const SrgbTables& SrgbTables::get() {
    static const SrgbTables tables;
    return tables;
}

} // namespace rigsight
