#include "core/edits/sensors/add_sensor.h"

#include "core/base/text.h"
#include "core/edits/draft/draft.h"
#include "core/edits/draft/format_editor.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/scene/part_names.h"
#include "core/edits/sensors/device.h"
#include "core/edits/sensors/sensor_completion.h"
#include "core/gazebo/gazebo_names.h"
#include "core/gazebo/plugins/plugin_writer.h"
#include "core/io/new_sensor.h"
#include "core/model/ros_names.h"
#include "core/porting/sensor_writer.h"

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
    const bool urdf = draft.world().trees[link.tree].urdf;
    if (gz)
        draft.remark("Gazebo Sim gives the pose of the whole model, and the sensor is listed as odometry");
    draft.add({{Kind::Model, draft.world().models[link.model].id}},
              urdf ? Element{.name = "gazebo", .children = {plugin}} : plugin);
}

void nameCollision(Draft& draft, const Link& link, Element& sensor) {
    if (link.collisions.empty())
        return draft.remark("the link has no collision for the sensor to feel");
    sensor.add("contact").add(
        "collision",
        gazeboCollisionNamesOf(draft.world(), static_cast<int>(&link - draft.world().links.data())).front());
}

} // namespace

Edit addSensor(const Document& document, const Entity& link, const std::string& name, const std::string& type,
               EditConsent consent, const Target* target) {
    target = target ? target : findTarget(document.world().target);
    return Draft::make(document, "Add sensor", consent, [&](Draft& draft) {
        const SourceLocation where = locationOf(draft, link);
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
                    fmt::format("a force-torque sensor measures a joint, and the link {} hangs from none",
                                inQuotes(own.name)));
            holder = {Kind::Joint, world.joints[joint].id};
        }
        Element element = newSensorElement(name, type, dialect);
        if (type == "contact")
            nameCollision(draft, own, element);
        const Entity sensor{Kind::Sensor, holder.id + "::" + name};
        checkName(draft, sensor, name, draft.elementOf(holder), where);
        addToLink(draft, holder, element);
        requireEntityExists(draft, sensor, where);
        completeSensor(draft, sensor.id, *target);
    });
}

} // namespace rigsight
