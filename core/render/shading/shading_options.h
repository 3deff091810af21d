#pragma once

#include <string_view>

namespace rigsight {

/// How a view is shaded. Sensors with equal views and looks share their image.
struct ShadingOptions {
    bool antiAliased = true; ///< Pixels on an edge get more rays.
    bool fog = true;
    bool water = true;
    bool projectors = true;
    bool vertexColours = true;
    /// A surface that glows pure red takes no light, so that a camera which seeks that colour finds it.
    bool keepsPureRed = false;
    std::string_view integrator = "direct"; ///< One of those that `integrator.cpp` lists.

    bool operator==(const ShadingOptions&) const = default;
};

} // namespace rigsight
