#pragma once

// Validates a recording's configuration, and renders and writes its frames.

#include "core/datasets/dataset_format.h"
#include "core/datasets/recording/schedule.h"
#include "core/datasets/recording/splits.h"
#include "core/datasets/recording/tf_tree.h"
#include "core/document/document.h"
#include "core/model/recording/dataset_config.h"
#include "core/render/path_tracing/photo_options.h"
#include "core/scenes/randomiser.h"

namespace rigsight {

class Detectors;
class Frame;

/// A document and its dataset configuration, validated and ready to produce any frame. Immutable.
class RecordingPlan {
public:
    /// A preview skips the search for duplicate frames, so its splits may differ from the recording's. On
    /// demand, cameras also give their true depth, and no frame can be written.
    enum class Use { Recording, Preview, OnDemand };

    /// `changes` override the project's configuration. Throws Failure if the document or configuration is
    /// invalid.
    RecordingPlan(Document document, const std::vector<ConfigChange>& changes, Diagnostics& problems,
                  Use use = Use::Recording);
    RecordingPlan(const RecordingPlan&) = delete;
    RecordingPlan& operator=(const RecordingPlan&) = delete;

    const Document& document() const { return document_; }
    const DatasetConfig& datasetConfig() const { return config_; }
    const DatasetSetup& setup() const { return setup_; }
    const std::vector<const DatasetFormat*>& formats() const { return formats_; }
    /// Returns null if nothing is randomised.
    const Randomiser* randomiser() const { return randomiser_ ? &*randomiser_ : nullptr; }
    uint64_t frames() const { return schedule_.frames(); }
    const Schedule& schedule() const { return schedule_; }
    /// Returns an empty string if the configuration names no splits.
    std::string splitOf(uint64_t frame) const { return splits_.of(frame); }
    /// Returns the problems about assets that the scene lacks; empty unless the configuration allows missing
    /// assets.
    const std::vector<Diagnostic>& missing() const { return missing_; }

    /// Adds each format's files and data that precede the first frame.
    void begin(FrameFiles& files) const;
    struct Captured {
        Instant instant;
        /// The same instant rendered with pinhole cameras; set only if some formats need pinholes, others do
        /// not, and some lens is not a pinhole.
        std::optional<Instant> rectified;
    };
    /// Returns a frame's scene at a time in seconds, with everything that is randomised.
    SampledScene sceneOf(uint64_t frame, double time, Diagnostics& problems) const;
    Captured capture(const SampledScene& sampled, const Schedule::Due& due) const;
    /// The first instant of the next frame, which is rendered while the current frame is being written.
    struct PrefetchedFrame {
        /// The frame that will be requested next. The caller sets it before each frame.
        std::optional<uint64_t> next;
        std::optional<uint64_t> rendered; ///< The frame to which `captured` and `problems` belong.
        Captured captured;
        Diagnostics problems;
    };
    /// Renders a frame and writes it, together with anything already in `files`. `watch` is called with each
    /// of the frame's instants.
    void writeFrame(uint64_t frame, FrameFiles& files, const fs::path& folder, Diagnostics& problems,
                    const std::function<void(const Instant&)>& watch = nullptr,
                    PrefetchedFrame* ahead = nullptr) const;

private:
    void surveyScene();

    /// Measures the sensors that are due or, with `trainingCamerasOnly`, only those that give training
    /// images.
    std::vector<SensorSample> sampleSensors(Frame& frame, const Schedule::Due& due,
                                            bool trainingCamerasOnly) const;
    void renderAhead(PrefetchedFrame& ahead) const;

    Document document_;
    DatasetConfig config_;
    std::optional<PhotoOptions> photo_;
    std::vector<Diagnostic> missing_;
    std::vector<const DatasetFormat*> formats_;
    DatasetFormat::Needs needs_;
    DatasetSetup setup_;
    TfTree tree_;
    Schedule schedule_;
    std::optional<Randomiser> randomiser_;
    Splits splits_;
    /// The marker detector; null if no format stores markers.
    std::shared_ptr<const Detectors> markerFinder_;
    std::vector<std::unique_ptr<DatasetWriter>> writers_;
};

/// Returns the sensors that are recorded in these formats if the user names none.
std::vector<const Sensor*> defaultSensors(const World& world, const std::vector<std::string>& formats);

/// Returns the rate, in hertz, at which one of the world's measurable sensors would be recorded. Throws
/// Failure.
double recordedRateOf(const World& world, const DatasetConfig& config, const Sensor& sensor);
/// Returns the configuration with its length set to the motion's duration (one lap), if it has no length and
/// something moves in a world with a road.
DatasetConfig withLap(DatasetConfig config, const World& world);

} // namespace rigsight
