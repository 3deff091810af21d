#include "core/edits/devices/preset_edits.h"

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/edits/devices/device_edits.h"
#include "core/edits/devices/device_macro.h"
#include "core/edits/devices/device_parts.h"
#include "core/edits/draft/draft.h"
#include "core/edits/scene/landing.h"
#include "core/edits/scene/mount.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/scene/part_names.h"
#include "core/edits/sensors/add_sensor.h"
#include "core/io/devices/device_finder.h"
#include "core/io/devices/device_writer.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/plugin_settings.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using Kind = Entity::Kind;

/// Returns the name of a manufacturer's device that has the preset's mesh but no sensors yet, and that
/// contains `link` or is attached to it. Returns nullopt if there is none.
std::optional<std::string> vendorDeviceAt(const World& world, int link, const Preset& preset) {
    for (const Link& body : world.links) {
        if (body.model != world.links[link].model || !body.name.ends_with("_link"))
            continue;
        std::string name = body.name.substr(0, body.name.rfind('_'));
        const std::vector<int> family = linksOfDevice(world, body.model, name);
        const bool hasMesh =
            !preset.vendorMesh.empty() && std::ranges::any_of(body.visuals, [&](const Visual& visual) {
                const auto* mesh = std::get_if<MeshShape>(&visual.shape);
                return mesh && toLower(mesh->uri).find(preset.vendorMesh, mesh->uri.rfind('/') + 1) !=
                                   std::string::npos;
            });
        const auto isInFamily = [&](int other) { return std::ranges::count(family, other) > 0; };
        const auto hangsFromLink = [&](const Joint& joint) {
            return joint.parent == link && isInFamily(joint.child);
        };
        const bool fits = hasMesh && (isInFamily(link) || std::ranges::any_of(world.joints, hangsFromLink));
        if (fits && std::ranges::none_of(world.sensors, isInFamily, &Sensor::link))
            return name;
    }
    return std::nullopt;
}

class DeviceAdder {
public:
    DeviceAdder(Draft& draft, const Entity& link, const Preset& preset, const std::string& name,
                const Target& target)
        : draft_(draft),
          target_(target),
          link_(link),
          model_(enclosingEntitiesOf(draft.world(), link).model.value()),
          urdf_(draft.world().trees[sourceElementOf(draft.world(), {model_}).tree].urdf),
          frames_(urdf_ || draft.knowsFrames(model_)),
          writer_(preset, name, urdf_) {}

    bool hasBody() const { return has(writer_.bodyName()); }

    void addBody(const Pose& linkFromDevice) {
        const Link parent = draft_.world().links[indexOf(draft_.world(), link_)];
        const Element joint = writer_.fixedJoint(parent.name, writer_.bodyName(), linkFromDevice);
        draft_.add({model_}, frames_ ? writer_.body(linkFromDevice, parent.name)
                                     : writer_.body(parent.modelFromLink * linkFromDevice, ""));
        draft_.add({model_}, joint);
    }

    /// `isVendorBody` is true if the body is not one that Rigsight has written.
    void addImager(const Preset::Imager& imager, bool isVendorBody) {
        const std::string name = writer_.sensorName(imager);
        requireFreeName(imager);
        const auto [link, pose, frameId] = isVendorBody ? mountOnOwnBody(imager) : mountOnNewFrames(imager);
        addToLink(draft_, linkNamed(link), writer_.sensor(imager, pose, target_.dialect));
        completeSensor(draft_, draft_.world().sensorNamed(name, "").id, target_, frameId);
    }

    void requireFreeName(const Preset::Imager& imager) const {
        if (const std::string name = writer_.sensorName(imager);
            std::ranges::count(draft_.world().sensors, name, &Sensor::name) > 0)
            throw Failure(
                draft_.world().sensorNamed(name, "").where, "name-duplicate",
                fmt::format("a sensor is already named {}; give the device another name, or replace this one",
                            inQuotes(name)));
    }

private:
    Entity linkNamed(const std::string& name) const { return {Kind::Link, model_.id + "::" + name}; }
    bool has(const std::string& name) const {
        return indexOf(draft_.world(), linkNamed(name)) != none || childNamed(draft_.elementOf(model_), name);
    }

    void addFrame(const std::string& name, const std::string& link, const Pose& linkFromFrame) {
        // Gazebo ignores a <frame> before SDF 1.7, but it still records the pose of the readings.
        if (!has(name))
            for (const Element& element : writer_.frame(name, link, linkFromFrame))
                draft_.add({model_}, element);
    }

    struct Seat {
        std::string link;
        Pose pose;
        std::string frameId;
    };

    Seat mountOnNewFrames(const Preset::Imager& imager) {
        const std::string name = writer_.sensorName(imager);
        Seat seat{writer_.bodyName(), imager.deviceFromImager, writer_.bodyName()};
        if (urdf_ && (!imager.name.empty() || !seat.pose.isApprox(Pose::Identity()))) {
            addFrame(name + "_frame", seat.link, seat.pose);
            seat = {name + "_frame", Pose::Identity(), name + "_frame"};
        }
        if (hasLens(*imager.kind))
            addFrame(seat.frameId = name + "_optical_frame", seat.link, seat.pose * sensorFromOptical());
        return seat;
    }

    /// A manufacturer's macro may generate its frames only with certain arguments. The sensor is therefore
    /// mounted on the body, which always exists, and any added frame avoids the names that the macro can
    /// generate.
    Seat mountOnOwnBody(const Preset::Imager& imager) {
        const std::string name = writer_.sensorName(imager);
        const Entity body = linkNamed(writer_.bodyName());
        Seat seat{writer_.bodyName(), imager.deviceFromImager, writer_.bodyName()};
        for (const std::string& stem : {name, replaceAll(name, "_color", "_rgb")}) {
            if (indexOf(draft_.world(), linkNamed(stem + "_frame")) == none)
                continue;
            const Pose own = worldFromEntity(draft_.world(), body).inverse() *
                             worldFromEntity(draft_.world(), linkNamed(stem + "_frame"));
            if ((own.translation() - seat.pose.translation()).norm() > 0.003)
                continue; // this frame belongs to another device
            seat.pose = own;
            if (has(stem + "_optical_frame"))
                return {seat.link, own, stem + "_optical_frame"};
        }
        const std::string& macros = draft_.sources().file(draft_.elementOf(body).span.file).text();
        const bool claimed = has(name + "_optical_frame") ||
                             macros.find("}_" + imager.name + "_optical_frame") != std::string::npos;
        if (hasLens(*imager.kind))
            addFrame(seat.frameId = name + (claimed ? "_sim" : "") + "_optical_frame", seat.link,
                     seat.pose * sensorFromOptical());
        return seat;
    }

    Draft& draft_;
    const Target& target_;
    Entity link_;
    Entity model_;
    bool urdf_;
    bool frames_;
    DeviceWriter writer_;
};

std::string freeDeviceName(const World& world, const Preset& preset) {
    const auto isTaken = [&](const std::string& name) {
        const DeviceWriter writer(preset, name, false);
        return isDeviceNameTaken(world, name) ||
               std::ranges::any_of(world.links,
                                   [&](const Link& link) {
                                       return link.name.starts_with(name + "_") &&
                                              link.name.ends_with("_frame");
                                   }) ||
               std::ranges::any_of(preset.imagers, [&](const Preset::Imager& imager) {
                   return std::ranges::count(world.sensors, writer.sensorName(imager), &Sensor::name) > 0;
               });
    };
    std::string name = preset.deviceName;
    for (int number = 2; isTaken(name); ++number)
        name = fmt::format("{}{}", preset.deviceName, number);
    return name;
}

/// Returns the names of the streams that start switched on. Throws Failure if the request names an unknown
/// one.
std::vector<std::string> enabledStreamsOf(const NewDevice& device) {
    std::vector<std::string> known;
    std::vector<std::string> enabled;
    for (const Preset::Imager& imager : device.preset.imagers) {
        known.push_back(imager.streamName());
        if (imager.isEnabled)
            enabled.push_back(imager.streamName());
    }
    for (const std::string& name : device.streams)
        if (std::ranges::count(known, name) == 0)
            throw Failure({device.preset.file.string()}, "stream-unknown",
                          fmt::format("{} has no stream {}; it has {}", device.preset.title, inQuotes(name),
                                      listed(known)));
    return device.streams.empty() ? enabled : device.streams;
}

void addTo(Draft& draft, const Entity& link, const NewDevice& device, const std::string& name) {
    const SourceLocation where = draft.locationOf(link);
    if (name.find("::") != std::string::npos || name.empty() || trim(name) != name)
        throw Failure(where, "name-invalid", inQuotes(name) + " cannot be a name");
    const Preset& preset = device.preset;
    const std::vector<std::string> streams = enabledStreamsOf(device);
    DeviceAdder adder(draft, link, preset, name,
                      device.target ? *device.target : *findTarget(draft.world().target));
    const bool isVendorBody = adder.hasBody();
    const auto pose = [&] {
        return device.pose ? *device.pose : landingPoseOn(draft.original(), link, footprintOf(preset));
    };
    if (isVendorBody)
        draft.remark(fmt::format("the robot's own {} and its frames are used{}", inQuotes(name + "_link"),
                                 device.pose ? ", so the pose is not" : ""));
    if (!isVendorBody && takesMacros(draft, link, name)) {
        for (const Preset::Imager& imager : preset.imagers)
            adder.requireFreeName(imager);
        addMacroCall(draft, link, preset, streams, name, pose(), device.target);
    } else {
        if (!isVendorBody)
            adder.addBody(pose());
        for (const Preset::Imager& imager : preset.imagers)
            if (std::ranges::count(streams, imager.streamName()) > 0)
                adder.addImager(imager, isVendorBody);
    }
    if (const Preset::Imager& main = preset.imagers.front();
        !device.pose && !isVendorBody && main.kind->name == "gpu_lidar" &&
        main.kind->fan(Config(*main.kind, main.settings)).elevations.first < -5 * degree)
        draft.remark("the lidar stands directly on the link, which may block its lower beams; raise it as a "
                     "stand would");
    if (preset.hasUnverifiedFigures())
        draft.remark("some of this preset's figures are unverified; a comment in each sensor names them");
}

} // namespace

Edit addDevice(const Document& document, const Entity& link, const NewDevice& device, EditConsent consent) {
    return Draft::make(document, "Add device", consent, [&](Draft& draft) {
        const World& world = draft.world();
        sourceElementOf(world, {link}); // throws if the link is not written in any file
        std::string name = device.name;
        if (name.empty())
            name = vendorDeviceAt(world, indexOf(world, link), device.preset)
                       .value_or(freeDeviceName(world, device.preset));
        addTo(draft, link, device, name);
    });
}

void addImager(Draft& draft, const Device& device, const Preset& preset, const Preset::Imager& imager) {
    const Link& body = draft.world().links[device.links.front()];
    const bool isVendorBody =
        body.element->call || std::ranges::any_of(body.visuals, [](const Visual& visual) {
            return std::holds_alternative<MeshShape>(visual.shape);
        });
    DeviceAdder(draft, {Kind::Link, body.id}, preset, device.name, *findTarget(draft.world().target))
        .addImager(imager, isVendorBody);
}

Edit swapDevice(const Document& document, const Entity& sensor, const NewDevice& device,
                EditConsent consent) {
    return Draft::make(document, "Swap device", consent, [&](Draft& draft) {
        const std::shared_ptr<const World> before = draft.snapshot().world;
        const Sensor& chosen = *before->findSensor(sensor.id);
        const DeviceParts old = partsOfDevice(*before, chosen);
        const Device* whole = old.links.empty() ? nullptr : before->deviceOf(chosen);
        const Entity mount{Kind::Link,
                           before->links[whole || old.links.empty() ? old.mount : old.links.front()].id};

        for (const Sensor* each : old.sensors)
            if (const Element* plugin = pluginOf(*each))
                draft.remark(fmt::format(
                    "the plugin {} went with the old sensor, and the new ones have topics of their own",
                    plugin->attribute("filename")));
        if (whole)
            removeDevice(draft, {Kind::Device, whole->id});
        for (const Sensor* each : old.sensors)
            if (draft.world().findSensor(each->id))
                removeSensor(draft, {Kind::Sensor, each->id});

        NewDevice placed = device;
        // Removing the old device may have removed the only plugin that told the robot's target.
        if (!device.target && draft.world().target != before->target)
            placed.target = findTarget(before->target);
        placed.pose = device.pose.value_or(worldFromEntity(*before, mount).inverse() * old.worldFromDevice);
        const std::string kept = whole ? old.name : freeDeviceName(draft.world(), device.preset);
        addTo(draft, mount, placed, device.name.empty() ? kept : device.name);
    });
}

} // namespace rigsight
