#pragma once

// A sensor reduced to its grid of pixels or beams and the limits of what it measures. Directions are in the
// optical frame (z forward, y down), even for a lidar. Distances are in metres.

#include "core/base/geometry.h"
#include "core/optics/lens.h"
#include "core/render/raycast/rays.h"
#include <memory>
#include <optional>
#include <vector>

namespace rigsight {

struct Sensor;
struct World;

/// A box with its centre at the origin of its frame.
struct PlacedBox {
    Pose pose = Pose::Identity();
    Vec3 half = Vec3::Zero(); ///< Half of each side.
};

/// A rectangle of pixels or beams. A lidar's columns may run past the end of its scan, and then wrap.
struct SampleWindow {
    int x, y, width, height;
    bool isCut; ///< Whether the image's border cuts it.
};

struct Observer {
    /// Beams at angles in radians, which are evenly spaced unless `angles` lists them.
    struct BeamAxis {
        double first = 0, step = 0;
        std::vector<Vec2f> cosineAndSine;
        std::vector<double> angles;
    };

    /// One of `requirementSensorKinds()`, or `label` for a camera that gives only ground truth.
    std::string kind;
    int repeat = 0; ///< Which camera of a multicamera it is.
    int link = 0;
    Pose linkFromOptical = Pose::Identity();
    std::shared_ptr<const Lens> lens; ///< Null for a lidar or a sonar.
    double halfAngle = 0;             ///< From the lens's axis to its widest ray.
    BeamAxis azimuths, elevations;
    bool isElliptical =
        false; ///< Whether the beams fill only the ellipse within their angles, as a rosette does.
    double near = 0, far = 0;
    double baseline = 0, maxDisparity = 0; ///< Of a stereo depth camera; 0 for any other.
    double leastFacing = 0;                ///< The cosine of the most grazing angle that gives a reading.
    uint32_t visibilityMask = UINT32_MAX;
    bool seesCollisions = false;
    /// It sees through the links of its own device, and through whatever is fixed to it within
    /// `housingReach`.
    std::vector<int> ownLinks;
    double housingReach = 0;

    /// Returns the pixels or beams that may hit a box whose pose is in the optical frame; nullopt if none
    /// can.
    std::optional<SampleWindow> windowOf(const PlacedBox& box) const;
    /// Writes the ray of each pixel or beam, scaled so that its parameter is the depth or range that `near`
    /// and `far` bound. Z is NaN where there is no ray.
    void raysThrough(std::span<const float> x, std::span<const float> y, VectorPerRay& directions) const;
};

/// Returns an observer for each image of a camera, with depth first, or one for a lidar or a sonar. Other
/// sensors have none. `world` may be null for a sensor that is in no world, and then has no housing.
std::vector<Observer> observersOf(const Sensor& sensor, const World* world);

} // namespace rigsight
