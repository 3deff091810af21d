#include "core/io/devices/device_links.h"

#include "core/base/text.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/model/world.h"
#include "core/text/xml/element.h"

#include <algorithm>

namespace rigsight {
namespace {

bool hasBody(const Link& link) {
    return !link.visuals.empty() || !link.collisions.empty();
}

/// Whether the sensor's link exists for the sensor: it is named after the sensor or some kind of sensor, it
/// is the only link of an include, or one macro generates both. Any other link, such as a flange or a top
/// plate, is part of the robot.
bool belongsToSensor(const World& world, const Sensor& sensor) {
    const Link& link = world.links[sensor.link];
    const bool isNamedAfterIt =
        sensor.name.size() > 2 && toLower(link.name).find(toLower(sensor.name)) != std::string::npos;
    const auto root = std::ranges::find(world.links, link.model, &Link::model);
    const MacroCall* call = link.element ? link.element->call.get() : nullptr;
    const bool isIncludedAlone = link.tree != none && world.trees[link.tree].include &&
                                 std::ranges::count(world.links, link.tree, &Link::tree) == 1;
    return isIncludedAlone || isNamedAfterIt || isNamedLikeSensor(link.name) ||
           (call && isMadeBy(*sensor.written, *call) && !(root->element && isMadeBy(*root->element, *call)));
}

class DeviceFinder {
public:
    explicit DeviceFinder(const World& world) : world_(world), carriers_(parentJointsOf(world)) {}

    int topOf(int link) const {
        if (!couldBeDevice(link))
            return none;
        // Climb through the imagers' frames to the body, and then through any empty link that only carries
        // the body.
        bool bodySeen = hasBody(world_.links[link]);
        for (int parent = parentOf(link); couldBeDevice(parent) && areKin(link, parent);
             parent = parentOf(link)) {
            if (bodySeen && (hasBody(world_.links[parent]) ||
                             std::ranges::count(world_.joints, parent, &Joint::parent) > 1))
                break;
            link = parent;
            bodySeen |= hasBody(world_.links[link]);
        }
        return link;
    }

private:
    int parentOf(int link) const {
        return carriers_[link] == none ? none : world_.joints[carriers_[link]].parent;
    }

    /// Returns the link's ancestors, nearest first. The length is capped in case the joints form a loop.
    std::vector<int> linksAbove(int link) const {
        std::vector<int> above;
        for (int at = parentOf(link); at != none && above.size() < world_.links.size(); at = parentOf(at))
            above.push_back(at);
        return above;
    }

    /// Whether the link has a fixed parent joint, has only fixed joints below it, and is not the robot's base
    /// on an empty footprint link.
    bool couldBeDevice(int link) const {
        const std::vector<int> above = linksAbove(link);
        const std::vector<int> below = linksBelow(world_, link);
        const auto isBody = [&](int other) { return hasBody(world_.links[other]); };
        const auto isFixed = [&](int other) {
            return world_.joints[carriers_[other]].type == Joint::Type::Fixed;
        };
        if (above.empty() || above.size() == world_.links.size() || !std::ranges::all_of(below, isFixed))
            return false;
        const std::string& name = world_.links[link].name;
        if (std::ranges::any_of(splitWords("flange eef tool0 tcp ee_link end_effector"),
                                [&](std::string_view word) { return name.ends_with(word); }))
            return false;
        return std::ranges::any_of(above, isBody) ||
               (name.find("base_link") == std::string::npos && name.find("chassis") == std::string::npos &&
                world_.links[above.front()].name.find("footprint") == std::string::npos);
    }

    /// Whether two links belong together: one macro generates both but not the whole robot, or their names
    /// are alike, as `camera_link` and `camera_rgb_frame` are.
    bool areKin(int link, int parent) const {
        const Link& root = world_.links[linksAbove(link).back()];
        const Element* own = world_.links[link].element.get();
        const Element* other = world_.links[parent].element.get();
        if (own && other && other->call && isMadeBy(*own, *other->call) &&
            !(root.element && isMadeBy(*root.element, *other->call)))
            return true;
        const auto firstWord = [&](const Link& named) {
            // The part of the name that is shared with the root link is the robot's prefix.
            const auto shared =
                static_cast<size_t>(std::ranges::mismatch(named.name, root.name).in1 - named.name.begin());
            const std::string rest = named.name.substr(named.name.substr(0, shared).find_last_of("_/") + 1);
            return toLower(rest.substr(0, rest.find_first_of("_/-")));
        };
        return firstWord(world_.links[link]) == firstWord(world_.links[parent]);
    }

    const World& world_;
    std::vector<int> carriers_;
};

} // namespace

bool isNamedLikeSensor(std::string_view name) {
    const std::string lower = toLower(name);
    return std::ranges::any_of(
        splitWords("cam eye lens lidar laser scan imu gps gnss navsat sensor sonar depth rgb color optical "
                   "stereo thermal kinect realsense d43 d45 d41 d40 zed oak velodyne vlp ouster "
                   "hokuyo sick livox dvl range orbbec astra hesai"),
        [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

int deviceLinkOf(const World& world, const Sensor& sensor) {
    return sensor.link == none || sensor.joint != none || !belongsToSensor(world, sensor)
               ? none
               : DeviceFinder(world).topOf(sensor.link);
}

} // namespace rigsight
