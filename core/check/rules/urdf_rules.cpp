// Rules about what urdfdom refuses, and what Gazebo refuses or drops when it converts a URDF to SDF.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/io/geometry_writer.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_splices.h"

#include <fmt/core.h>

#include <functional>
#include <set>
#include <utility>

namespace rigsight {
namespace {

/// Calls `visit` with the `<robot>` and the index of each URDF that is a whole robot.
void forEachRobot(const Checker& checker, const std::function<void(const Element&, int)>& visit) {
    for (int index = 0; std::cmp_less(index, checker.world.trees.size()); ++index)
        if (const Tree& tree = checker.world.trees[index];
            tree.urdf && !tree.root->implied && tree.root->child("link"))
            visit(*tree.root, index);
}

void checkUrdfNumbers(Checker& checker, const Element* element, std::string_view names, size_t count) {
    for (const std::string_view name : splitWords(element ? names : ""))
        if (const Value* value = element->findAttribute(name);
            value && parseNumbers(value->text).value_or(std::vector<double>()).size() != count)
            checker.refuse(*element, fmt::format("the {} of <{}> is {}, and must be {}", name, element->name,
                                                 inQuotes(value->text), counted(count, "number")));
}

void checkUrdfJoint(Checker& checker, const Element& joint) {
    const std::string name = inQuotes(joint.attribute("name"));
    const std::string& type = joint.attribute("type");
    const Element* limit = joint.child("limit");
    if (!joint.findAttribute("name"))
        checker.refuse(joint, "a joint has no name");
    if (!isAnyOf(type, "fixed revolute continuous prismatic planar floating"))
        checker.refuse(joint, fmt::format("URDF has no joint type {}", inQuotes(type)));
    if (textAt(joint, "parent/@link").empty() || textAt(joint, "child/@link").empty())
        checker.refuse(joint, fmt::format("the joint {} needs both a parent and a child link", name));
    if (!limit && isAnyOf(type, "revolute prismatic"))
        checker.refuse(joint, fmt::format("the {} joint {} has no <limit>", type, name));
    for (const char* needed : {"effort", "velocity"})
        if (limit && !limit->findAttribute(needed))
            checker.refuse(*limit, fmt::format("the <limit> of the joint {} has no {}", name, needed));
    if (joint.child("mimic") && !joint.child("mimic")->findAttribute("joint"))
        checker.refuse(*joint.child("mimic"), "<mimic> names no joint");
    if (const Element* dynamics = joint.child("dynamics");
        dynamics && !dynamics->findAttribute("damping") && !dynamics->findAttribute("friction"))
        checker.refuse(*dynamics, "<dynamics> has neither damping nor friction");
    checkUrdfNumbers(checker, joint.child("origin"), "xyz rpy", 3);
    checkUrdfNumbers(checker, isAnyOf(type, "fixed floating") ? nullptr : joint.child("axis"), "xyz", 3);
    checkUrdfNumbers(checker, limit, "lower upper effort velocity", 1);
    checkUrdfNumbers(checker, joint.child("dynamics"), "damping friction", 1);
    checkUrdfNumbers(checker, joint.child("mimic"), "multiplier offset", 1);
    if (checker.isSim() && isAnyOf(type, "revolute continuous prismatic") &&
        parseNumbers(textAt(joint, "axis/@xyz")) == std::vector<double>(3))
        checker.refuse(*joint.child("axis"), fmt::format("the axis of the joint {} has no length", name));
}

void checkRoots(Checker& checker, const Element& robot, int tree) {
    const World& world = checker.world;
    std::set<std::string> children;
    for (const Element* joint : robot.childrenNamed("joint"))
        if (const std::string& child = textAt(*joint, "child/@link");
            !children.insert(child).second && !child.empty())
            checker.refuse(*joint, fmt::format("the link {} is the child of two joints", inQuotes(child)));
    const Element* root = nullptr;
    for (const Element* link : robot.childrenNamed("link"))
        if (!children.contains(link->attribute("name")) && std::exchange(root, root ? root : link))
            checker.refuse(*link,
                           fmt::format("no joint joins the link {} to the robot, whose root is {}",
                                       inQuotes(link->attribute("name")), inQuotes(root->attribute("name"))));
    if (!root)
        checker.refuse(robot, "every link is the child of a joint, which leaves the robot no root");
    const auto isModelled = [&](const Link& link) {
        return link.tree == tree && root && link.name == root->attribute("name") &&
               (link.name == "world" ||
                mergedInertialOf(world, static_cast<int>(&link - world.links.data())).mass > 0);
    };
    if (checker.isSim() && root && std::ranges::none_of(world.links, isModelled))
        checker.refuse(*root,
                       fmt::format("the root link {} and the links fixed to it have no mass, so Gazebo "
                                   "makes a model with no link",
                                   inQuotes(root->attribute("name"))));
}

void checkUrdf(Checker& checker) {
    forEachRobot(checker, [&](const Element& robot, int tree) {
        if (!robot.findAttribute("name"))
            checker.refuse(robot, "the robot has no name",
                           {.title = "Name it robot",
                            .splices = {addAttribute(checker.input.sources, robot, "name", "robot")}});
        for (const Element* joint : robot.childrenNamed("joint"))
            checkUrdfJoint(checker, *joint);
        checkRoots(checker, robot, tree);
    });
    for (const Tree& tree : checker.world.trees)
        if (tree.urdf && !tree.root->implied && !tree.root->child("link"))
            checker
                .report(Severity::Note, *tree.root,
                        "the file has no link, so it loads only as a part of a robot")
                .stopsLoading = true;
}

bool isMergedAway(const World& world, const Element& part) {
    const std::string& name = part.name == "joint" ? textAt(part, "child/@link") : part.attribute("name");
    const auto link = std::ranges::find(world.links, name, &Link::name);
    return link != world.links.end() && link->lumpedInto != none;
}

void checkUrdfNames(Checker& checker) {
    forEachRobot(checker, [&](const Element& robot, int /*tree*/) {
        std::map<std::pair<std::string, std::string>, const Element*> firstNamed;
        for (const Element& part : robot.children) {
            if (!isAnyOf(part.name, "link joint material"))
                continue;
            // In Gazebo Sim, links and joints are all frames in one namespace. Early releases of Fortress
            // make no frame for the parts that they merge away.
            const bool isFrame = checker.target.release == Release::Fortress
                                     ? !isMergedAway(checker.world, part)
                                     : checker.isSim();
            const std::string scope = isFrame && part.name != "material" ? "frame" : part.name;
            const Element* first =
                firstNamed.try_emplace({scope, part.attribute("name")}, &part).first->second;
            if (first == &part)
                continue;
            // Only a fixed joint is safe to rename, since controllers and joint states refer to moving ones
            // by name.
            const Element& joint = part.name == "joint" ? part : *first;
            checker.refuse(part,
                           fmt::format("this {} has the same name, {}, as a {}", part.name,
                                       inQuotes(part.attribute("name")), first->name),
                           first->name != part.name && joint.attribute("type") == "fixed"
                               ? appendSuffixFix(*joint.findAttribute("name"), "_joint")
                               : Fix());
        }
    });
}

void checkSensorPlaces(Checker& checker) {
    const SourceSet& sources = checker.input.sources;
    forEachRobot(checker, [&](const Element& robot, int /*tree*/) {
        for (const Element* link : robot.childrenNamed("link"))
            for (const Element* sensor : link->childrenNamed("sensor")) {
                Fix fix;
                if (const Value* name = link->findAttribute("name");
                    name && link->span.contains(sensor->span)) {
                    const SourceFile& file = sources.file(link->span.file);
                    fix = {.title = "Move it into a <gazebo> block",
                           .splices = {removeElement(sources, sensor->span),
                                       insertAfter(sources, link->span,
                                                   fmt::format(R"(<gazebo reference="{}">{}</gazebo>)",
                                                               file.slice(name->origins.front().span.range),
                                                               file.slice(sensor->span.range)))}};
                }
                checker.report(
                    Severity::Error, *sensor,
                    fmt::format("Gazebo drops a <sensor> inside a URDF <link>, so {} will not exist; it "
                                "belongs in <gazebo reference=\"{}\">",
                                inQuotes(sensor->attribute("name")), link->attribute("name")),
                    fix);
            }
    });
}

} // namespace

std::vector<CheckRule> urdfRules() {
    return {{"urdf-invalid", "Invalid URDF", {checkUrdf}},
            {"name-duplicate", "Name is used twice", {checkUrdfNames}},
            {"sensor-misplaced", "Sensor is in the wrong place", {checkSensorPlaces}}};
}

} // namespace rigsight
