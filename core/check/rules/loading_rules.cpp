// Rules about sensors that never load, or that publish on another sensor's topic.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/check/checker.h"
#include "core/gazebo/frame_ids.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/gazebo/plugins/plugin_sensors.h"
#include "core/gazebo/plugins/plugin_writer.h"
#include "core/gazebo/world_systems.h"
#include "core/io/geometry_writer.h"
#include "core/io/new_sensor.h"
#include "core/porting/substitutes.h"
#include "core/sensors/gazebo_imitation.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using enum Severity;

void checkBlock(Checker& checker, int model, const Element& block) {
    const World& world = checker.world;
    const std::string& reference = block.attribute("reference");
    std::vector<std::string> links;
    for (const Link& link : world.links)
        if (link.model == model)
            links.push_back(link.name);
    const auto sensor = std::ranges::find_if(block.children, isSensor);
    if (reference.empty() || sensor == block.children.end() || std::ranges::count(links, reference) > 0)
        return;
    const auto joint = std::ranges::find_if(
        world.joints, [&](const Joint& each) { return each.model == model && each.name == reference; });
    const bool isJoint = joint != world.joints.end() && joint->child != none;
    if (isJoint && sensor->attribute("type") == "force_torque")
        return;
    const std::string meant = isJoint ? world.links[joint->child].name : nearestWord(reference, links);
    Fix fix{"Refer to " + meant};
    if (!meant.empty())
        fix.changes = {{Change::Kind::Set,
                        {Entity::Kind::Model, world.models[model].id},
                        {pathTo(*world.models[model].element, block).steps, "reference"},
                        meant}};
    checker.report(Error, block,
                   fmt::format("{} is {}, so Gazebo will silently ignore the sensor {}{}",
                               inQuotes(reference), isJoint ? "a joint, not a link" : "no link",
                               inQuotes(sensor->attribute("name")),
                               isJoint || meant.empty() ? "" : "; did you mean " + inQuotes(meant) + "?"),
                   fix);
}

void checkReferences(Checker& checker) {
    for (const Tree& tree : checker.world.trees)
        for (const Element* block : tree.root->childrenNamed("gazebo"))
            if (const auto model = std::ranges::find(checker.world.models, tree.root, &Model::element);
                tree.urdf && model != checker.world.models.end())
                checkBlock(checker, static_cast<int>(model - checker.world.models.begin()), *block);
}

void checkMass(Checker& checker, const Sensor& sensor) {
    const World& world = checker.world;
    int index = sensor.link;
    for (size_t steps = 0; checker.isUrdf(sensor) && index != none && steps < world.links.size(); ++steps) {
        const Link& link = world.links[index];
        if (link.element->implied || world.trees[link.tree].root->implied)
            return;
        if (link.lumpedInto == none && link.name != "world" && mergedInertialOf(world, index).mass <= 0) {
            const Entity entity{Entity::Kind::Link, link.id};
            const Inertial small{.mass = 0.01, .inertia = Eigen::Matrix3d::Identity() * 1e-5};
            Fix fix{"Give the link 10 grams", {addChild(entity, inertialElement(small, true))}};
            if (link.inertial)
                fix.changes = {{Change::Kind::Set, entity, pathOf("inertial/mass/@value"), "0.01"}};
            for (const std::string entry : {"ixx", "iyy", "izz"})
                if (numberAt(*link.element, "inertial/inertia/@" + entry) == 0)
                    fix.changes.push_back(
                        {Change::Kind::Set, entity, pathOf("inertial/inertia/@" + entry), "1e-05"});
            checker.report(
                Error, *link.element,
                fmt::format(
                    "the link {} has no mass, so Gazebo will leave it out with all below it, sensors too",
                    inQuotes(link.name)),
                fix);
            return;
        }
        const auto joint = std::ranges::find(world.joints, index, &Joint::child);
        index = joint == world.joints.end() ? none : joint->parent;
    }
}

std::vector<const PluginSite*> sitesOf(const Checker& checker, std::string_view system) {
    std::vector<const PluginSite*> sites;
    for (const PluginSite& site : checker.plugins)
        if (isGzSystem(*site.element, system))
            sites.push_back(&site);
    return sites;
}

/// Returns the systems that nothing loads, each with the first sensor that needs it.
std::map<std::string, const Sensor*> missingSystems(const Checker& checker) {
    std::map<std::string, const Sensor*> missing;
    for (const Sensor* sensor : checker.sensors())
        if (const std::string system = systemForType(kindTypeOf(*sensor->element));
            checker.isSim() && !system.empty() && sitesOf(checker, system).empty())
            missing.emplace(system, sensor);
    return missing;
}

void checkSystems(Checker& checker) {
    if (!checker.world.declared || checker.world.road) // a road's world gets its systems on export

        return;
    for (const auto& [system, sensor] : missingSystems(checker)) {
        Fix fix{fmt::format("Add the {} system to the world", system)};
        for (const Element& plugin : systemsToAdd(*worldElementOf(checker.world), checker.target, system))
            fix.changes.push_back(addChild({}, plugin));
        checker.report(Error, *worldElementOf(checker.world),
                       fmt::format("nothing loads the {} system, so the sensor {} will have no topic", system,
                                   inQuotes(checker.world.shortName(*sensor))),
                       fix);
    }
}

void checkGpsOrigin(Checker& checker, const Sensor& sensor) {
    const Georeference origin = sharedGpsOriginOf(checker.world);
    const Element* around = worldElementOf(checker.world);
    if (checker.isSim() && sensor.kind == "navsat" && around && !checker.world.road &&
        !around->child("spherical_coordinates"))
        checker.report(Warning, sensor, "",
                       "the world has no <spherical_coordinates>, so Gazebo Sim will publish latitude 0, "
                       "longitude 0 and altitude 0 wherever the sensor is",
                       {.title = fmt::format("Put the world's origin at latitude {} and longitude {}",
                                             formatNumber(origin.latitude / degree),
                                             formatNumber(origin.longitude / degree)),
                        .changes = {addChild({}, sphericalCoordinatesElement(origin))},
                        .remark = "set <latitude_deg> and <longitude_deg> to your own site"});
}

void noteNeededSystems(Checker& checker) {
    if (!checker.world.declared)
        for (const auto& [system, sensor] : missingSystems(checker))
            checker.report(Note, *sensor, "",
                           fmt::format("it publishes only in a world that loads the {} system{}; place it in "
                                       "your world to check that",
                                       system, system == "NavSat" ? " and has <spherical_coordinates>" : ""));
}

void checkDuplicateSystems(Checker& checker) {
    const std::vector<const PluginSite*> sites = sitesOf(checker, "Sensors"); // world plugins come first
    if (!checker.isSim())
        return;
    for (const PluginSite* site : sites) {
        if (site != sites.front())
            checker.report(
                Error, *site->element,
                "the Sensors system is loaded a second time here, which can crash Gazebo",
                {"Remove this copy", checker.changeAt(Change::Kind::Remove, *site, *site->element)});
        else if (site->host != PluginHost::World)
            checker.report(Warning, *site->element,
                           "the Sensors system is inside a model, so a second such robot can crash Gazebo; "
                           "it belongs in the world");
    }
}

void checkType(Checker& checker, const Sensor& sensor) {
    const Target& target = checker.target;
    const Fix port{fmt::format("Rewrite it for {}", target.name),
                   {{Change::Kind::Port, {Entity::Kind::Sensor, sensor.id}}}};
    if (isLegacySensor(*sensor.written)) {
        checker.report(Error, sensor, "", "no Gazebo since 1.0 reads this syntax, so there will be no sensor",
                       port);
    } else if (kindOf(sensor).isCustom() && sensor.type != "custom") {
        checker.report(Error, sensor, "",
                       fmt::format(R"(SDF has no type {0}; it is written type="custom" gz:type="{1}")",
                                   inQuotes(sensor.type), sensor.kind),
                       port);
    } else if (const std::vector<std::string> types = sensorTypes();
               !sensor.type.empty() && std::ranges::count(types, sensor.type) == 0) {
        const std::string meant = nearestWord(sensor.type, types);
        checker.report(meant.empty() ? Warning : Error, sensor, "",
                       fmt::format("SDF has no type {}, so there will be no data{}", inQuotes(sensor.type),
                                   didYouMean(sensor.type, types)),
                       meant.empty() ? Fix() : Fix{"Make it a " + meant, {setValue(sensor, "@type", meant)}});
    } else if (const std::string why = whySilentIn(target, sensor); !why.empty()) {
        const bool rays = isAnyOf(sensor.type, "ray lidar");
        if (rays && !sitesOf(checker, "CpuLidar").empty()) // the file is for a release that has that system
            return;
        Fix fix = rays ? setting(sensor, "@type", "gpu_lidar") : Fix();
        fix.title = "Make it a gpu_lidar";
        checker.report(rays && target.release > Release::Harmonic ? Warning : Error, sensor, "", why,
                       sensor.kind == "multicamera" ? port : fix);
    } else if (!checker.isSim() && typeIn(target, sensor) != sensor.type &&
               !isAnyOf(sensor.type, "gpu_ray ray")) {
        checker.report(Error, sensor, "",
                       fmt::format("Gazebo Classic knows no type {}, so there will be no data; its own is {}",
                                   inQuotes(sensor.type), inQuotes(typeIn(target, sensor))),
                       port);
    } else if (checker.isSim() && isAnyOf(sensor.kind, "segmentation_camera boundingbox_camera")) {
        for (const PluginSite* site : sitesOf(checker, "Sensors"))
            if (const Element* engine = site->element->child("render_engine");
                engine && engine->value.text == "ogre")
                checker.report(Error, sensor, "",
                               "the world asks for the ogre engine, which has no label cameras, so there "
                               "will be no data",
                               {"Use ogre2", checker.changeAt(Change::Kind::Set, *site, *engine, "ogre2")});
    }
}

void checkTopics(Checker& checker) {
    std::map<std::string, const Sensor*> owners;
    for (const Sensor* sensor : checker.sensors()) {
        const std::vector<Topic> topics = topicsOf(checker.world, *sensor, checker.target);
        for (const Topic& topic : topics) {
            const Sensor* other = topic.incoming ? sensor : owners.emplace(topic.name, sensor).first->second;
            if (other == sensor)
                continue;
            const bool info = topic.role.ends_with("info");
            const bool movable = info && checker.isSim() && checker.target.release > Release::Fortress &&
                                 !topic.name.starts_with(topics.front().name + "/") &&
                                 sensor->kind == "camera";

            // Both publish all the same. Range messages are often shared on purpose, and told apart by frame.
            const bool toldApart =
                topic.role == "range" && anyFrameIdOf(*other->element) != anyFrameIdOf(*sensor->element);
            if (toldApart)
                continue;
            checker.report(
                Warning, *sensor, checker.isSim() ? "topic" : "plugin",
                fmt::format("{} also publishes on {}, so {}", inQuotes(checker.world.shortName(*other)),
                            topic.name,
                            info ? "the calibration there will alternate" : "their readings will be mixed"),
                movable ? setting(*sensor, "camera/camera_info_topic",
                                  topics.front().name.substr(1) + "/camera_info")
                        : Fix());
            break;
        }
    }
}

void checkPluginExists(Checker& checker, const Sensor& sensor) {
    if (!checker.isSim() && !sensor.element->child("plugin") && !kindOf(sensor).classic.ros2.empty() &&
        kindOf(sensor).classic.caveat.empty() && typeIn(checker.target, sensor) == sensor.type &&
        !modelPluginOf(checker.world, sensor) && guardedTargetOf(sensor) != checker.target.name)
        checker.report(Note, sensor, "",
                       "it has no plugin, so ROS will get nothing from it; 'rigsight export' writes one");
}

} // namespace

std::vector<CheckRule> loadingRules() {
    return {{"gazebo-reference-unknown", "Block refers to no link", {checkReferences}},
            {"massless-sensor-link", "Link has no mass", {checkMass}},
            {"sensors-system-missing", "World lacks a system", {checkSystems}},
            {"gps-origin-missing", "World has no place on Earth", {checkGpsOrigin}},
            {"world-needs-system", "World must load a system", {noteNeededSystems}},
            {"sensors-system-duplicate", "Sensors system may be loaded twice", {checkDuplicateSystems}},
            {"plugin-missing", "No ROS plugin", {checkPluginExists}},
            {"sensor-type-unsupported", "Unsupported sensor type", {checkType}},
            {"topic-collision", "Topic is shared", {checkTopics}},
            {"resource-not-found", "Missing file", {}}}; // reported by the reader, not by a rule
}

} // namespace rigsight
