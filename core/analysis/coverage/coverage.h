#pragma once

#include "core/document/document.h"
#include "core/perception/markers/patterns.h"
#include "core/perception/visibility/visibility_map.h"

namespace rigsight {

struct CoverageRequest {
    std::vector<std::string> sensors; ///< By their names; with none, all that see.
    Overrides overrides;
    /// Of the map, in metres. By default they suit the sensors.
    std::optional<double> height, radius;
    Vec2 target{0.5, 1.7}; ///< Its width and height: a person.
    double distance = 5;   ///< Of the target, where variants are compared.
    PatternSpec marker{.id = 23, .size = 0.1};

    /// A key of the one sensor's table, or x, y, z, roll, pitch or yaw; and its values as typed, either with
    /// commas between or as `FROM:TO:COUNT`.
    std::string sweepKey, sweepValues;
    std::vector<std::string> candidates; ///< Presets to try in the one sensor's place.
};

/// Of one camera, lidar or sonar.
struct SensorCoverage {
    std::string name;
    double blocked = 0, worstBlocked = 0;
    std::vector<std::pair<std::string, double>> byLink, worstByLink;
    struct JointPosition {
        std::string name;
        double position;
        bool turns;
    };
    std::vector<JointPosition> worstJoints;
    double area = 0; ///< On the map, in m².
    bool countsBeams = false;
    std::map<double, Vec2> onTarget; ///< Pixels or beams across and down, by distance, within its limits.
    double markerRange = NAN;        ///< NaN for one that sees no light.
};

struct Coverage {
    std::string label;  ///< Of a variant.
    double value = NAN; ///< Of a swept parameter, as it is stored.
    std::vector<SensorCoverage> sensors;
    VisibilityMap map;
};

struct CoverageStudy {
    CoverageRequest request;
    Coverage current;
    Unit sweepUnit = Unit::None;
    std::vector<Coverage> sweep, candidates;
};

constexpr size_t mostSweepValues = 50;

/// The document must have its assets. Throws Failure.
CoverageStudy studyCoverage(const Document& document, const CoverageRequest& request);

} // namespace rigsight
