#include "core/edits/sensors/add_sensor.h"

#include "core/base/text.h"
#include "core/edits/draft/draft.h"
#include "core/edits/draft/format_editor.h"
#include "core/edits/migration/xml_diff.h"
#include "core/edits/scene/landing.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/scene/part_names.h"
#include "core/gazebo/gazebo_names.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/gazebo/plugins/plugin_writer.h"
#include "core/gazebo/world_systems.h"
#include "core/io/geometry_writer.h"
#include "core/io/model_frames.h"
#include "core/io/new_sensor.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/model/ros_names.h"
#include "core/porting/sensor_writer.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/gazebo_imitation.h"
#include "core/sensors/kinds.h"

#include "core/edits/scene/overlay.h"
#include "core/gazebo/plugins/plugin_sensors.h"
#include <fmt/core.h>

namespace rigsight {
namespace {

using Kind = Entity::Kind;

void addPosePlugin(Draft& draft, const Link& link, const std::string& name, const Target& target) {
    const bool gz = target.dialect == Dialect::Gz;
    const Element plugin =
        writePlugin(*findPluginType(target.generation, gz ? "OdometryPublisher" : "p3d"),
                    {name,
                     {{"body", link.name}, {"odom_frame", "world"}, {"dimensions", "3"}, {"rate", "50"}},
                     {{"odometry", "/" + identifierFor(name)}}},
                    target);
    if (gz)
        draft.remark("Gazebo Sim gives the pose of the whole model, and the sensor is listed as odometry");
    addToModel(draft, {Kind::Model, draft.world().models[link.model].id}, plugin);
}

void nameCollision(Draft& draft, const Link& link, Element& sensor) {
    if (link.collisions.empty())
        return draft.remark("the link has no collision shape, so the sensor will detect no contact");
    sensor.add("contact").add(
        "collision",
        gazeboCollisionNamesOf(draft.world(), static_cast<int>(&link - draft.world().links.data())).front());
}

void addSystemFor(Draft& draft, const std::string& system, const Target& target) {
    const std::vector<PluginSite> sites = pluginSitesOf(draft.world());
    const Element* around = worldElementOf(draft.world());
    if (!around || system.empty() ||
        std::ranges::any_of(sites, [&](const PluginSite& site) { return isGzSystem(*site.element, system); }))
        return;
    if (draft.isInInstalledFile(around->span) && !draft.world().overlay)
        return draft.remark(fmt::format("the world must load the {} system", system));
    for (const Element& plugin : systemsToAdd(*around, target, system))
        addAtTop(draft, plugin);
}

} // namespace

Edit addSensor(const Document& document, const Entity& link, const std::string& name, const std::string& type,
               EditConsent consent, const Target* target, const std::optional<Pose>& pose) {
    target = target ? target : findTarget(document.world().target);
    return Draft::make(document, "Add sensor", consent, [&](Draft& draft) {
        const SourceLocation where = draft.locationOf(link);
        if (const std::vector<std::string> types = sensorTypes(); std::ranges::count(types, type) == 0) {
            const std::string hint = didYouMean(type, types);
            throw Failure(where, "value-invalid",
                          fmt::format("{} is not a type of sensor{}", inQuotes(type),
                                      hint.empty() ? "; there are " + join(types, ", ") : hint));
        }
        const World& world = draft.world();
        if (const FormatEditor* editor =
                formatEditorFor(world, enclosingEntitiesOf(world, link).model.value()))
            return editor->addSensor(draft, link, name, type);
        const Dialect dialect = target->dialect;
        const Link& own = world.links[indexOf(world, link)];
        if (type == "p3d")
            return addPosePlugin(draft, own, name, *target);
        Entity holder = link;
        if (type == "force_torque") {
            const int joint = parentJointsOf(world)[indexOf(world, link)];
            if (joint == none)
                throw Failure(
                    where, "edit-ineffective",
                    fmt::format("a force-torque sensor measures a joint, and the link {} has no parent joint",
                                inQuotes(own.name)));
            holder = {Kind::Joint, world.joints[joint].id};
        }
        Element element = newSensorElement(name, type, dialect);
        Pose linkFromSensor = pose.value_or(Pose::Identity());
        if (const SensorKind* kind = kindForType(type, false);
            !pose && kind && (hasLens(*kind) || kind->findParam("lidar/range/max")))
            linkFromSensor = landingPoseOn(document, link, footprintOf(*kind));
        if (!linkFromSensor.isApprox(Pose::Identity()))
            element.children.insert(element.children.begin(), poseElement(linkFromSensor, false, 8));
        if (type == "contact")
            nameCollision(draft, own, element);
        const Entity sensor{Kind::Sensor, holder.id + "::" + name};
        checkName(draft, sensor, name, draft.elementOf(holder), where);
        addToLink(draft, holder, element);
        requireEntityExists(draft, sensor, where);
        completeSensor(draft, sensor.id, *target);
    });
}

void completeSensor(Draft& draft, const std::string& sensorId, const Target& target,
                    const std::string& frame) {
    const std::shared_ptr<const World> world = draft.snapshot().world;
    const Sensor& sensor = *world->findSensor(sensorId);
    const std::string why = whySilentIn(target, sensor);
    if (!why.empty())
        draft.remark(why + "; export has the nearest substitute");
    if (!why.empty() || sensor.kind == "sonar" || !whyNotWritable(sensor).empty())
        return;
    Diagnostics unheard; // the checks report the same problems
    const PortedSensor ported = portSensor(*world, sensor, target, Porting::Completion, unheard, frame);
    XmlDiff diff(draft.sources(), *sensor.written, nullptr);
    diff.changeTo(ported.sensors);
    if (!diff.splices.empty())
        draft.splice(diff.splices);
    const Link& link = world->links[sensor.link];
    const Entity model{Entity::Kind::Model, world->models[link.model].id};
    const bool urdf = world->trees[link.tree].urdf;
    if (!ported.newFrame.empty() && !urdf)
        draft.remark(howToPublishFrame(ported.newFrame, link.name, linkFromDataOf(sensor)));
    // Gazebo ignores a <frame> before SDF 1.7, but it still records the pose of the readings.
    if (!ported.newFrame.empty())
        for (const Element& part : frameElements(ported.newFrame, link.name, linkFromDataOf(sensor), urdf))
            draft.add({model}, part);
    for (const Element& plugin : ported.modelPlugins)
        addToModel(draft, model, plugin);
    if (sensor.kind == "force_torque" && link.lumpedInto != none)
        draft.add({model}, preserveJointElement(world->joints[sensor.joint].name));
    if (target.dialect == Dialect::Gz)
        addSystemFor(draft, systemForType(kindTypeOf(ported.sensors.front())), target);
    if (target.dialect == Dialect::Gz && sensor.kind == "navsat" && lacksGpsOrigin(draft))
        addAtTop(draft, sphericalCoordinatesElement(sharedGpsOriginOf(draft.world())));
}

} // namespace rigsight
