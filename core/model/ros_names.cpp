#include "core/model/ros_names.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace rigsight {

Ros ros2ReleaseOf(const Target& target) {
    return target.generation == Generation::Ros2 || target.release == Release::Fortress ? Ros::Humble
                                                                                        : Ros::Jazzy;
}

std::optional<Ros> ros2ReleaseNamed(std::string_view distribution) {
    if (distribution.empty() ||
        std::ranges::count(splitWords("kinetic melodic noetic one debian Debian"), distribution) > 0)
        return std::nullopt;
    return std::ranges::count(splitWords("dashing eloquent foxy galactic humble"), distribution) > 0
               ? Ros::Humble
               : Ros::Jazzy;
}

std::string velocityCommandTypeOf(const Target& target) {
    return target.release >= Release::Ionic ? "geometry_msgs/TwistStamped" : "geometry_msgs/Twist";
}

std::string rosNameOf(std::string_view name) {
    std::string plain;
    for (const char c : name)
        if (const bool allowed = isAsciiLetter(c) || isAsciiDigit(c); allowed || !plain.ends_with('_'))
            plain += allowed ? c : '_';
    return !plain.empty() && isAsciiLetter(plain[0]) ? plain : "s" + plain;
}

std::string rosTopicOf(std::string_view name) {
    constexpr size_t longest = 247; // DDS allows 255 characters, of which ROS keeps 8 for its prefixes
    const auto isAllowed = [](char c) { return isAsciiLetter(c) || isAsciiDigit(c) || c == '_'; };
    std::string topic;
    for (const std::string_view segment : split(name, '/'))
        if (!segment.empty())
            topic.append("/").append(std::ranges::all_of(segment, isAllowed) && !isAsciiDigit(segment[0])
                                         ? std::string(segment)
                                         : rosNameOf(segment));
    // A name that is too long keeps its end, which is what tells one sensor's topics apart.
    return topic.size() <= longest ? topic : "/s" + topic.substr(topic.size() - longest + 2);
}

std::string defaultTopicLeafOf(const std::string& role) {
    static const std::map<std::string, std::string> leaves{
        {"info", "camera_info"}, {"boxes", "detections"}, {"solid_boxes", "detections_3d"}};
    return leaves.contains(role) ? leaves.at(role) : role;
}

std::string identifierFor(std::string_view name) {
    std::string safe(name);
    std::ranges::replace_if(safe, [](char c) { return !isAsciiLetter(c) && !isAsciiDigit(c); }, '_');
    return safe.empty() || isAsciiDigit(safe.front()) ? "sensor_" + safe : safe;
}

} // namespace rigsight
