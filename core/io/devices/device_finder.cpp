#include "core/io/devices/device_finder.h"

#include "core/base/text.h"
#include "core/io/devices/device_links.h"
#include "core/io/devices/device_writer.h"
#include "core/io/model_frames.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/model/world.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

#include <algorithm>
#include <set>

namespace rigsight {
namespace {

using Call = std::shared_ptr<const MacroCall>;

bool isPartOfDevice(std::string_view linkName, const std::string& deviceName) {
    return linkName == deviceName + "_link" ||
           (linkName.starts_with(deviceName + "_") && linkName.ends_with("_frame"));
}

/// Whether the name suggests something that only holds a sensor.
bool isNamedLikeBracket(std::string_view name) {
    return std::ranges::any_of(
        splitWords("mount bracket arch plate holder tower pole mast support"),
        [lower = toLower(name)](std::string_view word) { return lower.find(word) != std::string::npos; });
}

bool hasVisuals(const World& world, int link) {
    return !world.links[link].visuals.empty();
}

bool hasOneBodyAtMost(const World& world, const std::vector<int>& links) {
    return std::ranges::count_if(links, [&](int link) { return hasVisuals(world, link); }) <= 1;
}

std::vector<int> linksMadeBy(const World& world, const MacroCall& call) {
    std::vector<int> links;
    for (int link = 0; std::cmp_less(link, world.links.size()); ++link)
        if (world.links[link].element && isMadeBy(*world.links[link].element, call))
            links.push_back(link);
    return links;
}

/// Returns the outermost macro call that generates these links and no others, or null.
Call callThatMakes(const World& world, const std::vector<int>& links) {
    Call found;
    const Element* body = world.links[links.front()].element.get();
    for (Call call = body ? body->call : nullptr; call; call = call->outer)
        if (call->span.file != noFile && std::ranges::is_permutation(linksMadeBy(world, *call), links))
            found = call;
    return found;
}

/// Names a device after its top link, or after the macro argument that this link's name starts with.
std::string nameFromLink(const World& world, const Link& top, const MacroCall* call) {
    const Value* name = top.element ? top.element->findAttribute("name") : nullptr;
    const std::string& root = std::ranges::find(world.links, top.model, &Link::model)->name;
    if (call && name && !name->origins.empty() && name->origins.back().joined)
        for (const auto& [range, origins] : name->origins.back().joined->pieces)
            if (std::string stem = top.name.substr(0, range.end);
                range.size() > 0 && !root.starts_with(stem) &&
                std::ranges::any_of(origins,
                                    [&](const Origin& origin) { return call->span.contains(origin.span); }))
                return stem.erase(stem.find_last_not_of("_/") + 1);
    return top.name.ends_with("_link") || top.name.ends_with("_frame")
               ? top.name.substr(0, top.name.rfind('_'))
               : top.name;
}

/// Returns the device's name, from the sensor's `deviceMark` or else from a `NAME_link` among `links`. Empty
/// if the links are not named like a device's.
std::string statedNameOf(const World& world, const Sensor& sensor, const std::vector<int>& links) {
    if (const Element* mark = sensor.element->child(deviceMark))
        return mark->attribute("name");
    for (const int link : links)
        if (const std::string& name = world.links[link].name;
            name.ends_with("_link") &&
            isPartOfDevice(world.links[sensor.link].name, name.substr(0, name.rfind('_'))) &&
            linksBelow(world, link).size() > 1)
            return name.substr(0, name.rfind('_'));
    return "";
}

/// Completes a device from its name and links.
void addSensorsAndJoint(const World& world, Device& device) {
    const Link& body = world.links[device.links.front()];
    const auto isInside = [&](int link) { return std::ranges::count(device.links, link) > 0; };
    device.id = world.models[body.model].id + "::" + device.name;
    device.call = callThatMakes(world, device.links);
    // Frames that were added to a manufacturer's device are outside its call.
    if (const MacroCall* call = body.element ? body.element->call.get() : nullptr; call && !device.call)
        if (std::vector<int> made = linksMadeBy(world, *call); std::ranges::all_of(made, isInside))
            device.call = callThatMakes(world, made);
    for (int index = 0; std::cmp_less(index, world.sensors.size()); ++index) {
        const Sensor& sensor = world.sensors[index];
        if (!isInside(sensor.link) || sensor.joint != none || sensor.isPlugin())
            continue;
        device.sensors.push_back(index);
        if (const Element* mark = sensor.element->child(deviceMark)) {
            device.preset = mark->attribute("preset");
            device.isPresetMacro =
                device.call && sensor.written->call == device.call && body.element->call == device.call;
        }
    }
    const auto rank = [&](int index) {
        const SensorKind& kind = kindOf(world.sensors[index]);
        return std::pair(!kind.fan && !kind.findParam("camera/depth/model"), !hasLens(kind));
    };
    std::ranges::stable_sort(device.sensors, {}, rank);

    const auto joint = std::ranges::find_if(world.joints, [&](const Joint& each) {
        return isInside(each.child) && each.parent != none && !isInside(each.parent);
    });
    if (joint != world.joints.end() && joint->type == Joint::Type::Fixed)
        device.joint = static_cast<int>(joint - world.joints.begin());

    if (device.sensors.empty())
        return;
    const Sensor& main = world.sensors[device.sensors.front()];
    const Pose bodyFromSensor =
        body.modelFromLink.inverse() * world.links[main.link].modelFromLink * linkFromSensorOf(main);
    if (device.preset.empty() && Eigen::AngleAxisd(bodyFromSensor.linear()).angle() >= 0.2)
        device.bodyFromDevice = bodyFromSensor;
}

/// Returns the device of a manufacturer's macro that has a body and frames but no sensor. It has no links if
/// `link` is not the top link of such a device.
Device sensorlessDeviceAt(const World& world, int link) {
    const Link& top = world.links[link];
    if (!top.element || !top.element->call)
        return {};
    Device device{.links = linksBelow(world, link)};
    const Call call = callThatMakes(world, device.links);
    const auto moves = [&](const Joint& joint) {
        return joint.moves() && std::ranges::count(device.links, joint.child) > 0;
    };
    if (!call || !isNamedLikeSensor(call->macro) || isNamedLikeBracket(call->macro) ||
        !hasOneBodyAtMost(world, device.links) || std::ranges::any_of(world.joints, moves))
        return {};
    device.name = nameFromLink(world, top, call.get());
    std::ranges::stable_partition(device.links,
                                  [&](int each) { return world.links[each].name == device.name + "_link"; });
    addSensorsAndJoint(world, device);
    return device;
}

} // namespace

std::vector<int> linksOfDevice(const World& world, int model, const std::string& name) {
    const auto body = std::ranges::find_if(
        world.links, [&](const Link& link) { return link.model == model && link.name == name + "_link"; });
    if (body == world.links.end())
        return {};
    std::vector<int> links = linksBelow(world, static_cast<int>(body - world.links.begin()));
    // A manufacturer's macro may attach the body to an extra frame at the mounting screw.
    if (const int joint = parentJointsOf(world)[links.front()];
        joint != none && world.joints[joint].parent != none)
        if (const int above = world.joints[joint].parent;
            !hasVisuals(world, above) && parentJointsOf(world)[above] != none &&
            std::ranges::count(world.joints, above, &Joint::parent) == 1)
            links.push_back(above);
    std::erase_if(links, [&](int link) { return !isPartOfDevice(world.links[link].name, name); });
    return links;
}

bool isDeviceNameTaken(const World& world, const std::string& name) {
    return std::ranges::count(world.devices, name, &Device::name) > 0 ||
           std::ranges::count(world.joints, name + "_joint", &Joint::name) > 0 ||
           std::ranges::count(world.sensors, name, &Sensor::name) > 0 ||
           std::ranges::any_of(world.links, [&](const Link& link) {
               return link.name == name || link.name == name + "_link";
           });
}

Device deviceAround(const World& world, const Sensor& sensor) {
    const int top = deviceLinkOf(world, sensor);
    const std::vector<int> subtree = top == none ? std::vector<int>() : linksBelow(world, top);
    Device device{.name = statedNameOf(world, sensor, subtree)};
    device.links = linksOfDevice(world, world.links[sensor.link].model, device.name);

    // Links that are not named in the usual way still form a device if they are one body and its frames.
    const auto holdsOtherDevice = [&](const Sensor& other) {
        const Element* mark = other.element->child(deviceMark);
        return mark && mark->attribute("name") != device.name && std::ranges::count(subtree, other.link) > 0;
    };
    if (device.links.size() < subtree.size() && hasOneBodyAtMost(world, subtree) &&
        std::ranges::none_of(world.sensors, holdsOtherDevice)) {
        const Call call = callThatMakes(world, subtree);
        if (call || (device.links.empty() && !isNamedLikeBracket(world.links[top].name))) {
            device.links = subtree;
            if (device.name.empty())
                device.name = nameFromLink(world, world.links[top], call.get());
            std::ranges::stable_partition(
                device.links, [&](int link) { return world.links[link].name == device.name + "_link"; });
        }
    }
    if (std::ranges::count(device.links, sensor.link) == 0)
        return {};
    addSensorsAndJoint(world, device);
    return device;
}

std::vector<Device> findDevices(const World& world) {
    std::vector<Device> devices;
    std::set<int> taken;
    const auto keep = [&](Device device) {
        // An included model is already one thing, and is edited as a model.
        if (device.joint == none || std::ranges::count(devices, device.id, &Device::id) > 0 ||
            std::ranges::any_of(device.links, [&](int link) {
                return taken.contains(link) || world.links[link].tree != world.joints[device.joint].tree ||
                       world.links[link].model != world.joints[device.joint].model;
            }))
            return;
        taken.insert(device.links.begin(), device.links.end());
        devices.push_back(std::move(device));
    };
    const std::vector<int> carriers = parentJointsOf(world);
    for (const Sensor& sensor : world.convertedFrom ? std::span<const Sensor>() : world.sensors)
        if (sensor.link != none && sensor.joint == none && sensor.tree != none && !sensor.isPlugin() &&
            carriers[sensor.link] != none && !taken.contains(sensor.link))
            keep(deviceAround(world, sensor));
    for (const Joint& joint : world.joints) {
        const Element* child = joint.child == none ? nullptr : world.links[joint.child].element.get();
        bool isFromSensorMacro = false;
        for (const MacroCall* call = child ? child->call.get() : nullptr; call; call = call->outer.get())
            isFromSensorMacro |= isNamedLikeSensor(call->macro);
        if (isFromSensorMacro && !taken.contains(joint.child))
            keep(sensorlessDeviceAt(world, joint.child));
    }
    std::ranges::sort(devices, {}, [](const Device& device) { return device.links.front(); });
    return devices;
}

} // namespace rigsight
