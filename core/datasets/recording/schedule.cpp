#include "core/datasets/recording/schedule.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/model/world.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr double longestRecording = 1e9; ///< In seconds; ROS stores seconds in 32 bits.
constexpr double mostReadingsInFrame = 100'000;

Stamp stampAt(double seconds) {
    return std::llround(std::min(seconds, 2 * longestRecording) * stampsPerSecond);
}

/// Returns the frame rate: that of the fastest camera or, if there is no camera, of the slowest sensor.
double leadingRateOf(const std::vector<RecordedSensor>& sensors) {
    return std::ranges::any_of(sensors, &RecordedSensor::isCamera)
               ? defaultRateOf(sensors)
               : std::ranges::min_element(sensors, {}, &RecordedSensor::rate)->rate;
}

} // namespace

double defaultRateOf(const std::vector<RecordedSensor>& sensors) {
    double fastest = 0;
    for (const RecordedSensor& recorded : sensors)
        fastest = std::max(fastest, recorded.isCamera ? recorded.rate : 0);
    return fastest > 0 ? fastest : 30;
}

void useOwnRates(std::vector<RecordedSensor>& sensors) {
    for (RecordedSensor& recorded : sensors) {
        const Sensor& sensor = *recorded.sensor;
        recorded.rate =
            publishedRateOf(sensor, Config(kindOf(sensor), sensor.settings).number("update_rate"));
    }
    const double usual = defaultRateOf(sensors);
    for (RecordedSensor& recorded : sensors)
        recorded.rate = recorded.rate > 0 ? recorded.rate : usual;
}

void chooseRates(std::vector<RecordedSensor>& sensors, const World& world, const DatasetConfig& config) {
    useOwnRates(sensors);
    for (RecordedSensor& recorded : sensors) {
        if (!recorded.isCamera && !recorded.isLidar)
            continue;
        if (config.has("record/every"))
            recorded.rate /= config.number("record/every");
        if (config.has("record/max_rate"))
            recorded.rate /= std::ceil(recorded.rate / config.number("record/max_rate") * (1 - 1e-3));
    }
    const ConfigValue& rates = config.value("record/rates");
    for (size_t i = 0; i < rates.words.size(); ++i) {
        const Sensor& named = world.sensorNamed(rates.words[i], rates.where.file);
        if (const auto recorded = std::ranges::find(sensors, &named, &RecordedSensor::sensor);
            recorded != sensors.end())
            recorded->rate = rates.numbers[i];
    }
}

Schedule::Schedule(const World& world, const std::vector<RecordedSensor>& sensors,
                   const DatasetConfig& config, Diagnostics& problems)
    : frameRate_(leadingRateOf(sensors)), independent_(config.randomises()) {
    for (const RecordedSensor& recorded : sensors) {
        Clock& clock = clocks_.emplace_back(Clock{independent_ ? frameRate_ : recorded.rate});
        const auto planned =
            world.motion.triggers.find(static_cast<int>(recorded.sensor - world.sensors.data()));
        if (!independent_ && recorded.sensor->isTriggered() && planned != world.motion.triggers.end())
            clock.triggers = planned->second;
    }
    if (config.has("record/seconds")) {
        end_ = stampAt(config.number("record/seconds"));
        const double frames = std::ceil(config.number("record/seconds") * frameRate_ - 1e-7);
        if (frames > maxRecordedFrames)
            throw Failure(config.whereIs("record/seconds"), "limit-exceeded",
                          fmt::format("the recording would have {:.0f} frames; the limit is {:.0f}", frames,
                                      maxRecordedFrames));
        frames_ = static_cast<uint64_t>(std::max(frames, 1.0));
    } else {
        frames_ = config.whole("record/frames");
        spanFrames(sensors, problems);
    }
    if (timeOf(frames_) > longestRecording)
        throw Failure({}, "limit-exceeded",
                      "at so low an update rate the recording would pass the limit of 1e9 simulated seconds");
    for (size_t i = 0; i < clocks_.size(); ++i)
        if (clocks_[i].rate / frameRate_ > mostReadingsInFrame)
            throw Failure(
                sensors[i].sensor->where, "limit-exceeded",
                fmt::format("the sensor {} would give more than the limit of {:.0f} readings in each frame",
                            inQuotes(sensors[i].name), mostReadingsInFrame));
}

// Each camera produces the requested number of frames, so the recording lasts until the slowest has finished.
void Schedule::spanFrames(const std::vector<RecordedSensor>& sensors, Diagnostics& problems) {
    std::set<double> rates;
    for (size_t i = 0; i < clocks_.size(); ++i) {
        if (!sensors[i].isCamera)
            continue;
        Clock& clock = clocks_[i];
        clock.limit = frames_;
        if (clock.triggers.empty())
            rates.insert(clock.rate);
        else
            frameRate_ =
                std::min(frameRate_,
                         static_cast<double>(frames_) /
                             (clock.triggers[std::min(frames_, clock.triggers.size()) - 1] + 1 / clock.rate));
    }
    frameRate_ = rates.empty() ? frameRate_ : std::min(frameRate_, *rates.begin());
    if (rates.size() > 1)
        problems.note(
            {}, "rates-differ",
            fmt::format("the cameras run at {} to {} Hz, so the faster ones have their frames sooner; give "
                        "seconds instead of frames to record them all for the same time",
                        formatNumber(*rates.begin()), formatNumber(*rates.rbegin())));
}

std::optional<uint64_t> Schedule::frameOf(size_t sensor, uint64_t number) const {
    const Clock& clock = clocks_[sensor];
    if (number >= clock.count() || stampAt(clock.timeOf(number)) >= std::min(end_, stampAt(timeOf(frames_))))
        return std::nullopt;
    const auto nearest = static_cast<uint64_t>(std::llround(clock.timeOf(number) * frameRate_));
    return stampAt(timeOf(nearest)) <= stampAt(clock.timeOf(number)) ? nearest : nearest - 1;
}

Schedule::Due Schedule::dueWith(size_t sensor, uint64_t number) const {
    return instantsOf(frameOf(sensor, number).value()).at(stampAt(clocks_[sensor].timeOf(number)));
}

std::map<Stamp, Schedule::Due> Schedule::instantsOf(uint64_t frame) const {
    const Stamp from = stampAt(timeOf(frame));
    const Stamp to = std::min(end_, stampAt(timeOf(frame + 1)));
    std::map<Stamp, Due> instants;
    for (size_t sensor = 0; sensor < clocks_.size(); ++sensor) {
        const Clock& clock = clocks_[sensor];
        const bool planned = !clock.triggers.empty();

        const double first =
            planned ? 0 : std::max(0.0, static_cast<double>(from) / stampsPerSecond * clock.rate - 1);
        for (auto number = static_cast<uint64_t>(first); number < clock.count(); ++number) {
            const double time = clock.timeOf(number);
            if (stampAt(time) >= to)
                break;
            if (stampAt(time) < from)
                continue;
            Due& due = instants[stampAt(time)];
            due.time = std::max(due.time, time);
            if (due.readings.empty() || due.readings.back().first != sensor)
                due.readings.emplace_back(sensor, number);
        }
    }
    return instants;
}

} // namespace rigsight
