#pragma once

#include "core/base/image.h"
#include "core/perception/visibility/sensor_frustum.h"

namespace rigsight {

/// What sensors see of a level square, from above, with the world's X to the right and its Y up.
struct VisibilityMap {
    static constexpr int cells = 600; ///< Along a side.
    static constexpr int nobody = -1, several = -2, solid = -3;

    Vec2 centre;
    double radius, height; ///< Half its side, and its Z, in metres.
    /// For each cell, the one outlook that sees it, or one of the constants above.
    Image<int> seenBy;
    Image<bool> robots;           ///< Under a model that carries one of the sensors.
    std::vector<Pose> viewpoints; ///< Of each outlook.
    std::vector<double> areas;    ///< The same, in m².
    double seenArea = 0, overlapArea = 0, blindArea = 0;
    /// The bearings from the centre along which nothing at all is seen, counter-clockwise from X, in radians.
    std::vector<std::pair<double, double>> blindSectors;

    Vec3 pointOf(size_t cell) const;
};

VisibilityMap visibilityMapOf(const Scene& scene, const std::vector<SensorFrustum>& frustums,
                              const Vec2& centre, double radius, double height);

constexpr Rgb8 blindColour{62, 30, 38}, overlapColour{236, 240, 245}, solidColour{105, 110, 120};
Rgb8 colourOfFrustum(size_t index);
/// With rings of range, and a dot and a line ahead for each sensor.
Image<Rgb8> colourImageOf(const VisibilityMap& map);

} // namespace rigsight
