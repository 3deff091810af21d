#pragma once

// The options that a sensor passes to the colour pass.

#include <string_view>

namespace rigsight {

/// How a view is shaded. Sensors with equal views and options share one image.
struct ShadingOptions {
    bool antiAliased = true; ///< Pixels on an edge get more rays.
    bool fog = true;
    bool water = true;
    bool projectors = true;
    bool vertexColours = true;
    /// Leaves a pure red emissive surface unlit, so that a camera that searches for this exact colour finds
    /// it.
    bool keepsPureRed = false;
    std::string_view integrator = "direct"; ///< A name listed in `integrator.cpp`.

    bool operator==(const ShadingOptions&) const = default;
};

} // namespace rigsight
