#include "core/edits/sensors/sensor_completion.h"

#include "core/edits/draft/draft.h"
#include "core/edits/migration/xml_diff.h"
#include "core/gazebo/gazebo_names.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/gazebo/world_systems.h"
#include "core/io/model_frames.h"
#include "core/porting/sensor_writer.h"
#include "core/resources/installed.h"
#include "core/sensors/gazebo_imitation.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

void addSystemFor(Draft& draft, const std::string& system, const Target& target) {
    const std::vector<PluginSite> sites = pluginSitesOf(draft.world());
    const Element* around = worldElementOf(draft.world());
    if (!around || system.empty() ||
        std::ranges::any_of(sites, [&](const PluginSite& site) { return isGzSystem(*site.element, system); }))
        return;
    if (isInstalled(draft.sources().file(around->span.file).path()))
        return draft.remark(fmt::format("the world must load the {} system", system));
    for (const Element& plugin : systemsToAdd(*around, target, system))
        draft.add({.inWorld = true}, plugin);
}

} // namespace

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
        draft.add({model}, urdf ? Element{.name = "gazebo", .children = {plugin}} : plugin);
    if (sensor.kind == "force_torque" && link.lumpedInto != none)
        draft.add({model}, preserveJointElement(world->joints[sensor.joint].name));
    if (target.dialect == Dialect::Gz)
        addSystemFor(draft, systemForType(kindTypeOf(ported.sensors.front())), target);
    if (const Element* around = worldElementOf(draft.world());
        target.dialect == Dialect::Gz && sensor.kind == "navsat" && around && !draft.world().road &&
        !around->child("spherical_coordinates") &&
        !isInstalled(draft.sources().file(around->span.file).path()))
        draft.add({.inWorld = true}, sphericalCoordinatesElement());
}

} // namespace rigsight
