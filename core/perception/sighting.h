#pragma once

#include "core/optics/lens.h"
#include "core/sensors/reading.h"

#include <map>

namespace rigsight {

class Scene;

/// An object that a detector should find.
struct TrueBox {
    std::string className;
    Eigen::AlignedBox2d pixels;
    bool isCrowd = false; ///< Neither finding it nor missing it counts.
    // Where they are known.
    double range = NAN, visibleShare = NAN;
    bool isHeated = true;
};

/// One camera's picture, rendered or recorded, with what is known about it.
struct Sighting {
    std::string sensor;
    ImageReading picture;
    std::shared_ptr<const Lens> lens; ///< Null for a picture with no camera info.
    std::optional<Pose> worldFromOptical;
    std::vector<TrueBox> truth;
};

/// What some cameras saw at one time.
struct Observation {
    std::optional<double> time;
    std::vector<Sighting> sightings;
    std::map<std::string, Pose> frames; ///< In the world, by every name that they have.
    std::shared_ptr<const Scene> scene; ///< Null for a recording.
};

/// Of annotations on a picture of that scene.
Sighting sightingOf(const Scene& scene, std::string sensor, const BoxesReading& boxes);
/// `world`, and each model, link and sensor. A camera's is its optical frame.
std::map<std::string, Pose> framesIn(const Scene& scene);

/// Empty for depth, heat and labels.
std::optional<Image<uint8_t>> greyOf(const ImageReading& picture);

} // namespace rigsight
