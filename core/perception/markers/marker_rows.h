#pragma once

#include "core/perception/markers/markers.h"

namespace rigsight {

/// A marker's pose as it is listed, beside the true one.
struct MarkerRow {
    std::string name;
    int id;
    std::vector<std::string> sensors;
    std::string reference;              ///< The frame of both poses; empty for the camera's optical frame.
    std::optional<Pose> pose, truePose; ///< Empty where it is not known in that frame.
    bool triangulated = false;
    std::optional<MarkerDetection> seen; ///< Empty for a fused one.

    /// In metres and radians; NaN where either pose is unknown.
    double positionError() const;
    double angleError() const;
};

struct MarkerRows {
    std::vector<MarkerRow> seen;  ///< One for each camera that sees each marker.
    std::vector<MarkerRow> fused; ///< One for each marker. By default they are in the world.
};

/// `frames` are in the world. The reference may also be a marker. Throws Failure when it is neither.
MarkerRows markerRowsOf(const std::vector<MarkerDetection>& detections,
                        const std::map<std::string, Pose>& frames, const MarkerSettings& settings);

} // namespace rigsight
