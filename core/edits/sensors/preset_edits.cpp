#include "core/edits/sensors/preset_edits.h"

#include "core/base/text.h"
#include "core/edits/draft/draft.h"
#include "core/edits/draft/macro_calls.h"
#include "core/edits/scene/mount.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/scene/part_names.h"
#include "core/edits/sensors/add_sensor.h"
#include "core/edits/sensors/device_parts.h"
#include "core/io/device_writer.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/plugin_settings.h"
#include "core/text/xml/xml_splices.h"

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
          preset_(preset),
          link_(link),
          model_(enclosingEntitiesOf(draft.world(), link).model.value()),
          urdf_(draft.world().trees[sourceElementOf(draft.world(), {model_}).tree].urdf),
          frames_(urdf_ || draft.knowsFrames(model_)),
          writer_(preset, name, urdf_) {}

    void add(const std::optional<Pose>& pose, const Pose& fallback) {
        reused_ = has(writer_.bodyName());
        if (!reused_)
            addBody(pose.value_or(fallback));
        else
            draft_.remark(fmt::format("the robot's own {} and its frames are used{}",
                                      inQuotes(writer_.bodyName()), pose ? ", so the pose is not" : ""));
        for (const Preset::Imager& imager : preset_.imagers)
            addImager(imager);
        if (preset_.hasUnverifiedFigures())
            draft_.remark(
                "some of this preset's figures are unverified; a comment in each sensor names them");
    }

private:
    Entity linkNamed(const std::string& name) const { return {Kind::Link, model_.id + "::" + name}; }
    bool has(const std::string& name) const {
        return indexOf(draft_.world(), linkNamed(name)) != none || childNamed(draft_.elementOf(model_), name);
    }

    void addBody(const Pose& linkFromDevice) {
        const Link parent = draft_.world().links[indexOf(draft_.world(), link_)];
        const Element joint = writer_.fixedJoint(parent.name, writer_.bodyName(), linkFromDevice);
        draft_.add({model_}, frames_ ? writer_.body(linkFromDevice, parent.name)
                                     : writer_.body(parent.modelFromLink * linkFromDevice, ""));
        draft_.add({model_}, joint);
    }

    void addFrame(const std::string& name, const std::string& link, const Pose& linkFromFrame) {
        if (frames_ && !has(name))
            for (const Element& element : writer_.frame(name, link, linkFromFrame))
                draft_.add({model_}, element);
    }

    void addImager(const Preset::Imager& imager) {
        const std::string name = writer_.sensorName(imager);
        if (std::ranges::count(draft_.world().sensors, name, &Sensor::name) > 0)
            throw Failure(
                draft_.world().sensorNamed(name, "").where, "name-duplicate",
                fmt::format("a sensor is already named {}; give the device another name, or replace this one",
                            inQuotes(name)));
        const auto [link, pose, frameId] = reused_ ? mountOnOwnBody(imager) : mountOnNewFrames(imager);
        addToLink(draft_, linkNamed(link), writer_.sensor(imager, pose, target_.dialect));
        completeSensor(draft_, draft_.world().sensorNamed(name, "").id, target_, frameId);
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
    const Preset& preset_;
    Entity link_;
    Entity model_;
    bool urdf_;
    bool frames_;
    bool reused_ = false; ///< True if the robot already had the device's body.
    DeviceWriter writer_;
};

std::string freeDeviceName(const World& world, const Preset& preset) {
    const auto isTaken = [&](const std::string& name) {
        const DeviceWriter writer(preset, name, false);
        return std::ranges::count(world.joints, name + "_joint", &Joint::name) > 0 ||
               std::ranges::any_of(world.links,
                                   [&](const Link& link) { return isPartOfDevice(link.name, name); }) ||
               std::ranges::any_of(preset.imagers, [&](const Preset::Imager& imager) {
                   return std::ranges::count(world.sensors, writer.sensorName(imager), &Sensor::name) > 0;
               });
    };
    std::string name = preset.deviceName;
    for (int number = 2; isTaken(name); ++number)
        name = fmt::format("{}{}", preset.deviceName, number);
    return name;
}

void addTo(Draft& draft, const Entity& link, const NewDevice& device, const std::string& name) {
    const SourceLocation where = draft.locationOf(link);
    if (name.find("::") != std::string::npos || name.empty() || trim(name) != name)
        throw Failure(where, "name-invalid", inQuotes(name) + " cannot be a name");
    DeviceAdder(draft, link, device.preset, name,
                device.target ? *device.target : *findTarget(draft.world().target))
        .add(device.pose, device.fallbackPose);
}

/// Returns the editable macro call that generates these links and no others, or null if there is none.
const MacroCall* callThatMakesOnly(const Draft& draft, const std::vector<int>& links) {
    const World& world = draft.world();
    for (const MacroCall* call = world.links[links.front()].element->call.get(); call;
         call = call->outer.get()) {
        const auto matches = [&](const Link& link) {
            const bool made = link.element && isMadeBy(*link.element, *call);
            return !made || std::ranges::count(links, &link - world.links.data()) > 0;
        };
        if (std::ranges::all_of(world.links, matches) && call->span.file != noFile &&
            runsOnce(world, *call) && !draft.isInInstalledFile(call->span))
            return call;
    }
    return nullptr;
}

/// Removes a device's links, with the joints, frames and `<gazebo>` blocks that refer to them.
void removeBody(Draft& draft, const Entity& model, const std::vector<std::string>& links) {
    const auto isGone = [&](const std::string& name) { return std::ranges::count(links, name) > 0; };
    const auto belongs = [&](const Element& part) {
        const Element* child = part.name == "joint" ? part.child("child") : nullptr;
        return (part.name == "link" && isGone(part.attribute("name"))) ||
               isGone(part.attribute("reference")) || isGone(part.attribute("attached_to")) ||
               (child && isGone(child->value.text + child->attribute("link")));
    };
    while (true) {
        const Element& root = draft.elementOf(model);
        const auto part = std::ranges::find_if(root.children.rbegin(), root.children.rend(), belongs);
        if (part == root.children.rend())
            return;
        draft.remove({model, pathTo(root, *part)});
    }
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

Edit swapDevice(const Document& document, const Entity& sensor, const NewDevice& device,
                EditConsent consent) {
    return Draft::make(document, "Swap device", consent, [&](Draft& draft) {
        const std::shared_ptr<const World> before = draft.snapshot().world;
        const DeviceParts old = partsOfDevice(*before, *before->findSensor(sensor.id));
        const Entity mount{Kind::Link, before->links[old.mount].id};
        const Entity model = enclosingEntitiesOf(*before, mount).model.value();
        std::vector<std::string> links;
        links.reserve(old.links.size());
        for (const int link : old.links)
            links.push_back(before->links[link].name);

        for (const Sensor* each : old.sensors)
            if (const Element* plugin = pluginOf(*each))
                draft.remark(fmt::format(
                    "the plugin {} went with the old sensor, and the new ones have topics of their own",
                    plugin->attribute("filename")));
        if (const MacroCall* call = old.links.empty() ? nullptr : callThatMakesOnly(draft, old.links)) {
            draft.remark(fmt::format("the call of {} is gone", inQuotes(call->macro)));
            draft.splice({removeElement(draft.sources(), call->span)});
        }
        for (const Sensor* each : old.sensors)
            if (draft.world().findSensor(each->id))
                removeSensor(draft, {Kind::Sensor, each->id});
        removeBody(draft, model, links);

        NewDevice placed = device;
        placed.target = device.target ? device.target : findTarget(before->target);
        placed.pose = device.pose.value_or(worldFromEntity(*before, mount).inverse() * old.worldFromDevice);
        const std::string kept = old.links.empty() ? freeDeviceName(draft.world(), device.preset) : old.name;
        addTo(draft, mount, placed, device.name.empty() ? kept : device.name);
    });
}

} // namespace rigsight
