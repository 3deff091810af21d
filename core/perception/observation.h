#pragma once

// The input of the detectors: camera images, rendered or recorded, with their ground truth. Boxes are in
// pixels, with (0, 0) at the top-left corner of the image.

#include "core/optics/lens.h"
#include "core/perception/markers/ground_truth_markers.h"
#include "core/sensors/reading.h"

#include <map>

namespace rigsight {

class Scene;

/// An object that a detector should find.
struct GroundTruthBox {
    std::string className;
    Eigen::AlignedBox2d pixels;
    bool isCrowd = false; ///< As in COCO, neither finding a crowd nor missing it counts.
    // The distance from the camera in metres, the unoccluded fraction, and the air's temperature in kelvin.
    // Each is NaN if it is unknown.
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
    std::optional<std::vector<GroundTruthBox>> truth; ///< Unset if there is no ground truth.
    std::vector<GroundTruthMarker> trueMarkers;       ///< Only for a recording; a scene gives its own.
    /// The detections from a results file, if there is one.
    std::optional<std::vector<Detection>> results;
    std::string opticalFrame; ///< Another name for the camera's optical frame, in a bag.
    /// The image of hector's thermal plugin as temperatures, if the camera has that plugin.
    std::optional<ImageReading> whiteIsHot;
};

/// What some cameras saw at one time.
struct Observation {
    std::optional<double> time;
    std::vector<CameraObservation> cameraObservations;
    /// Each frame's pose in the world, under every name that it has; NaN if the pose is unknown.
    std::map<std::string, Pose> frames;
    std::shared_ptr<const Scene> scene; ///< Null for a recording.
};

/// Returns an observation for each camera of a sensor, from the annotations on its images of that scene.
std::vector<CameraObservation> cameraObservationsOf(const Scene& scene, const Measurement& measurement);

/// Interprets 8-bit grey as temperature, with 255 as a body at 37 °C. Empty for any other image.
std::optional<ImageReading> temperatureOfWhite(const ImageReading& image);

/// Converts a colour image to 8-bit grey. Empty for depth, temperature and labels.
std::optional<Image<uint8_t>> greyOf(const ImageReading& image);

} // namespace rigsight
