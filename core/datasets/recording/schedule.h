#pragma once

// Decides when each sensor is sampled during a recording.

#include "core/datasets/dataset_frame.h"
#include "core/model/recording/dataset_config.h"

namespace rigsight {

/// The sampling times of all sensors. A frame is an interval of time, and contains every instant in it.
class Schedule {
public:
    /// Throws Failure if the recording would exceed a limit on frames, duration or readings per frame.
    Schedule(const World& world, const std::vector<RecordedSensor>& sensors, const DatasetConfig& config,
             Diagnostics& problems);

    struct Due {
        double time = 0; ///< In seconds.
        /// The index of each sensor that is due, and its reading's sequence number.
        std::vector<std::pair<size_t, uint64_t>> readings;
    };

    uint64_t frames() const { return frames_; }
    std::map<Stamp, Due> instantsOf(uint64_t frame) const;
    /// Returns the frame that holds a sensor's reading of that sequence number; nullopt if the recording ends
    /// before it.
    std::optional<uint64_t> frameOf(size_t sensor, uint64_t number) const;
    /// Returns the instant of such a reading, which must be in the recording.
    Due dueWith(size_t sensor, uint64_t number) const;
    /// Returns the time at which the frame begins, in seconds.
    double timeOf(uint64_t frame) const { return static_cast<double>(frame) / frameRate_; }

private:
    struct Clock {
        double rate;
        /// Trigger times in seconds; if there are any, they replace the rate.
        std::vector<double> triggers;
        uint64_t limit = UINT64_MAX;

        uint64_t count() const { return triggers.empty() ? limit : std::min(limit, triggers.size()); }
        double timeOf(uint64_t number) const {
            return triggers.empty() ? static_cast<double>(number) / rate : triggers[number];
        }
    };

    void spanFrames(const std::vector<RecordedSensor>& sensors, Diagnostics& problems);

    std::vector<Clock> clocks_;
    double frameRate_ = 0;
    uint64_t frames_ = 0;
    Stamp end_ = INT64_MAX;
    bool independent_; ///< True if each frame is a separately randomised scene.
};

/// Sets each sensor's `rate`: its own update rate or, if it has none, the fastest camera's, or else 30 Hz.
void useOwnRates(std::vector<RecordedSensor>& sensors);
/// Like `useOwnRates`, but the configuration may then lower or replace a rate. Throws Failure if it names an
/// unknown sensor.
void chooseRates(std::vector<RecordedSensor>& sensors, const World& world, const DatasetConfig& config);
/// Returns the rate, in hertz, that `chooseRates` gives to sensors without one.
double defaultRateOf(const std::vector<RecordedSensor>& sensors);

} // namespace rigsight
