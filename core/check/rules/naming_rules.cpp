// Rules about names that Gazebo or ROS will not find or accept: links, joints, collisions, topics and meshes.

#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/gazebo/gazebo_names.h"
#include "core/gazebo/mesh_formats.h"
#include "core/gazebo/plugins/plugin_writer.h"
#include "core/gazebo/topics.h"
#include "core/model/recording/dataset_config.h"
#include "core/model/ros_names.h"

#include <fmt/core.h>

#include <utility>

namespace rigsight {
namespace {

using enum Severity;

template <typename Part>
const Part* partNamed(const std::vector<Part>& parts, int model, std::string_view name) {
    const auto found = std::ranges::find_if(
        parts, [&](const Part& part) { return part.model == model && part.name == name; });
    return found == parts.end() ? nullptr : &*found;
}

void checkJointSurvives(Checker& checker, const Joint* joint, const Element& user) {
    if (!joint || joint->child == none || checker.world.links[joint->child].lumpedInto == none)
        return;
    const Entity model{Entity::Kind::Model, checker.world.models[joint->model].id};
    checker.report(
        Error, user,
        fmt::format("Gazebo will merge the fixed joint {} away, so there will be no force to measure",
                    inQuotes(joint->name)),
        {"Preserve the joint", {addChild(model, preserveJointElement(joint->name))}});
}

void checkMeasuredJoints(Checker& checker) {
    for (const Sensor* sensor : checker.sensors())
        if (sensor->kind == "force_torque" && sensor->joint != none)
            checkJointSurvives(checker, &checker.world.joints[sensor->joint], *sensor->element);
    for (const PluginSite& site : checker.plugins)
        if (site.type && site.type->family == "ft_sensor")
            checkJointSurvives(
                checker,
                partNamed(checker.world.joints, site.model, site.type->valueIn(*site.element, "joint")),
                *site.element);
}

void checkNamesIn(Checker& checker, const PluginSite& site) {
    const World& world = checker.world;
    for (const auto& [role, text] : valuesOf(*site.element, *site.type)) {
        // A drive plugin uses its link only as a frame_id, so that link need not exist.
        const bool isLink = role == "body" && !checker.isSim() &&
                            !isAnyOf(site.type->family, "diff_drive planar_move ackermann");
        for (const std::string_view word : split(text, ',')) {
            const std::string_view name = trim(word);
            const Link* link = isLink ? partNamed(world.links, site.model, name) : nullptr;
            const bool isJoint = isAnyOf(role, "left right joint left_steering right_steering");
            const Joint* joint = isJoint ? partNamed(world.joints, site.model, name) : nullptr;
            // An include that is not found may hold the part.
            const Severity severity =
                std::ranges::count(world.references, "", &Reference::file) > 0 && !world.fromUrdf ? Warning
                                                                                                  : Error;
            if (name.find("::") == std::string_view::npos && (isLink ? !link : isJoint && !joint))
                checker.report(severity, *site.element,
                               fmt::format("the model has no {} {}, so this plugin will not start",
                                           isLink ? "link" : "joint", inQuotes(name)));
            else if (joint && joint->child != none && world.links[joint->child].lumpedInto != none &&
                     site.type->family != "ft_sensor")
                checker.report(
                    site.type->family == "joint_state_publisher" ? Warning : Error, *site.element,
                    fmt::format("Gazebo will merge the fixed joint {} away, so this plugin will not find it",
                                inQuotes(name)));
            else if (link && link->lumpedInto != none && site.type->generation == Generation::Ros2)
                checker.report(Error, *site.element,
                               fmt::format("Gazebo will merge the link {} away, so this plugin will not find "
                                           "it; give its joint preserveFixedJoint",
                                           inQuotes(name)));
        }
    }
}

void checkPluginNames(Checker& checker) {
    for (const PluginSite& site : checker.plugins)
        if (site.type && site.host == PluginHost::Model &&
            site.type->generation == checker.target.generation &&
            !checker.world.trees[site.tree].root->implied)
            checkNamesIn(checker, site);
}

void checkContact(Checker& checker, const Sensor& sensor) {
    if (sensor.kind != "contact")
        return;
    const World& world = checker.world;
    const auto unnumbered = [](const std::string& name) { return name.substr(0, name.rfind("_collision")); };
    const std::string& felt = textAt(*sensor.element, "contact/collision");
    int owners = 0;
    for (int link = 0; std::cmp_less(link, world.links.size()); ++link) {
        if (lumpedLinkOf(world, link) != lumpedLinkOf(world, sensor.link))
            continue;
        const std::vector<std::string> names = gazeboCollisionNamesOf(world, link);
        const bool numberIsGuess = world.links[link].lumpedInto != none;
        if (std::ranges::any_of(names, [&](const std::string& name) {
                return name == felt || (numberIsGuess && unnumbered(name) == unnumbered(felt));
            }))
            return;
        owners += numberIsGuess && !names.empty() ? 1 : 0;
    }
    if (const std::vector<std::string> own = gazeboCollisionNamesOf(world, sensor.link); !own.empty())
        checker.report(
            Warning, sensor, "contact/collision",
            fmt::format("Gazebo will have no collision {} here, so it will stay silent; its link has {}",
                        inQuotes(felt), listed(own)),
            own.size() == 1 && owners <= 1 ? setting(sensor, "contact/collision", own.front()) : Fix());
}

void checkTopicNames(Checker& checker, const Sensor& sensor) {
    for (const Topic& topic : topicsOf(checker.world, sensor, checker.target)) {
        const std::string& written = checker.isSim() ? topic.gzName : topic.name;
        if (checker.target.generation == Generation::Ros1 || rosTopicOf(written) == written ||
            written.starts_with("/world/"))
            continue;
        checker.report(
            checker.isSim() ? Warning : Error, sensor, checker.isSim() ? "topic" : "plugin",
            fmt::format("ROS 2 refuses the name {}, so {}", inQuotes(written),
                        checker.isSim()
                            ? "a bridge that lists it will stop; Rigsight's bridges and bags call it " +
                                  topic.name
                            : "the plugin will not start; use letters, digits and underscores"));
        return;
    }
}

void checkMeshFormats(Checker& checker) {
    // A scene that is randomised for a dataset is seldom run in Gazebo.
    const bool isForDataset =
        checker.world.datasetConfig && checker.world.datasetConfig->has("randomise/scatter");
    for (const Tree& tree : checker.world.trees)
        forEachElement(*tree.root, [&](const Element& mesh) {
            const fs::path file = mesh.child("uri") ? mesh.childText("uri") : mesh.attribute("filename");
            if (mesh.name == "mesh" && mesh.span.file != noFile && isMeshUnknownTo(checker.target, file))
                checker.report(
                    isForDataset ? Note : Warning, mesh,
                    fmt::format("{} has no loader for {}, so the shape will be missing; 'rigsight export "
                                "--whole' converts it to OBJ",
                                checker.target.name, inQuotes(file.filename().string())));
        });
}

} // namespace

std::vector<CheckRule> namingRules() {
    return {{"joint-merged", "Measured joint is merged away", {checkMeasuredJoints}},
            {"topic-name-invalid", "ROS 2 refuses the topic's name", {checkTopicNames}},
            {"mesh-format-unsupported", "Gazebo cannot load the mesh", {checkMeshFormats}},
            {"plugin-name-unknown", "Plugin names a missing part", {checkPluginNames}},
            {"contact-collision-unknown", "Contact sensor has no collision", {checkContact}}};
}

} // namespace rigsight
