#include "core/live/topics/topic_registry.h"

#include "core/ros/messages/message_type.h"

namespace rigsight {

TopicChannel::TopicChannel(const DdsNode& node, const DdsTopic& topic, DdsEndpoint::Role role, Ros ros)
    : topic_(topic.name), type_(topic.type), ros_(ros), endpoint_(node, topic, role) {}

void TopicChannel::send(const Json& fields) {
    sendCdr(MessageType::known(type_, ros_).encode(fields));
}

void TopicChannel::sendCdr(std::string cdr) {
    count(cdr.size());
    endpoint_.write(std::move(cdr));
}

std::vector<std::string> TopicChannel::take() {
    std::vector<std::string> messages = endpoint_.take();
    for (const std::string& cdr : messages)
        count(cdr.size());
    return messages;
}

void TopicChannel::count(size_t bytes) {
    const std::scoped_lock lock(mutex_);
    recent_.emplace_back(std::chrono::steady_clock::now(), bytes);
    while (recent_.size() > 2 && recent_.back().first - recent_.front().first > std::chrono::seconds(3))
        recent_.pop_front();
}

TopicTraffic TopicChannel::traffic() const {
    TopicTraffic traffic{topic_, type_, endpoint_.reads(), endpoint_.peers(), 0, 0};
    const std::scoped_lock lock(mutex_);
    if (recent_.size() < 2 || traffic.peers == 0)
        return traffic;
    // Once the next message is overdue, the time spent waiting for it lowers the rate.
    const std::chrono::duration<double> span = std::max(recent_.back().first - recent_.front().first,
                                                        std::chrono::steady_clock::now() - recent_[1].first);
    traffic.rate = static_cast<double>(recent_.size() - 1) / span.count();
    traffic.bytesPerSecond = traffic.rate * static_cast<double>(recent_.back().second);
    return traffic;
}

std::shared_ptr<TopicChannel> TopicRegistry::open(const std::string& topic, const std::string& type,
                                                  DdsEndpoint::Role role) {
    return open({topic, type, MessageType::known(type, ros_).typeHash()}, role);
}

std::shared_ptr<TopicChannel> TopicRegistry::open(const DdsTopic& topic, DdsEndpoint::Role role) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(channels_, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<TopicChannel>& known = channels_[{topic.name, topic.type, topic.typeHash, role}];
    std::shared_ptr<TopicChannel> channel = known.lock();
    if (!channel)
        known = channel = std::make_shared<TopicChannel>(node_, topic, role, ros_);
    return channel;
}

void TopicRegistry::announce() {
    const std::scoped_lock lock(mutex_);
    std::vector<DdsGuid> readers;
    std::vector<DdsGuid> writers;
    for (const auto& entry : channels_)
        if (const std::shared_ptr<TopicChannel> channel = entry.second.lock())
            (channel->endpoint().reads() ? readers : writers).push_back(channel->endpoint().guid());
    announcer_.announce(readers, writers, ros_);
}

std::set<std::string> TopicRegistry::typesPublishedOn(const std::string& topic) {
    const std::scoped_lock lock(mutex_);
    return node_.typesPublishedOn(topic);
}

Ros subscribersRelease(const Target* target, Ros otherwise) {
    const char* distribution = std::getenv("ROS_DISTRO");
    return target ? ros2ReleaseOf(*target)
                  : ros2ReleaseNamed(distribution ? distribution : "").value_or(otherwise);
}

std::vector<TopicTraffic> TopicRegistry::traffic() const {
    const std::scoped_lock lock(mutex_);
    std::vector<TopicTraffic> all;
    for (const auto& entry : channels_)
        if (const std::shared_ptr<TopicChannel> channel = entry.second.lock())
            all.push_back(channel->traffic());
    return all;
}

} // namespace rigsight
