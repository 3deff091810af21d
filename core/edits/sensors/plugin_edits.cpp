#include "core/edits/sensors/plugin_edits.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/draft/draft.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/sensors/add_sensor.h"
#include "core/gazebo/gazebo_names.h"
#include "core/model/ros_names.h"
#include "core/porting/sensor_plugins.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"
#include "core/text/xml/xml_splices.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

Place placeOfPlugin(const Draft& draft, const PluginSite& site) {
    Place place{.entity = site.owner,
                .inInclude = site.holder->name == "include",
                .inWorld = site.host == PluginHost::World};
    const Element& root = sourceElementOf(draft.world(), place).element;
    if (chainTo(root, *site.element).empty())
        throw Failure(draft.locate(site.element->span), "edit-ineffective",
                      "this plugin can be changed only in its source");
    place.path = pathTo(root, *site.element);
    return place;
}

void assignToPlugin(Draft& draft, size_t plugin, const Assignment& assignment) {
    const PluginSite site = pluginSitesOf(draft.world()).at(plugin);
    const SourceLocation where = draft.locate(site.element->span);
    const auto path = ElementPath::parse(assignment.key);
    const PluginParam* row = path ? site.type->withKey(path->tags()) : nullptr;
    if (!row && (!path || !path->findValue(*site.element))) {
        std::vector<std::string> keys(site.type->params.size());
        std::ranges::transform(site.type->params, keys.begin(),
                               [](const PluginParam& each) { return each.param.key; });
        throw Failure(where, "param-unknown",
                      fmt::format("the plugin {} has no parameter {}{}", site.type->name,
                                  inQuotes(assignment.key), didYouMean(assignment.key, keys)));
    }
    const Place place = placeOfPlugin(draft, site).below(assignment.key);
    if (!assignment.text) {
        if (draft.find(place))
            draft.remove(place);
        return;
    }
    const std::string text = row ? withoutUnits(row->param, *assignment.text) : *assignment.text;
    if (row)
        requireSetting(row->param, text, where);
    draft.set(place, text);
    if (row && row->effect != PluginParam::Effect::Works)
        draft.remark(assignment.key + (row->effect == PluginParam::Effect::Ignored
                                           ? " is ignored by the plugin"
                                           : " changes the camera info, but not the image"));
}

const PluginType& typeToAdd(const std::string& name, const Target& target, const SourceLocation& where) {
    if (const PluginType* own = findPluginType(target.generation, name))
        return *own;
    const auto any = std::ranges::find(pluginTypes(), name, &PluginType::name);
    std::set<std::string> names;
    for (const PluginType& type : pluginTypes()) {
        if (any != pluginTypes().end() && type.generation == target.generation && type.family == any->family)
            return type;
        names.insert(type.name);
    }
    if (any == pluginTypes().end())
        throw Failure(where, "plugin-unknown",
                      fmt::format("no plugin is named {}; there are {}", inQuotes(name),
                                  join({names.begin(), names.end()}, ", ")));
    const std::string nearest = any->host == PluginHost::Sensor ? "the sensor alone, which needs none"
                                                                : alternativeForFamily(any->family);
    throw Failure(where, "export-unsupported",
                  fmt::format("{} has no plugin like {}; the nearest is {}", target.name, name,
                              nearest.empty() ? "a sensor of that type" : nearest));
}

/// Finds the wheel joints, which rotate without limit about the model's Y axis, and adds their names,
/// separation and diameter to `values`.
void findWheels(const World& world, int model, RoleValues& values) {
    std::vector<std::pair<Vec3, const Joint*>> wheels;
    for (const Joint& joint : world.joints)
        if (const Pose pose = joint.child == none
                                  ? Pose::Identity()
                                  : world.links[joint.child].modelFromLink * joint.childFromJoint;
            joint.model == model && joint.child != none && joint.moves() && joint.upper - joint.lower > 100 &&
            std::abs((pose.linear() * joint.axis).y()) > 0.9)
            wheels.emplace_back(pose.translation(), &joint);
    if (wheels.size() < 2)
        throw Failure(world.models[model].where, "edit-ineffective",
                      "a drive needs two wheels: joints that turn without limit about the model's Y");
    std::ranges::stable_sort(wheels, std::greater{}, [](const auto& wheel) { return wheel.first.x(); });
    const auto [right, left] =
        std::ranges::minmax(wheels, {}, [](const auto& wheel) { return wheel.first.y(); });
    for (const auto& [place, joint] : wheels)
        values.emplace(2 * place.y() > left.first.y() + right.first.y() ? "left" : "right", joint->name);
    double diameter = 0.15;
    for (const Collision& collision : world.links[left.second->child].collisions)
        if (const auto* cylinder = std::get_if<CylinderShape>(&collision.shape))
            diameter = 2 * cylinder->radius;
    values.emplace("pairs", std::to_string(values.count("left")));
    for (size_t pair = 0; pair < values.count("left"); ++pair) {
        values.emplace("separation", formatNumber(left.first.y() - right.first.y(), 6));
        values.emplace("diameter", formatNumber(diameter, 6));
    }
}

PluginDraft draftFor(const World& world, const PluginType& type, int link) {
    const int model = world.links[link].model;
    PluginDraft draft{
        identifierFor(world.links[link].name + "_" + type.name),
        {{"body", world.links[link].name}, {"dimensions", "3"}, {"send_odom", "true"}, {"send_tf", "true"}}};
    if (type.family == "diff_drive")
        findWheels(world, model, draft.values);
    std::vector<std::string> joints;
    for (const Joint& joint : world.joints)
        if (joint.model == model && (type.family == "ft_sensor" ? joint.child == link : joint.moves()))
            joints.push_back(joint.name);
    if (joints.empty() && type.withRole("joint"))
        throw Failure(world.links[link].where, "edit-ineffective",
                      type.family == "ft_sensor"
                          ? "this plugin reads a joint, and the link has no parent joint"
                          : "the model has no joint that moves");
    if (type.family == "ft_sensor")
        draft.values.erase("body");
    for (const std::string& joint :
         type.generation == Generation::Ros1 ? std::vector{join(joints, ", ")} : joints)
        draft.values.emplace("joint", joint);
    const Element* projector = world.links[link].element->child("projector");
    draft.values.emplace("projector",
                         (type.generation == Generation::Ros1 ? world.links[link].name + "/" : "") +
                             (projector ? projector->attribute("name") : "projector"));
    const std::map<std::string, std::string> usual{
        {"command", "/cmd_vel"}, {"joint_states", "/joint_states"}, {"tf", "/tf"}};
    for (const PluginParam& row : type.params)
        if (const std::string role = row.role.substr(1);
            row.isTopic() && (row.required || row.initial.starts_with('/')))
            draft.topics[role] = usual.contains(role)
                                     ? usual.at(role)
                                     : "/" + (role == "odometry" && type.family == "diff_drive"
                                                  ? "odom"
                                                  : identifierFor(world.links[link].name) + "/" + role);
    return draft;
}

std::string hostTypesOf(const PluginType& plugin) {
    std::set<std::string> types;
    for (const SensorKind& kind : sensorKinds())
        if (const PluginType* usual =
                findPluginType(plugin.generation,
                               plugin.generation == Generation::Ros2 ? kind.classic.ros2 : kind.classic.ros1);
            usual && usual->family == plugin.family)
            types.insert(kind.classic.type);
    return join(std::vector(types.begin(), types.end()), " or ");
}

void addToSensor(Draft& draft, const PluginType& type, const Entity& sensor, const Target& target) {
    const auto own = [&] { return draft.world().findSensor(sensor.id); };
    const PluginType* usual = sensor.kind == Entity::Kind::Sensor
                                  ? pluginTypeFor(*own(), own()->type, {}, target.generation)
                                  : nullptr;
    if (!usual || usual->family != type.family)
        throw Failure(
            draft.locationOf(sensor), "edit-ineffective",
            fmt::format("the plugin {} goes into a sensor of type {}; {}", type.name, hostTypesOf(type),
                        sensor.kind == Entity::Kind::Sensor ? "this is of another type" : "choose one"));
    if (!pluginOf(*own()))
        completeSensor(draft, sensor.id, target);
    if (const Element* plugin = pluginOf(*own()))
        draft.set({sensor, {pathTo(*own()->element, *plugin).steps, "filename"}},
                  "libgazebo_ros_" + type.name + ".so");
}

} // namespace

size_t indexOfPlugin(const World& world, const Element& plugin) {
    const std::vector<PluginSite> sites = pluginSitesOf(world);
    return std::ranges::find(sites, &plugin, &PluginSite::element) - sites.begin();
}

Edit editPlugin(const Document& document, size_t plugin, const std::vector<Assignment>& assignments,
                EditConsent consent) {
    return Draft::make(document, "Change plugin", consent, [&](Draft& draft) {
        for (const Assignment& assignment : assignments)
            assignToPlugin(draft, plugin, assignment);
    });
}

Edit removePlugin(const Document& document, size_t plugin, EditConsent consent) {
    return Draft::make(document, "Remove plugin", consent, [&](Draft& draft) {
        const PluginSite site = pluginSitesOf(draft.world()).at(plugin);
        Place place = placeOfPlugin(draft, site);
        if (site.holder->name == "gazebo" && holdsOnly(draft.sources(), *site.holder, *site.element))
            place.path.steps.pop_back();
        draft.remove(place);
    });
}

Edit addPlugin(const Document& document, const std::string& name, const Entity& holder, const Target& target,
               EditConsent consent) {
    return Draft::make(document, "Add plugin", consent, [&](Draft& draft) {
        const std::shared_ptr<const World> world = draft.snapshot().world;
        const SourceLocation where = draft.locationOf(holder);
        const PluginType& type = typeToAdd(name, target, where);
        if (type.host == PluginHost::Sensor)
            return addToSensor(draft, type, holder, target);
        const EnclosingEntities around = enclosingEntitiesOf(*world, holder);
        const auto first = std::ranges::find(
            world->links, around.model ? indexOf(*world, *around.model) : none, &Link::model);
        if (first == world->links.end())
            throw Failure(where, "edit-ineffective", "a plugin goes into a model that has a link");
        const int link =
            around.link ? indexOf(*world, *around.link) : static_cast<int>(first - world->links.begin());
        const bool urdf = world->trees[first->tree].urdf;
        const Element plugin = writePlugin(type, draftFor(*world, type, link), target);
        if (!type.caveat.empty())
            draft.remark(type.caveat);
        if (type.family == "projector" && !world->links[link].element->child("projector"))
            draft.remark("it switches a <projector> of the link, which you can paste onto it");
        // Preserve the link's joint, since ROS 2's plugins cannot follow a link that Gazebo lumps into its
        // parent.
        if (const auto joint = std::ranges::find(world->joints, link, &Joint::child);
            world->links[link].lumpedInto != none &&
            (type.family == "ft_sensor" ||
             (type.generation == Generation::Ros2 && (type.family == "p3d" || type.family == "force"))))
            draft.add({*around.model}, preserveJointElement(joint->name));
        if (type.host == PluginHost::Model)
            return addToModel(draft, *around.model, plugin);
        if (world->links[link].visuals.empty())
            throw Failure(where, "edit-ineffective", "this plugin goes into a visual, and the link has none");
        if (urdf)
            return addToLink(draft, {Entity::Kind::Link, world->links[link].id},
                             {.name = "visual", .children = {plugin}});
        draft.add({around.visual.value_or(entityOf(world->links[link], world->links[link].visuals.front()))},
                  plugin);
    });
}

Edit matchLens(const Document& document, const std::string& sensorId, EditConsent consent) {
    const Sensor& sensor = *document.world().findSensor(sensorId);
    const Element* plugin = hasLens(kindOf(sensor)) ? pluginOf(sensor) : nullptr;
    const PluginType* type = plugin ? pluginTypeOf(*plugin, generationOf(document.world())) : nullptr;
    if (!type || type->family != "camera")
        throw Failure(sensor.where, "edit-ineffective",
                      "only Gazebo Classic's camera plugins have a camera info of their own");
    std::vector<Assignment> assignments;
    for (const auto& [role, text] : lensValuesOf(sensor, type->generation))
        if (const std::string& key = type->withRole(role)->param.key;
            parseNumber(plugin->childText(key)).value_or(0) != parseNumber(text))
            assignments.push_back({key, text});
    Edit edit = editPlugin(document, indexOfPlugin(document.world(), *plugin), assignments, consent);
    edit.label = "Match the lens";
    edit.remarks.clear();
    return edit;
}

} // namespace rigsight
