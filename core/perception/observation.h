#pragma once

#include "core/optics/lens.h"
#include "core/perception/markers/true_markers.h"
#include "core/sensors/reading.h"

#include <map>

namespace rigsight {

class Scene;

/// An object that a detector should find.
struct GroundTruthBox {
    std::string className;
    Eigen::AlignedBox2d pixels;
    bool isCrowd = false; ///< Neither finding it nor missing it counts.
    // Where they are known.
    double range = NAN, visibleShare = NAN, ambient = NAN;
    bool isHeated = true;
};

struct Detection {
    std::string className;
    Eigen::AlignedBox2d pixels;
    double score = 1;
};

/// One camera's image, rendered or recorded, with what is known about it.
struct CameraObservation {
    std::string sensor;
    ImageReading image;
    std::shared_ptr<const Lens> lens; ///< Null for an image with no camera info.
    std::optional<Pose> worldFromOptical;
    std::optional<std::vector<GroundTruthBox>> truth; ///< Empty where nothing says what is in it.
    std::vector<GroundTruthMarker> trueMarkers;       ///< For a recording; a scene gives its own.
    /// What a results file says is in it.
    std::optional<std::vector<Detection>> results;
    std::string opticalFrame; ///< Another name for its own frame, in a bag.
    /// hector's image, beside the colour one.
    std::optional<ImageReading> whiteIsHot;
};

/// What some cameras saw at one time.
struct Observation {
    std::optional<double> time;
    std::vector<CameraObservation> cameraObservations;
    std::map<std::string, Pose>
        frames; ///< In the world, by every name that they have; NaN where that is unknown.
    std::shared_ptr<const Scene> scene; ///< Null for a recording.
};

/// One for each camera of a sensor, from the annotations on its images of that scene.
std::vector<CameraObservation> cameraObservationsOf(const Scene& scene, const Measurement& measurement);

/// Eight bits of grey as heat, in which 255 is a body at 37 °C. Empty for any other image.
std::optional<ImageReading> temperatureOfWhite(const ImageReading& image);

/// Empty for depth, heat and labels.
std::optional<Image<uint8_t>> greyOf(const ImageReading& image);

} // namespace rigsight
