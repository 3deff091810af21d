#include "core/live/topics/bag_publisher.h"

#include "core/live/topics/topic_registry.h"
#include "core/model/ros_names.h"
#include "core/ros/bags/bag.h"
#include "core/ros/bags/transform_log.h"
#include "core/ros/messages/message_parts.h"

#include <fmt/core.h>

#include <thread>

namespace rigsight {
namespace {

/// Removes the leading slash from every frame_id. ROS 1 allowed one, but tf2 rejects it.
void dropLeadingSlashes(Json& message) {
    for (const auto& [key, value] : message.items())
        if (value.is_string() && key.ends_with("frame_id"))
            value = plainFrameName(value);
        else if (value.is_object() || (value.is_array() && !value.empty() && value[0].is_object()))
            dropLeadingSlashes(value);
}

/// Returns the bag files at `path`, which may also be a Rigsight dataset with its bags in a subfolder.
std::vector<fs::path> bagFilesIn(const fs::path& path) {
    for (const fs::path& place :
         {path.filename() == "metadata.yaml" ? fs::absolute(path).parent_path() : path, path / "mcap",
          path / "rosbag"})
        if (std::vector<fs::path> files = bagFilesAt(place); !files.empty())
            return files;
    return {};
}

} // namespace

class BagPublisher::Player {
public:
    Player(const fs::path& path, const NetworkOptions& network, const ReplayOptions& options)
        : bag_(bagFilesIn(path), problems_), registry_(network, "rigsight_player"), options_(options) {
        const Ros ros = subscribersRelease(options.target, Ros::Jazzy);
        registry_.setRelease(ros);
        for (const BagIndex::Channel& channel : bag_.channels())
            if (!channel.entries.empty())
                addTrack(channel, ros);
        if (tracks_.empty())
            throw Failure({path.string()}, "format-unknown",
                          "there are no ROS messages here in an MCAP, a SQLite bag or a ROS 1 bag; an MCAP "
                          "of JSON or Protobuf is not read");
        if (std::ranges::none_of(tracks_,
                                 [](const Track& track) { return track.channel->topic() == "/clock"; }))
            clock_ = registry_.open("/clock", "rosgraph_msgs/Clock");
        thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    }

private:
    friend class BagPublisher;

    using Clock = std::chrono::steady_clock;

    struct Track {
        const BagIndex::Channel* source;
        std::shared_ptr<TopicChannel> channel;
        /// The ROS 2 type to encode with; empty unless the bag is from ROS 1.
        std::optional<MessageType> converted;
        size_t next = 0;
        bool hasFailed = false;

        int64_t nextTime() const {
            return next < source->entries.size() ? source->entries[next].time : INT64_MAX;
        }
    };

    void addTrack(const BagIndex::Channel& source, Ros ros) try {
        DdsTopic topic{rosTopicOf(source.topic),
                       source.type == "tf/tfMessage" ? "tf2_msgs/TFMessage" : source.type};
        for (const Track& other : tracks_)
            if (other.channel->topic() == topic.name && other.channel->type() != topic.type)
                throw Failure({}, "topic-collision",
                              "the topic already has the type " + other.channel->type());
        Track track{&source};
        const MessageType* stored = bag_.typeOf(source);
        if (source.ros == Ros::Noetic && MessageType::isKnown(topic.type))
            topic.typeHash = track.converted.emplace(MessageType::known(topic.type, ros)).typeHash();
        else if (source.ros == Ros::Noetic && (!stored || topic.type.starts_with("rosgraph_msgs/")))
            return; // ROS 1's log and statistics types have no ROS 2 equivalent
        else if (source.ros == Ros::Noetic)
            track.converted = stored->inRos2();
        else if (stored)
            topic.typeHash = stored->typeHash();
        const bool latched = topic.name == fixedTransformsTopic ||
                             topic.name.ends_with("/robot_description") ||
                             (topic.type == "nav_msgs/OccupancyGrid" && topic.name.ends_with("/map"));
        track.channel =
            registry_.open(topic, latched ? DdsEndpoint::Role::LatchedWriter : DdsEndpoint::Role::Writer);
        tracks_.push_back(std::move(track));
    } catch (const Failure& failure) {
        warn(source, failure.diagnostic());
    }

    void warn(const BagIndex::Channel& source, const Diagnostic& cause) {
        const std::scoped_lock lock(mutex_);
        problems_.warning(cause.where, cause.code,
                          fmt::format("a message on {} is not published: {}", source.topic, cause.message));
    }

    void send(Track& track) try {
        const size_t entry = track.next++;
        // Static transforms are accumulated: several nodes each publish theirs once, but a late subscriber
        // receives only the last message of this single writer.
        const bool accumulates = track.channel->topic() == fixedTransformsTopic;
        if (!track.converted && !accumulates)
            return track.channel->sendCdr(bag_.payloadOf(*track.source, entry));
        Json message = bag_.read(*track.source, entry);
        dropLeadingSlashes(message);
        if (!accumulates)
            return track.channel->sendCdr(track.converted->encode(message));
        for (const Json& transform : message.at("transforms"))
            fixedTransforms_[transform.at("child_frame_id")] = transform;
        message["transforms"].clear();
        for (const auto& known : fixedTransforms_)
            message["transforms"].push_back(known.second);
        track.channel->send(message);
    } catch (const std::exception& error) {
        if (!std::exchange(track.hasFailed, true))
            warn(*track.source, diagnosticOf(error));
    }

    void playOnce(const std::stop_token& stop) {
        constexpr int64_t clockPeriod = stampsPerSecond / 100;
        for (Track& track : tracks_)
            track.next = 0;
        const auto earliest = [&] { return std::ranges::min_element(tracks_, {}, &Track::nextTime); };
        const int64_t first = earliest()->nextTime();
        const Clock::time_point start = Clock::now();
        // A message is never sent before `/clock` has reached its time, and `/clock` never runs ahead of a
        // message that is late.
        for (int64_t shown = first - 1; !stop.stop_requested() && earliest()->nextTime() != INT64_MAX;) {
            const double elapsed =
                std::chrono::duration<double, std::nano>(Clock::now() - start).count() * options_.rate;
            const auto track = earliest();
            const double untilDue = static_cast<double>(track->nextTime() - first) - elapsed;
            const int64_t now = untilDue <= 0 ? track->nextTime() : first + std::llround(elapsed);
            if (clock_ && now > shown)
                clock_->send({{"clock", headerOf(shown = now, "")["stamp"]}});
            announceNowAndThen();
            if (untilDue <= 0)
                send(*track);
            else
                std::this_thread::sleep_for(std::chrono::duration<double, std::nano>(
                    std::min<double>(untilDue / options_.rate, clockPeriod)));
        }
    }

    void announceNowAndThen() {
        if (Clock::now() - announced_ < std::chrono::milliseconds(100))
            return;
        announced_ = Clock::now();
        registry_.announce();
    }

    void pause(const std::stop_token& stop, int milliseconds) {
        for (int waited = 0; waited < milliseconds && !stop.stop_requested(); waited += 10) {
            announceNowAndThen();
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    }

    void run(const std::stop_token& stop) {
        try {
            pause(stop, 1000);
            for (bool again = true; again; again = options_.loops && !stop.stop_requested()) {
                playOnce(stop);
                pause(stop, 50); // also stops a looping one-message bag from flooding the topic
            }
            for (const Track& track : tracks_)
                if (!stop.stop_requested())
                    track.channel->endpoint().flush();
        } catch (const std::exception& error) {
            const std::scoped_lock lock(mutex_);
            problems_.add(diagnosticOf(error));
        }
        finished_ = true;
    }

    std::mutex mutex_; ///< Guards `problems_`.
    Diagnostics problems_;
    Bag bag_;
    TopicRegistry registry_;
    ReplayOptions options_;
    std::vector<Track> tracks_;
    std::shared_ptr<TopicChannel> clock_;         ///< The `/clock` channel; null if the bag has its own.
    std::map<std::string, Json> fixedTransforms_; ///< The static transforms so far, by child frame.
    Clock::time_point announced_;
    std::atomic<bool> finished_ = false;
    /// Declared last, so that the thread stops before the other members are destroyed.
    std::jthread thread_;
};

BagPublisher::BagPublisher(const fs::path& bag, const NetworkOptions& network, const ReplayOptions& options)
    : player_(std::make_unique<Player>(bag, network, options)) {}

BagPublisher::~BagPublisher() = default;

bool BagPublisher::isFinished() const {
    return player_->finished_;
}

std::vector<TopicTraffic> BagPublisher::traffic() const {
    return player_->registry_.traffic();
}

Diagnostics BagPublisher::takeProblems() {
    const std::scoped_lock lock(player_->mutex_);
    return std::exchange(player_->problems_, {});
}

} // namespace rigsight
