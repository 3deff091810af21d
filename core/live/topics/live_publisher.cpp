#include "core/live/topics/live_publisher.h"

#include "core/io/stated_topics.h"
#include "core/live/topics/sensor_feed.h"
#include "core/live/topics/world_feed.h"
#include "core/model/world.h"

namespace rigsight {

struct LivePublisher::State {
    State(const NetworkOptions& network, std::vector<std::string> ids, const Target* chosen)
        : sensorIds(std::move(ids)), target(chosen), registry(network, "rigsight") {}

    void run(const std::stop_token& stop);
    void adopt(std::shared_ptr<const World> world, std::shared_ptr<const Assets> assets);

    std::vector<std::string> sensorIds;
    const Target* target; ///< Null to use the target of the model files.
    TopicRegistry registry;
    LiveState liveState;

    std::mutex mutex; ///< Guards `nextWorld` and `nextAssets`.
    std::shared_ptr<const World> nextWorld;
    std::shared_ptr<const Assets> nextAssets;
    std::atomic<bool> triggered = false, settled = false;

    // Only the publishing thread uses these members.
    std::shared_ptr<const LivePlan> plan;
    std::unique_ptr<WorldFeed> worldFeed;
    std::map<std::string, std::unique_ptr<SensorFeed>> feeds;
    /// Declared last, so that the thread stops before the other members are destroyed.
    std::jthread thread{[this](const std::stop_token& stop) { run(stop); }};
};

void LivePublisher::State::adopt(std::shared_ptr<const World> world, std::shared_ptr<const Assets> assets) {
    Diagnostics problems;
    const Target& own = target ? *target : targetOf(*world);
    auto next =
        std::make_shared<const LivePlan>(std::move(world), std::move(assets), sensorIds, own, problems);
    registry.setRelease(subscribersRelease(target, ros2ReleaseOf(own)));
    liveState.report(problems);
    worldFeed = std::make_unique<WorldFeed>(*next, registry);
    liveState.change([&](LiveMoment& moment) {
        forgetOutdated(*(plan ? plan : next)->world, *next->world, moment.overrides);
        moment.plan = next;
    });
    plan = std::move(next);
    auto old = std::exchange(feeds, {});
    for (const RecordedSensor& recorded : plan->setup.sensors) {
        const std::string& id = recorded.sensor->id;
        feeds[id] =
            old.contains(id) ? std::move(old[id]) : std::make_unique<SensorFeed>(id, liveState, registry);
    }
}

// The clock ticks at 100 Hz. Transforms, odometry and joint states are sent at every second tick.
void LivePublisher::State::run(const std::stop_token& stop) {
    constexpr int ticksPerSecond = 100;
    for (int64_t tick = 0, moved = -2, announced = 0; !stop.stop_requested();
         tick = std::max(tick + 1, static_cast<int64_t>(liveState.now() * ticksPerSecond))) {
        const double seconds = static_cast<double>(tick) / ticksPerSecond;
        std::this_thread::sleep_until(liveState.when(seconds));
        try {
            std::unique_lock lock(mutex);
            settled = !nextWorld && plan && std::ranges::all_of(feeds, [&](const auto& entry) {
                return entry.second->follows(plan.get());
            });
            auto world = std::move(nextWorld);
            auto assets = std::move(nextAssets);
            lock.unlock();
            if (world)
                adopt(std::move(world), std::move(assets));
            if (!plan)
                continue;
            if (triggered.exchange(false))
                for (const auto& entry : feeds)
                    entry.second->trigger();
            const Stamp stamp = tick * (stampsPerSecond / ticksPerSecond);
            worldFeed->sendClock(stamp);
            if (tick - moved >= 2) {
                worldFeed->sendMotion(liveState.at(seconds), stamp);
                moved = tick;
            }
            if (tick - announced >= 5) {
                worldFeed->followCommandTypes();
                registry.announce();
                announced = tick;
            }
            worldFeed->takeCommands(liveState);
        } catch (const std::exception& error) {
            liveState.warn(diagnosticOf(error), "not everything is published");
        }
    }
}

LivePublisher::LivePublisher(const NetworkOptions& network, std::vector<std::string> sensorIds,
                             const Target* target)
    : state_(std::make_unique<State>(network, std::move(sensorIds), target)) {}

LivePublisher::~LivePublisher() = default;

void LivePublisher::show(std::shared_ptr<const World> world, std::shared_ptr<const Assets> assets) {
    const std::scoped_lock lock(state_->mutex);
    state_->nextWorld = std::move(world);
    state_->nextAssets = std::move(assets);
    state_->settled = false;
}

void LivePublisher::setTime(double seconds, bool playing) {
    state_->liveState.setTime(seconds, playing);
}

void LivePublisher::setJoint(const std::string& id, std::optional<double> position) {
    state_->liveState.change([&](LiveMoment& moment) {
        if (position)
            moment.overrides.jointPositions[id] = *position;
        else
            moment.overrides.jointPositions.erase(id);
    });
}

void LivePublisher::trigger() {
    state_->triggered = true;
}

bool LivePublisher::isSettled() const {
    return state_->settled;
}

std::vector<TopicTraffic> LivePublisher::traffic() const {
    return state_->registry.traffic();
}

Diagnostics LivePublisher::takeProblems() {
    return state_->liveState.takeProblems();
}

LivePublisher::CommandedState LivePublisher::commandedState() const {
    const Overrides now = state_->liveState.at(state_->liveState.now()).overrides;
    CommandedState state{.jointPositions = now.jointPositions};
    for (const auto& [id, commandedTwist] : now.twists)
        state.worldFromModel[id] = commandedTwist.at(now.time);
    return state;
}

} // namespace rigsight
