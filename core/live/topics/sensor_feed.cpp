#include "core/live/topics/sensor_feed.h"

#include "core/base/text.h"
#include "core/datasets/frame.h"
#include "core/datasets/recording/annotated_images.h"
#include "core/io/stated_topics.h"
#include "core/live/preview/preview.h"
#include "core/live/topics/detection_messages.h"
#include "core/model/recording/dataset_config.h"
#include "core/ros/ros_files.h"

#include <condition_variable>

namespace rigsight {

SensorFeed::SensorFeed(std::string sensorId, LiveState& liveState, TopicRegistry& registry)
    : sensorId_(std::move(sensorId)),
      liveState_(liveState),
      registry_(registry),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

SensorFeed::~SensorFeed() {
    job_.cancelled = true;
}

void SensorFeed::run(const std::stop_token& stop) try {
    constexpr double pollPeriod = 0.02; // seconds between polls for edits, triggers and subscribers
    const JobScope cancellable(job_);
    std::mutex unshared;
    std::unique_lock lock(unshared);
    std::condition_variable_any sleeper;
    for (double fired = liveState_.now(), opened = fired; !stop.stop_requested();) {
        const double now = liveState_.now();
        double wake = now + pollPeriod;
        try {
            // A plugin that has produced no reading yet is retried each second.
            if (const LiveMoment moment = liveState_.at(now);
                moment.plan != plan_ || (outlets_.empty() && now > opened + 1)) {
                opened = now;
                openOutlets(moment);
            }
            const bool wanted = std::ranges::any_of(
                outlets_, [](const auto& entry) { return entry.second.channel->isWanted(); });
            if (triggerTopic_) {
                if (const LiveMoment moment = liveState_.at(now); isTriggered(moment) && wanted) {
                    publishSample(moment, now);
                    wake = now;
                }
            } else if (wanted) {
                // The sensor is sampled at whole multiples of its period. Samples that were missed during a
                // slow one are skipped.
                const double period = std::floor(now * recorded_->rate);
                wake = std::min(wake, (period + 1) / recorded_->rate);
                if (const double due = period / recorded_->rate; due > fired) {
                    fired = due;
                    publishSample(liveState_.at(due), due);
                }
            } else {
                fired = now;
            }
        } catch (const std::exception& error) {
            liveState_.warn(diagnosticOf(error), "nothing is published for " + inQuotes(sensorId_));
        }
        followed_ = plan_.get();
        sleeper.wait_until(lock, stop, liveState_.when(wake), [] { return false; });
    }
} catch (const Cancelled&) {
    return;
}

// A sensor's topics are known only from its readings, so it is measured once for each `Effort`, at low
// resolution.
void SensorFeed::openOutlets(const LiveMoment& moment) {
    // keeps the old channels alive until the new ones are open
    const auto held = std::pair(std::exchange(outlets_, {}), std::move(triggerTopic_));
    plan_ = moment.plan;
    const auto found = std::ranges::find(plan_->setup.sensors, sensorId_,
                                         [](const RecordedSensor& each) { return each.sensor->id; });
    recorded_ = found == plan_->setup.sensors.end() ? nullptr : &*found;
    if (!recorded_)
        return;
    const Sensor& sensor = *recorded_->sensor;
    transforms_ = registry_.open("/tf", "tf2_msgs/TFMessage");
    LiveMoment coarse = moment;
    if (auto settings = coarseSettings(sensor, sensor.settings))
        coarse.overrides.sensorSettings[sensor.id] = std::move(*settings);
    for (const Effort effort :
         {Effort{}, {.clouds = true}, {.annotations = true}, {.annotations = true, .detectors = true}}) {
        measure(coarse, 0, effort, [&](const RosMessage& message) {
            if (message.topic != "/tf" && !outlets_.contains(message.topic))
                outlets_[message.topic] = {registry_.open(message.topic, message.type), effort};
        });
        if (!recorded_->isCamera)
            break;
    }
    if (!sensor.isTriggered())
        return;
    const std::vector<Topic> stated = statedTopicsOf(*plan_->world, sensor);
    const auto named = std::ranges::find_if(stated, &Topic::incoming);
    triggerTopic_ =
        named == stated.end()
            ? registry_.open(recorded_->space + "/trigger", "std_msgs/Bool", DdsEndpoint::Role::Reader)
            : registry_.open(rosTopicOf(named->name), named->type, DdsEndpoint::Role::Reader);
}

bool SensorFeed::isTriggered(const LiveMoment& moment) {
    const World& world = *plan_->world;
    const double time = moment.overrides.time;
    const double last = std::exchange(lastTime_, time).value_or(time);
    if (const auto planned =
            world.motion.triggers.find(static_cast<int>(recorded_->sensor - world.sensors.data()));
        planned != world.motion.triggers.end())
        triggers_ +=
            std::ranges::any_of(planned->second, [&](double each) { return each > last && each <= time; })
                ? 1
                : 0;
    triggers_ += static_cast<int>(triggerTopic_->take().size());
    // Each trigger gets its own image, but the queue is bounded in case triggers flood in.
    constexpr int longestQueue = 30;
    const int waiting = std::min(triggers_.exchange(0), longestQueue);
    triggers_ += std::max(waiting - 1, 0);
    return waiting > 0;
}

void SensorFeed::publishSample(const LiveMoment& moment, double seconds) {
    Effort effort;
    for (const auto& [topic, outlet] : outlets_)
        if (outlet.channel->isWanted())
            for (const auto part : {&Effort::clouds, &Effort::annotations, &Effort::detectors})
                effort.*part |= outlet.effort.*part;
    measure(moment, seconds, effort, [&](const RosMessage& message) {
        if (message.topic == "/tf")
            return transforms_->send(message.fields);
        Outlet& outlet = outlets_[message.topic];
        if (!outlet.channel) // a plugin may produce some readings only occasionally
            outlet = {registry_.open(message.topic, message.type), effort};
        if (outlet.channel->isWanted())
            outlet.channel->send(message.fields);
    });
    ++number_;
}

void SensorFeed::measure(const LiveMoment& moment, double seconds, Effort effort,
                         const std::function<void(const RosMessage&)>& take) const {
    const Sensor& sensor = *recorded_->sensor;
    const World& world = *plan_->world;
    Overrides overrides = moment.overrides;
    overrides.triggers = {overrides.time};
    // A sensor that is not a camera always needs clouds, which hold a scan's intensities. A sensor with
    // several cameras always needs annotations, which tell its cameras apart.
    Frame frame(plan_->world, *plan_->assets, std::move(overrides),
                {.seed = world.datasetConfig ? world.datasetConfig->whole("record/seed") : 0,
                 .number = number_,
                 .measure = {.clouds = effort.clouds || !recorded_->isCamera,
                             .annotations = effort.annotations || sensor.repeats > 1}});
    SensorSample sample{recorded_, number_, Pose::Identity(), frame.measure(sensor)};
    sample.annotatedImages = annotatedImagesOf(*frame.scene(), "", sample.measurement, {.solids = true});
    const Stamp stamp = std::llround(seconds * stampsPerSecond);
    // With Gazebo Sim, a depth camera's correctly oriented cloud has a second topic name, which the exported
    // RViz configuration displays.
    const std::vector<Topic> topics =
        effort.clouds ? withOpticalFrameCloud(statedTopicsOf(world, sensor)) : std::vector<Topic>();
    const auto upright =
        std::ranges::find_if(topics, [](const Topic& topic) { return !topic.depth.empty(); });
    forEachMessageOf(plan_->setup, stamp, sample, [&](const RosMessage& message) {
        take(message);
        if (message.type == "sensor_msgs/PointCloud2" && upright != topics.end() &&
            upright->name != message.topic && !upright->name.starts_with("/world/"))
            take({upright->name, message.type, message.fields});
    });
    if (effort.detectors)
        forEachDetectionMessage(*plan_, *frame.scene(), stamp, sample, take);
}

} // namespace rigsight
