#include "core/io/uwsim/uwsim_interfaces.h"

#include "core/io/uwsim/uwsim_forms.h"
#include "core/model/world.h"

#include <utility>

namespace rigsight {

const Element* uwsimElementOf(const World& world, const Entity& entity) {
    const bool isModel = entity.kind == Entity::Kind::Model;
    const int index = uwsimSceneOf(world) && (isModel || entity.kind == Entity::Kind::Sensor)
                          ? indexOf(world, entity)
                          : none;
    if (index == none || (!isModel && (world.sensors[index].link == none || world.sensors[index].isPlugin())))
        return nullptr;
    const Model& model = world.models[isModel ? index : world.links[world.sensors[index].link].model];
    for (const Element& holder : world.convertedRoot->children) {
        if ((holder.name != "vehicle" && holder.name != "object") || uwsimNameOf(holder) != model.name)
            continue;
        if (isModel)
            return &holder;
        for (const Element* device : uwsimEntriesOf(holder))
            if (device->span == world.sensors[index].element->span &&
                uwsimNameOf(*device) == world.sensors[index].name)
                return device;
    }
    return nullptr;
}

const Element* mentionIn(const Element& interface) {
    for (const char* tag : {"cameraName", "vehicleName", "name"})
        if (interface.child(tag))
            return interface.child(tag);
    return nullptr;
}

std::vector<const Element*> interfacesOf(const Element& scene, const Element& named) {
    const std::string own = deviceFormOf(named.name).interface;
    std::vector<const Element*> found;
    for (const Element* holder : scene.childrenNamed("rosInterfaces"))
        for (const Element* entry : uwsimEntriesOf(*holder)) {
            const Element* mention = mentionIn(*entry);
            if (!mention || mention->value.text != uwsimNameOf(named))
                continue;
            const bool ofVehicle = mention->name == "vehicleName" || entry->name == "contactSensorToROS";
            if (named.name == "vehicle" ? ofVehicle
                                        : entry->name == own || (entry->name == "RangeCameraToPCL" &&
                                                                 named.name == "virtualRangeImage"))
                found.push_back(entry);
        }
    std::ranges::stable_partition(
        found, [&](const Element* entry) { return entry->name == own && entry->childText("depth") != "1"; });
    return found;
}

std::optional<std::vector<Topic>> uwsimTopicsOf(const World& world, const Sensor& sensor) {
    const Element* device = uwsimElementOf(world, {Entity::Kind::Sensor, sensor.id});
    if (!device)
        return std::nullopt;
    const UwsimDeviceSchema form = deviceFormOf(device->name);
    std::vector<Topic> topics;
    for (const Element* entry : interfacesOf(*world.convertedRoot, *device))
        for (const auto& [role, tag] :
             entry->name == form.interface ? form.topics : decltype(form.topics){{"points", "topic"}})
            if (const std::string name = absoluteTopic(entry->childText(tag));
                !name.empty() && std::ranges::count(topics, role, &Topic::role) == 0)
                topics.push_back({.role = role, .name = name});
    // A range sensor always gets a topic, because only the topic distinguishes a single ray from a scan.
    if (topics.empty() && device->name == "rangeSensor")
        topics.push_back({.role = "range", .name = absoluteTopic(sensor.name + "/range")});
    return topics;
}

std::vector<std::pair<int, Topic>> uwsimVehicleTopicsOf(const World& world) {
    const std::map<std::string, Topic> known{
        {"ROSTwistToPAT", {.role = "command", .type = "geometry_msgs/TwistStamped", .incoming = true}},
        {"ROSPoseToPAT", {.role = "command", .type = "geometry_msgs/Pose", .incoming = true}},
        {"ROSOdomToPAT", {.role = "command", .type = "nav_msgs/Odometry", .incoming = true}},
        {"ROSJointStateToArm", {.role = "joint_command", .type = "sensor_msgs/JointState", .incoming = true}},
        {"ArmToROSJointState", {.role = "joint_states", .type = "sensor_msgs/JointState"}}};
    std::vector<std::pair<int, Topic>> topics;
    for (int model = 0; uwsimSceneOf(world) && std::cmp_less(model, world.models.size()); ++model)
        if (const Element* vehicle = uwsimElementOf(world, {Entity::Kind::Model, world.models[model].id}))
            for (const Element* entry : interfacesOf(*world.convertedRoot, *vehicle))
                if (const std::string name = absoluteTopic(entry->childText("topic"));
                    known.contains(entry->name) && !name.empty())
                    topics.emplace_back(model, known.at(entry->name)).second.name = name;
    return topics;
}

const Element* uwsimSceneOf(const World& world) {
    return world.convertedRoot && world.convertedRoot->name == "UWSimScene" ? world.convertedRoot.get()
                                                                            : nullptr;
}

} // namespace rigsight
