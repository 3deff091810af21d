#pragma once

namespace rigsight {

/// How a view is shaded. Sensors with equal views and looks share their picture.
struct Look {
    bool antiAliased = true; ///< Pixels on an edge get more rays.
    bool fog = true;
    bool water = true;
    bool projectors = true;
    bool vertexColours = true;
    /// A surface that glows pure red takes no light, so that a camera which seeks that colour finds it.
    bool keepsPureRed = false;

    bool operator==(const Look&) const = default;
};

} // namespace rigsight
