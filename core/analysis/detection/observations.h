#pragma once

// The inputs of detectors: frames rendered from a world, or replayed from a recording.

#include "core/datasets/readers/playback.h"
#include "core/model/kinematics/placement.h"
#include "core/perception/detectors.h"

namespace rigsight {

class Assets;

/// A sequence of observations, each made on demand by `at`, which throws Failure.
struct Observations {
    size_t count = 0;
    std::function<Observation(size_t)> at;
    bool haveTruth = true; ///< Whether there are ground-truth bounding boxes.
};

struct RenderSchedule {
    Overrides overrides; ///< `overrides.time` is the time of the first frame.
    uint64_t seed = 0;
    bool noise = true;
    /// The number of frames, which are spread over the world's motion and randomised by the project's
    /// randomisers. If empty, there is one frame, which is not randomised.
    std::optional<size_t> frames;
    /// Ambient temperatures in kelvin. Each frame is repeated at each; if empty, the world's own is used.
    std::vector<double> ambients;
};

/// Returns the named cameras, or all suitable ones if `names` is empty. Throws Failure, naming `file`, if a
/// configured detector would have no camera.
std::vector<const Sensor*> camerasToDetectWith(const World& world, const std::vector<std::string>& names,
                                               const DatasetConfig& datasetConfig, const std::string& file);
/// Returns rendered observations. `cameras` must point into `world`. Throws Failure.
Observations observationsOf(const std::shared_ptr<const World>& world,
                            const std::shared_ptr<const Assets>& assets, const DatasetConfig& datasetConfig,
                            const std::vector<const Sensor*>& cameras, const RenderSchedule& schedule);

/// Detections from a COCO results file, keyed by image id. Each class name is a category id.
struct CocoResults {
    /// Throws Failure.
    explicit CocoResults(const fs::path& path);

    std::string file;
    std::map<std::string, std::vector<Detection>> byImage;
};

struct Replay {
    double from = 0; ///< The start, in seconds after the first frame.
    std::optional<size_t> frames;
    std::shared_ptr<const CocoResults> results;
    bool decodes = true; ///< Whether to decode the images. Scoring COCO results does not need them.
    /// Reads 16-bit images of unknown meaning as temperatures, in units of 0.01 K.
    bool seeksTemperature = false;
    /// Reads 8-bit grey images as those of hector's thermal camera, in which white is hot.
    bool whiteIsHot = false;
};

/// Selects the streams of one format, because a recording in several formats has each camera once in each.
/// The format is the most informative one, and depth streams are left out; with `results` it is COCO. Throws
/// Failure, naming `path`.
PlayedStreams streamsToDetectIn(const PlayedStreams& all, bool results, const std::string& path);
/// Returns the streams of the camera with that name in detection results, or else those that `streamsNamed`
/// finds.
PlayedStreams streamsOfCamera(const PlayedStreams& all, const std::string& name, const std::string& path);
/// Returns replayed observations. Frames of different cameras within 1/60 s form one observation. Throws
/// Failure.
Observations observationsOf(const PlayedStreams& streams, const Replay& replay);
/// Returns the observation of one decoded frame, followed by the simultaneous frames of the `others`.
Observation observationOf(const PlayedStream& stream, size_t index, const PlayedFrame& frame,
                          const Replay& replay, const PlayedStreams& others);

/// These return class names in label order, for a network that does not name its classes.
std::vector<std::string> classesOf(const World& world);
std::vector<std::string> classesOf(const PlayedStreams& streams);

} // namespace rigsight
