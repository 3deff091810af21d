// Converts an SDF model to a URDF robot.

#include "core/base/files/files.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/export/whole/conversion.h"
#include "core/gazebo/gazebo_names.h"
#include "core/io/geometry_writer.h"
#include "core/io/model_frames.h"
#include "core/io/sdf/sdf_pose.h"
#include "core/model/world.h"
#include "core/text/xml/element_path.h"

#include <fmt/core.h>

#include <utility>

namespace rigsight {
namespace {

class UrdfConverter {
public:
    UrdfConverter(const World& world, int model, const Element& ported, Diagnostics& notes)
        : world_(world),
          index_(model),
          ported_(ported),
          notes_(notes),
          robot_(named("robot", world.models[model].name)) {}

    Element convert() {
        if (std::ranges::count(world_.models, index_, &Model::parent) > 0)
            refuse(world_.models[index_].where, "holds other models");
        for (const Joint& joint : world_.joints)
            if (joint.model == index_ && joint.child != none &&
                !carriers_.emplace(joint.child, &joint).second)
                refuse(joint.where, "has a link with two parent joints");
        for (int index = 0; std::cmp_less(index, world_.links.size()); ++index)
            if (world_.links[index].model == index_) {
                addLink(index);
                hang(index);
            }
        Element block{.name = "gazebo"};
        if (const Pose start = root_ == none ? Pose::Identity()
                                             : world_.models[index_].worldFromModel * modelFromUrdf(root_);
            !start.isApprox(Pose::Identity()))
            block.add(poseElement(start, false)); // a URDF's origin is its root link
        for (const Element& child : ported_.children)
            if (child.name == "frame")
                addFrame(child);
            else if (child.name == "plugin" || child.name == "static" || child.name == "self_collide")
                block.add(child);
        if (!block.children.empty())
            robot_.add(std::move(block));
        return std::move(robot_);
    }

private:
    [[noreturn]] static void refuse(const SourceLocation& where, std::string_view why) {
        throw Failure(where, "export-unsupported",
                      fmt::format("this model {}, which URDF cannot; export it as SDF", why));
    }

    /// Returns the pose of the URDF link frame in the SDF link frame. In URDF, a link's frame is that of its
    /// parent joint.
    Pose linkFromUrdf(int link) const {
        return carriers_.contains(link) ? carriers_.at(link)->childFromJoint : Pose::Identity();
    }
    Pose modelFromUrdf(int link) const { return world_.links[link].modelFromLink * linkFromUrdf(link); }

    const Element* portedPart(const std::string& tag, const std::string& name) const {
        return PathStep{tag, 0, name}.findIn(ported_);
    }

    void addLink(int index) {
        const Link& link = world_.links[index];
        const Pose urdfFromLink = linkFromUrdf(index).inverse();
        Element element = named("link", link.name);
        Inertial inertial = link.inertial.value_or(Inertial());
        inertial.linkFromInertial = urdfFromLink * inertial.linkFromInertial;
        element.add(inertialElement(inertial, true));
        bool exact = true;
        for (const Visual& visual : link.visuals) {
            Element& own = element.add(named("visual", visual.name));
            own.children = {poseElement(urdfFromLink * visual.linkFromVisual, true),
                            geometryElement(visual.shape, true, exact)};
            if (!visual.material)
                continue;
            Element& material = own.add(named("material", link.name + "_" + visual.name));
            material.add("color").set("rgba", sdfMaterialElement(*visual.material).childText("diffuse"));
            if (!visual.material->albedoMap.empty())
                material.add("texture").set("filename", fs::absolute(visual.material->albedoMap).string());
        }
        for (const Collision& collision : link.collisions)
            element.add(named("collision", collision.name)).children = {
                poseElement(urdfFromLink * collision.linkFromCollision, true),
                geometryElement(collision.shape, true, exact)};
        if (!exact)
            notes_.warning(link.where, "export-caveat",
                           fmt::format("the link {} has a shape that URDF lacks, and gets the nearest",
                                       inQuotes(link.name)));
        robot_.add(std::move(element));
        if (const Element* ported = portedPart("link", link.name))
            addExtras(*ported, index);
    }

    void addExtras(const Element& holder, int link) {
        Element block{.name = "gazebo"};
        for (const Element& child : holder.children) {
            if (child.name == "sensor" || child.name == "light" || child.name == "projector") {
                Element& copy = block.add(child);
                const auto base = findFrame(world_, index_, textAt(copy, "pose/@relative_to"));
                const Pose modelFromBase =
                    base && base->modelFromFrame ? *base->modelFromFrame : world_.links[link].modelFromLink;
                const Pose pose = poseFromXyzRpy(xyzRpyIn(copy.child("pose")));
                dropValue(copy, pathOf("pose"));
                copy.add(poseElement(
                    holder.name == "joint" ? pose : modelFromUrdf(link).inverse() * modelFromBase * pose,
                    false));
                renameCollisions(copy, world_.links[link]);
            } else if (child.name == "visual" && child.child("plugin")) {
                Element& visual = block.add("visual");
                std::ranges::copy_if(child.children, std::back_inserter(visual.children),
                                     [](const Element& part) { return part.name == "plugin"; });
            } else if (child.name == "collision" && child.child("surface")) {
                block.add("collision").add(*child.child("surface"));
            }
        }
        if (holder.name == "joint" && holder.attribute("type") == "fixed")
            block.add("preserveFixedJoint", "true");
        if (!block.children.empty())
            robot_.add(std::move(block.set("reference", holder.attribute("name"))));
    }

    static void renameCollisions(Element& sensor, const Link& link) {
        forEachElement(sensor, [&](Element& part) {
            if (const auto own = std::ranges::find(link.collisions, part.value.text, &Collision::name);
                part.name == "collision" && own != link.collisions.end())
                part.value.text =
                    gazeboCollisionName(own->name, link.name, link.name, own - link.collisions.begin());
        });
    }

    /// Adds the link's parent joint. A URDF is one tree, so the first link without a parent becomes the root,
    /// and later ones are fixed to it.
    void hang(int index) {
        const Link& link = world_.links[index];
        const Joint* joint = carriers_.contains(index) ? carriers_.at(index) : nullptr;
        if (!joint && std::exchange(root_, root_ == none ? index : root_) == none)
            return;
        const int parent = joint ? joint->parent : root_;
        if (parent == none && !PathStep{"link", 0, "world"}.findIn(robot_))
            robot_.add(named("link", "world"));
        const Pose modelFromParent =
            parent == none ? world_.models[index_].worldFromModel.inverse() : modelFromUrdf(parent);
        Element element = frameElements(link.name, parent == none ? "world" : world_.links[parent].name,
                                        modelFromParent.inverse() * modelFromUrdf(index), true)
                              .back();
        if (joint)
            element.set("name", joint->name);
        if (joint && joint->type == Joint::Type::Other)
            notes_.warning(joint->where, "export-caveat",
                           fmt::format("URDF has no joint like {}, so it is fixed", inQuotes(joint->name)));
        if (joint && joint->moves())
            addAxis(element, *joint);
        robot_.add(std::move(element));
        if (const Element* ported = joint ? portedPart("joint", joint->name) : nullptr)
            addExtras(*ported, index);
    }

    void addAxis(Element& element, const Joint& joint) const {
        const bool endless = joint.type != Joint::Type::Prismatic && joint.upper - joint.lower > 1e6;
        element.set("type", joint.type == Joint::Type::Prismatic ? "prismatic" : "revolute");
        element.add("axis").set("xyz", formatNumbers(std::span(joint.axis.data(), 3)));
        Element& limit = element.add("limit");
        for (const std::string name : {"effort", "velocity"}) { // in SDF, -1 means no limit
            const double most = parseNumber(textAt(*joint.element, "axis/limit/" + name)).value_or(-1);
            limit.set(name, formatNumber(most > 0 && most < 1e9 ? most : 1e9));
        }
        if (endless)
            element.set("type", "continuous");
        else
            limit.set("lower", formatNumber(std::max(joint.lower, -1e9)))
                .set("upper", formatNumber(std::min(joint.upper, 1e9)));
        for (const std::string name : {"damping", "friction"})
            if (const std::string& text = textAt(*joint.element, "axis/dynamics/" + name); !text.empty())
                putValue(element, pathOf("dynamics/@" + name), text);
        if (joint.leader != none)
            element.add("mimic")
                .set("joint", world_.joints[joint.leader].name)
                .set("multiplier", formatNumber(joint.multiplier))
                .set("offset", formatNumber(joint.offset));
    }

    void addFrame(const Element& frame) {
        const auto link = std::ranges::find_if(world_.links, [&](const Link& each) {
            return each.model == index_ && each.name == frame.attribute("attached_to");
        });
        if (link == world_.links.end())
            return;
        const auto known = findFrame(world_, index_, frame.attribute("name"));
        const Pose modelFromFrame = known && known->modelFromFrame
                                        ? *known->modelFromFrame
                                        : link->modelFromLink * poseFromXyzRpy(xyzRpyIn(frame.child("pose")));
        for (const Element& part : frameElements(
                 frame.attribute("name"), link->name,
                 modelFromUrdf(static_cast<int>(link - world_.links.begin())).inverse() * modelFromFrame,
                 true))
            robot_.add(part);
    }

    const World& world_;
    int index_;
    const Element& ported_;
    Diagnostics& notes_;
    Element robot_;
    std::map<int, const Joint*> carriers_; ///< Each link's parent joint, by link index.
    int root_ = none;
};

} // namespace

Element urdfFromSdf(const World& world, int model, const Element& ported, Diagnostics& notes) {
    return UrdfConverter(world, model, ported, notes).convert();
}

} // namespace rigsight
