#pragma once

#include "core/datasets/dataset_frame.h"
#include "core/model/dataset_config.h"

namespace rigsight {

/// When each sensor fires. A frame is one stretch of time, with all the instants in it.
class Schedule {
public:
    /// Throws Failure past a limit.
    Schedule(const World& world, const std::vector<RecordedSensor>& sensors,
             const DatasetConfig& datasetConfig, Diagnostics& problems);

    struct Due {
        double time = 0;                                   ///< In seconds.
        std::vector<std::pair<size_t, uint64_t>> readings; ///< A sensor's index, and the reading's number.
    };

    uint64_t frames() const { return frames_; }
    std::map<Stamp, Due> instantsOf(uint64_t frame) const;
    /// When the frame begins, in seconds.
    double timeOf(uint64_t frame) const { return static_cast<double>(frame) / frameRate_; }

private:
    struct Clock {
        double rate;
        std::vector<double> triggers; ///< In place of the rate, where there are any.
        uint64_t limit = UINT64_MAX;
    };

    void spanFrames(const std::vector<RecordedSensor>& sensors, Diagnostics& problems);

    std::vector<Clock> clocks_;
    double frameRate_ = 0;
    uint64_t frames_ = 0;
    Stamp end_ = INT64_MAX;
    bool independent_; ///< Each frame is a scene of its own.
};

/// Sets each one's rate: its own, or where it has none that of the fastest camera, or else 30 Hz.
void chooseRates(std::vector<RecordedSensor>& sensors);
/// The rate that it gives to those with none.
double defaultRateOf(const std::vector<RecordedSensor>& sensors);

} // namespace rigsight
