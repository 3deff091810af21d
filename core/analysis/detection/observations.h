// What detectors are run on: a world as it is rendered, or a recording.
#pragma once

#include "core/datasets/readers/playback.h"
#include "core/model/placement.h"
#include "core/perception/detectors.h"

namespace rigsight {

class Assets;

/// Made one at a time, as they are wanted. It throws Failure.
struct Observations {
    size_t count = 0;
    std::function<Observation(size_t)> at;
    bool haveTruth = true; ///< Of boxes.
};

struct RenderSchedule {
    Overrides overrides; ///< Its time is that of the first frame.
    uint64_t seed = 0;
    bool noise = true;
    /// With a number, the frames are spread over the world's motion, and a project's randomisers make each.
    std::optional<size_t> frames;
    std::vector<double> ambients; ///< Each frame is repeated at each of these, in kelvin.
};

/// The named ones or, with no names, all. Throws Failure, naming `file`, when a detector of the configuration
/// would have none.
std::vector<const Sensor*> camerasToDetectWith(const World& world, const std::vector<std::string>& names,
                                               const DatasetConfig& datasetConfig, const std::string& file);
/// `cameras` are of `world`. Throws Failure.
Observations observationsOf(const std::shared_ptr<const World>& world,
                            const std::shared_ptr<const Assets>& assets, const DatasetConfig& datasetConfig,
                            const std::vector<const Sensor*>& cameras, const RenderSchedule& staging);

/// COCO's results, by the id of each image, with the category's id for a class.
struct CocoResults {
    /// Throws Failure.
    explicit CocoResults(const fs::path& path);

    std::string file;
    std::map<std::string, std::vector<Detection>> byImage;
};

struct Replay {
    double from = 0; ///< Seconds after the first frame.
    std::optional<size_t> frames;
    std::shared_ptr<const CocoResults> results;
    bool decodes = true;           ///< Scoring results needs no images.
    bool seeksTemperature = false; ///< Sixteen bits of unknown meaning are then hundredths of a kelvin.
    bool whiteIsHot = false;       ///< Eight bits of grey are then hector's image.
};

/// A recording in several formats has each camera once in each. These are of the one that tells the most or,
/// for `results`, of COCO, and none is of depth. Throws Failure, naming `path`.
PlayedStreams streamsToDetectIn(const PlayedStreams& all, bool results, const std::string& path);
/// By the name that its detections carry, or as `streamsNamed` does.
PlayedStreams streamsOfCamera(const PlayedStreams& all, const std::string& name, const std::string& path);
/// The frames of several cameras that were taken within a sixtieth of a second come together. Throws Failure.
Observations observationsOf(const PlayedStreams& streams, const Replay& replay);
/// One frame that is decoded already.
Observation observationOf(const PlayedStream& stream, size_t index, const PlayedFrame& frame,
                          const Replay& replay);

/// The same, followed by what the `others` saw at that time.
Observation observationOf(const PlayedStream& stream, size_t index, const PlayedFrame& frame,
                          const Replay& replay, const PlayedStreams& others);

/// In the order of their labels, for a network that names none.
std::vector<std::string> classesOf(const World& world);
std::vector<std::string> classesOf(const PlayedStreams& streams);

} // namespace rigsight
