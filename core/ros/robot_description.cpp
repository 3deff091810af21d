#include "core/ros/robot_description.h"

#include "core/base/numbers.h"
#include "core/io/geometry_writer.h"
#include "core/io/model_frames.h"
#include "core/model/world.h"
#include "core/resources/package_index.h"
#include "core/text/xml/element_path.h"
#include "core/text/xml/xml_printer.h"

#include <algorithm>

namespace rigsight {
namespace {

/// Returns the mesh's URI for the URDF, or an empty string if a reader of the URDF could not find the mesh.
std::string describedUriOf(const MeshShape& mesh, DescriptionUse use) {
    const fs::path file = mesh.file.empty() ? fs::path() : canonicalPath(mesh.file);
    if (use == DescriptionUse::Live && !file.empty())
        return "file://" + file.string();
    if (mesh.uri.starts_with("package://"))
        return mesh.uri;
    for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path())
        if (isFile(folder / "package.xml"))
            return "package://" +
                   (nameInManifest(folder / "package.xml") / file.lexically_relative(folder)).string();
    return "";
}

Element describedLink(const Link& link, const std::string& name, DescriptionUse use) {
    Element element = named("link", name);
    for (const Visual& visual : link.visuals) {
        const auto* mesh = std::get_if<MeshShape>(&visual.shape);
        const std::string uri = mesh ? describedUriOf(*mesh, use) : "";
        if (mesh && uri.empty())
            continue;
        bool exact = true;
        Element& own = element.add("visual");
        own.children = {poseElement(visual.linkFromVisual, true), geometryElement(visual.shape, true, exact)};
        if (mesh)
            putValue(own, pathOf("geometry/mesh/@filename"), uri);
        if (visual.material || !mesh) // RViz draws a shape without a material in red
            own.add(named("material", name + "_" + std::to_string(element.children.size())))
                .add("color")
                .set("rgba", sdfMaterialElement(visual.material.value_or(Material())).childText("diffuse"));
    }
    return element;
}

Element describedJoint(const std::string& name, const StaticFrame& frame) {
    return frameElements(frame.name, frame.parent, frame.parentFromFrame, true).back().set("name", name);
}

void addMotion(Element& element, const World& world, const Joint& joint) {
    const bool slides = joint.type == Joint::Type::Prismatic;
    const Vec3 axis = joint.childFromJoint.linear() * joint.axis;
    element.set("type", slides ? "prismatic" : "revolute");
    element.add("axis").set("xyz", formatNumbers(std::span(axis.data(), 3)));
    if (!slides && joint.upper - joint.lower > 1e6)
        element.set("type", "continuous");
    else
        element.add("limit")
            .set("effort", "0")
            .set("velocity", "0")
            .set("lower", formatNumber(std::max(joint.lower, -1e9)))
            .set("upper", formatNumber(std::min(joint.upper, 1e9)));
    if (joint.leader != none)
        element.add("mimic")
            .set("joint", world.joints[joint.leader].name)
            .set("multiplier", formatNumber(joint.multiplier))
            .set("offset", formatNumber(joint.offset));
}

} // namespace

std::string robotDescriptionOf(const World& world, const LinkTree& tree,
                               const std::vector<StaticFrame>& frames, DescriptionUse use) {
    Element robot =
        named("robot", world.models[world.outermost(world.links[tree.begin()->first].model)].name);
    std::map<std::string, const Joint*> carriers;
    for (const auto& [link, node] : tree) {
        robot.add(describedLink(world.links[link], node.name, use));
        carriers[node.name] = node.joint;
    }
    std::vector<StaticFrame> edges = restingFramesOf(world, tree);
    if (edges.size() == tree.size())
        robot.add(named("link", "world"));
    for (const StaticFrame& frame : frames)
        robot.add(named("link", edges.emplace_back(frame).name));
    std::set<std::string> jointNames;
    const auto unique = [&](std::string name) {
        while (!jointNames.insert(name).second)
            name += "_";
        return name;
    };
    for (const StaticFrame& edge : edges) {
        const Joint* joint = carriers[edge.name];
        const std::string name = unique(joint ? joint->name : edge.name + "_joint");
        if (!joint || !joint->moves()) {
            robot.add(describedJoint(name, edge));
        } else if (const Eigen::Translation3d childFromAxis(joint->childFromJoint.translation());
                   childFromAxis.vector().isZero()) {
            addMotion(robot.add(describedJoint(name, edge)), world, *joint);
        } else if (use == DescriptionUse::Live) { // an extra link would be missing from TF in RViz
            robot.add(describedJoint(name, edge)).set("type", "floating");
        } else { // a URDF joint rotates about its child's origin, so insert a link at the axis
            const std::string axis = name + "_axis";
            robot.add(named("link", axis));
            addMotion(
                robot.add(describedJoint(name, {edge.parent, axis, edge.parentFromFrame * childFromAxis})),
                world, *joint);
            robot.add(describedJoint(unique(axis), {axis, edge.name, Pose(childFromAxis.inverse())}));
        }
    }
    return printXmlDocument(robot);
}

} // namespace rigsight
