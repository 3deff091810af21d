#pragma once

#include "core/datasets/dataset_format.h"
#include "core/datasets/recording/schedule.h"
#include "core/datasets/recording/splits.h"
#include "core/datasets/recording/tf_tree.h"
#include "core/document/document.h"
#include "core/model/dataset_config.h"
#include "core/scenes/randomiser.h"

namespace rigsight {

class Detectors;
class Frame;

/// A document and its configuration, checked and made ready to give any frame. Nothing in it changes.
class RecordingPlan {
public:
    /// A preview does not wait for the frames to be compared, so its splits are not the recording's.
    enum class Use { Recording, Preview };

    /// `changes` are laid over the project's configuration. Throws Failure for any mistake.
    RecordingPlan(Document document, const std::vector<ConfigChange>& changes, Diagnostics& problems,
                  Use use = Use::Recording);
    RecordingPlan(const RecordingPlan&) = delete;
    RecordingPlan& operator=(const RecordingPlan&) = delete;

    const Document& document() const { return document_; }
    const DatasetConfig& datasetConfig() const { return datasetConfig_; }
    const DatasetSetup& setup() const { return setup_; }
    const std::vector<const DatasetFormat*>& formats() const { return formats_; }
    /// Null where nothing is randomised.
    const Randomiser* randomiser() const { return randomiser_ ? &*randomiser_ : nullptr; }
    uint64_t frames() const { return schedule_.frames(); }
    /// What the scene lacks. There is none unless the configuration allows it.
    const std::vector<Diagnostic>& missing() const { return missing_; }

    /// Adds what goes before the first frame.
    void begin(FrameFiles& files) const;
    struct Captured {
        Instant instant;
        /// The same through pinholes, where a format needs those and some lens is none.
        std::optional<Instant> rectified;
    };
    /// The first instant of the frame that will be asked for next, rendered while the last was being written.
    struct Ahead {
        std::optional<uint64_t> next;     ///< For the caller to set, before each frame.
        std::optional<uint64_t> rendered; ///< The frame that the rest is of.
        Captured captured;
        Diagnostics problems;
    };
    /// Renders a frame, and writes it with whatever `files` already has. `watch` is shown each of its
    /// instants.
    void writeFrame(uint64_t frame, FrameFiles& files, const fs::path& folder, Diagnostics& problems,
                    const std::function<void(const Instant&)>& watch = nullptr, Ahead* ahead = nullptr) const;

private:
    void surveyScene();
    Captured capture(uint64_t frameNumber, const Schedule::Due& due, Diagnostics& problems) const;
    /// With `trainingCamerasOnly`, just the cameras that give training images.
    std::vector<SensorSample> fire(Frame& frame, const Schedule::Due& due, bool trainingCamerasOnly) const;
    void renderAhead(Ahead& ahead) const;

    Document document_;
    DatasetConfig datasetConfig_;
    std::vector<Diagnostic> missing_;
    std::vector<const DatasetFormat*> formats_;
    DatasetFormat::Needs needs_;
    DatasetSetup setup_;
    RosTree tree_;
    Schedule schedule_;
    std::optional<Randomiser> randomiser_;
    Splits splits_;
    std::shared_ptr<const Detectors> markerFinder_; ///< Null where no format holds markers.
    std::vector<std::unique_ptr<DatasetWriter>> writers_;
};

/// Those that are recorded when the user names none.
std::vector<const Sensor*> usualSensors(const World& world, const std::vector<std::string>& formats);

/// Where it states no length and something moves on a road, it lasts as long as that motion: one lap.
DatasetConfig withLap(DatasetConfig datasetConfig, const World& world);

} // namespace rigsight
