#include "core/edits/sensors/device_parts.h"

#include "core/base/text.h"
#include "core/edits/draft/macro_calls.h"
#include "core/edits/scene/mount.h"
#include "core/edits/sensors/device.h"
#include "core/io/device_writer.h"
#include "core/io/model_frames.h"
#include "core/model/ros_names.h"
#include "core/model/world.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

#include <utility>

namespace rigsight {
namespace {

/// Returns the links of the macro call that generates the sensor and its link, if they are one body and empty
/// frame links. Otherwise returns an empty list.
std::vector<int> linksOfOwnMacro(const World& world, const Sensor& sensor) {
    const MacroCall* call =
        world.links[sensor.link].element ? world.links[sensor.link].element->call.get() : nullptr;
    while (call && !isMadeBy(*sensor.written, *call))
        call = call->outer.get();
    const int top = call ? deviceLinkOf(world, sensor) : none;
    if (top == none)
        return {};
    std::vector<int> links = linksBelow(world, top);
    const auto isMade = [&](const Link& link) { return link.element && isMadeBy(*link.element, *call); };
    const bool exact = std::cmp_equal(std::ranges::count_if(world.links, isMade), links.size()) &&
                       std::ranges::all_of(links, [&](int link) { return isMade(world.links[link]); });
    return exact && std::ranges::count_if(links,
                                          [&](int link) { return !world.links[link].visuals.empty(); }) <= 1
               ? links
               : std::vector<int>();
}

/// Returns the keys that the sensor's preset lists as unverified and whose values have not been changed.
std::vector<std::string> stillUnverified(const Sensor& sensor) try {
    std::vector<std::string> keys;
    const Element* mark = sensor.element->child(deviceMark);
    for (const Preset::Imager& imager :
         mark ? findPreset(mark->attribute("preset")).imagers : std::vector<Preset::Imager>())
        for (const std::string& key : imager.unverified)
            if (sensor.name.ends_with(imager.name) && sensor.settings.contains(key) &&
                imager.settings.contains(key) &&
                formatSetting(sensor.settings.at(key)).substr(0, 6) ==
                    formatSetting(imager.settings.at(key)).substr(0, 6))
                keys.push_back(key);
    return keys;
} catch (const Failure&) {
    return {}; // the preset no longer exists
}

/// Returns the device's name, from the sensor's `deviceMark` or else from the names of its links. Returns an
/// empty string if the links are not named like a device's.
std::string deviceNameOf(const World& world, const Sensor& sensor) {
    if (const Element* mark = sensor.element->child(deviceMark))
        return mark->attribute("name");
    const int top = deviceLinkOf(world, sensor);
    for (const int link : top == none ? std::vector<int>() : linksBelow(world, top))
        if (const std::string& name = world.links[link].name;
            name.ends_with("_link") &&
            isPartOfDevice(world.links[sensor.link].name, name.substr(0, name.rfind('_'))) &&
            linksBelow(world, link).size() > 1)
            return name.substr(0, name.rfind('_'));
    return "";
}

void addImagers(Preset& preset, const World& world, const Sensor& sensor, const DeviceParts& parts) {
    const bool several = !kindOf(sensor).repeated.empty(); // a multicamera becomes plain cameras
    const SensorKind& kind = several ? *kindForType("camera", false) : kindOf(sensor);
    for (int repeat = 0; repeat < sensor.repeats; ++repeat) {
        const Config config(kindOf(sensor), sensor.settings, repeat);
        Preset::Imager imager{.kind = &kind,
                              .deviceFromImager = parts.worldFromDevice.inverse() *
                                                  worldFromEntity(world, {Entity::Kind::Sensor, sensor.id}) *
                                                  config.pose("camera/pose")};
        if (several)
            imager.name = identifierFor(config.text("camera/@name"));
        else if (parts.sensors.size() > 1)
            imager.name = identifierFor(
                sensor.name.substr(sensor.name.starts_with(parts.name + "_") ? parts.name.size() + 1 : 0));
        while (std::ranges::count(preset.imagers, imager.name, &Preset::Imager::name) > 0)
            imager.name += "2";
        for (const Param& param : kind.params)
            if (config.stated(param.key) && param.type != ParamType::Pose && !param.key.ends_with("topic"))
                imager.settings[param.key] = config.value(param.key);
        imager.unverified = stillUnverified(sensor);
        preset.imagers.push_back(std::move(imager));
    }
}

} // namespace

bool isPartOfDevice(std::string_view linkName, const std::string& deviceName) {
    return linkName == deviceName + "_link" ||
           (linkName.starts_with(deviceName + "_") && linkName.ends_with("_frame"));
}

std::vector<int> linksOfDevice(const World& world, int model, const std::string& name) {
    const auto body = std::ranges::find_if(
        world.links, [&](const Link& link) { return link.model == model && link.name == name + "_link"; });
    if (body == world.links.end())
        return {};
    std::vector<int> links = linksBelow(world, static_cast<int>(body - world.links.begin()));
    // A manufacturer's macro may attach the body to an extra frame at the mounting screw.
    if (const int joint = parentJointsOf(world)[links.front()];
        joint != none && world.joints[joint].parent != none)
        links.push_back(world.joints[joint].parent);
    std::erase_if(links, [&](int link) { return !isPartOfDevice(world.links[link].name, name); });
    return links;
}

DeviceParts partsOfDevice(const World& world, const Sensor& sensor) {
    if (sensor.link == none || sensor.joint != none || sensor.isPlugin())
        throw Failure(sensor.where, "edit-ineffective",
                      fmt::format("the sensor {} is not part of a device on a link", inQuotes(sensor.name)));
    DeviceParts parts{.name = deviceNameOf(world, sensor),
                      .sensors = {&sensor},
                      .mount = sensor.link,
                      .worldFromDevice = restingPoseOf(world, sensor.link) * linkFromSensorOf(sensor)};
    std::vector<int> links = linksOfDevice(world, world.links[sensor.link].model, parts.name);
    if (const std::vector<int> made = linksOfOwnMacro(world, sensor); links.size() < made.size()) {
        links = made;
        const std::string& top = world.links[made.front()].name;
        if (parts.name.empty())
            parts.name =
                top.ends_with("_link") || top.ends_with("_frame") ? top.substr(0, top.rfind('_')) : top;
    }
    const auto isInside = [&](int link) { return std::ranges::count(links, link) > 0; };
    if (!isInside(sensor.link)) {
        parts.name = sensor.name;
        return parts;
    }
    parts.sensors.clear();
    for (const Sensor& other : world.sensors)
        if (isInside(other.link) && other.joint == none && !other.isPlugin())
            parts.sensors.push_back(&other);
    // The body is kept as part of the robot if other links are attached to it, or if it has no fixed parent
    // joint.
    const auto enters = [&](const Joint& joint) {
        return isInside(joint.child) && joint.parent != none && !isInside(joint.parent);
    };
    const auto leaves = [&](const Joint& joint) { return isInside(joint.parent) && !isInside(joint.child); };
    if (const auto joint = std::ranges::find_if(world.joints, enters);
        joint != world.joints.end() && joint->type == Joint::Type::Fixed &&
        std::ranges::none_of(world.joints, leaves)) {
        parts.links = links;
        parts.mount = joint->parent;
    } else {
        parts.mount = links.front();
    }
    // The device's frame is that of its body, unless the body was rotated to suit a mesh.
    if (const Pose body = restingPoseOf(world, links.front());
        Quaternion(body.linear()).angularDistance(Quaternion(parts.worldFromDevice.linear())) < 0.2)
        parts.worldFromDevice = body;
    return parts;
}

Preset presetOf(const World& world, const Sensor& sensor, const std::string& name) {
    const DeviceParts parts = partsOfDevice(world, sensor);
    Preset preset{.name = name, .title = name, .deviceName = identifierFor(parts.name)};
    for (const Sensor* each : parts.sensors)
        if (!each->kind.empty())
            addImagers(preset, world, *each, parts);
    if (preset.imagers.empty())
        throw Failure(sensor.where, "edit-ineffective",
                      fmt::format("a preset cannot hold a sensor of type {}", inQuotes(sensor.type)));
    if (parts.links.empty())
        return preset;

    const Link& body = world.links[parts.links.front()];
    const auto take = [&](const Shape& shape, const Pose& linkFromShape) {
        if (std::holds_alternative<std::monostate>(preset.body.shape) &&
            (std::holds_alternative<BoxShape>(shape) || std::holds_alternative<CylinderShape>(shape))) {
            preset.body.shape = shape;
            preset.body.deviceFromShape =
                parts.worldFromDevice.inverse() * restingPoseOf(world, parts.links.front()) * linkFromShape;
        }
    };
    for (const Visual& visual : body.visuals)
        take(visual.shape, visual.linkFromVisual);
    for (const Collision& collision : body.collisions)
        take(collision.shape, collision.linkFromCollision);
    if (!body.visuals.empty() && body.visuals.front().material)
        preset.body.colour = body.visuals.front().material->diffuse;
    if (body.inertial && body.inertial->mass >= 1e-4)
        preset.body.mass = body.inertial->mass;
    return preset;
}

} // namespace rigsight
