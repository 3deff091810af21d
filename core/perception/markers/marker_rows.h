#pragma once

// Lists markers' estimated and true poses in a chosen reference frame.

#include "core/perception/markers/markers.h"

namespace rigsight {

/// A marker's estimated pose and its true pose, as one row of a listing.
struct MarkerRow {
    std::string name;
    int id;
    std::vector<std::string> sensors;
    std::string reference;              ///< The frame of both poses; empty for the camera's optical frame.
    std::optional<Pose> pose, truePose; ///< Each is empty if it is not known in that frame.
    bool triangulated = false;
    std::optional<MarkerDetection> seen; ///< The detection; empty for a fused marker.

    /// In metres and radians; NaN where either pose is unknown.
    double positionError() const;
    double angleError() const;
};

struct MarkerRows {
    std::vector<MarkerRow> seen;  ///< One for each camera that sees each marker.
    std::vector<MarkerRow> fused; ///< One for each marker, by default in the world frame.
};

/// `frames` holds the named frames' poses in the world. The settings' reference is one of them or a marker.
/// Throws Failure if it is neither.
MarkerRows markerRowsOf(const std::vector<MarkerDetection>& detections,
                        const std::map<std::string, Pose>& frames, const MarkerSettings& settings);

} // namespace rigsight
