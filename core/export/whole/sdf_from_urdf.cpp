// Converts a URDF robot to an SDF model.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/export/whole/conversion.h"
#include "core/gazebo/gazebo_names.h"
#include "core/gazebo/plugins/plugin_table.h"
#include "core/io/geometry_writer.h"
#include "core/io/model_frames.h"
#include "core/model/world.h"
#include "core/text/xml/element_path.h"

#include <fmt/core.h>

#include <utility>

namespace rigsight {
namespace {

using KeyPaths = std::map<std::string, std::string>;

/// The SDF path for each setting of a URDF `<gazebo>` block.
const KeyPaths collisionKeys{{"mu1", "surface/friction/ode/mu"},
                             {"mu2", "surface/friction/ode/mu2"},
                             {"fdir1", "surface/friction/ode/fdir1"},
                             {"kp", "surface/contact/ode/kp"},
                             {"kd", "surface/contact/ode/kd"},
                             {"minDepth", "surface/contact/ode/min_depth"},
                             {"maxVel", "surface/contact/ode/max_vel"},
                             {"maxContacts", "max_contacts"},
                             {"laserRetro", "laser_retro"}};
const KeyPaths linkKeys{{"selfCollide", "self_collide"}, {"dampingFactor", "velocity_decay/linear"}};
const KeyPaths jointKeys{{"provideFeedback", "physics/provide_feedback"},
                         {"implicitSpringDamper", "physics/ode/implicit_spring_damper"},
                         {"springStiffness", "axis/dynamics/spring_stiffness"},
                         {"springReference", "axis/dynamics/spring_reference"},
                         {"stopCfm", "physics/ode/limit/cfm"},
                         {"stopErp", "physics/ode/limit/erp"},
                         {"fudgeFactor", "physics/ode/fudge_factor"}};

/// Adds `child` to `holder`, replacing earlier children with the same tag. Plugins accumulate instead.
void mergeInto(Element& holder, const Element& child) {
    if (child.name != "plugin")
        std::erase_if(holder.children, [&](const Element& old) { return old.name == child.name; });
    holder.add(child);
}

class SdfConverter {
public:
    SdfConverter(const World& world, int model, const Element& ported, const Target& target,
                 Diagnostics& notes)
        : world_(world),
          index_(model),
          ported_(ported),
          target_(target),
          notes_(notes),
          model_(named("model", world.models[model].name)) {}

    Element convert() {
        for (int index = 0; std::cmp_less(index, world_.links.size()); ++index)
            if (const Link& link = world_.links[index];
                link.model == index_ && link.lumpedInto == none && link.name != "world")
                addLink(index);
        for (const Joint& joint : world_.joints)
            if (joint.model == index_ && joint.parent != none && joint.child != none &&
                world_.links[joint.child].lumpedInto == none)
                addJoint(joint);
        for (const Element* extra : extrasOf(""))
            followMergedLinks(model_.add(*extra));
        for (const char* tag : {"transmission", "ros2_control"})
            if (ported_.child(tag))
                notes_.warning(
                    world_.models[index_].where, "export-dropped",
                    fmt::format("SDF has no <{}>; keep giving the URDF to ROS as the robot's description",
                                tag));
        return std::move(model_);
    }

private:
    std::vector<const Element*> extrasOf(const std::string& reference) const {
        std::vector<const Element*> extras;
        for (const Element* block : ported_.childrenNamed("gazebo"))
            for (const Element& child : block->children)
                if (block->attribute("reference") == reference)
                    extras.push_back(&child);
        return extras;
    }

    /// Redirects a plugin from a lumped link to the link that absorbed it. The lumped link remains as a
    /// frame, but a plugin cannot name a frame in place of a link.
    void followMergedLinks(Element& plugin) {
        const PluginType* type = pluginTypeOf(plugin, target_.generation);
        if (!type || type->generation == Generation::Sim || type->family == "diff_drive" ||
            type->family == "planar_move")
            return;
        for (Element& setting : plugin.children) {
            const PluginParam* row = type->withKey(setting.name);
            const std::string name = setting.value.text.substr(0, setting.value.text.find('/'));
            const auto link = std::ranges::find_if(
                world_.links, [&](const Link& each) { return each.model == index_ && each.name == name; });
            if (!row || (row->role != "body" && row->role != "projector") || link == world_.links.end() ||
                link->lumpedInto == none)
                continue;
            setting.value.text.replace(0, name.size(), world_.links[link->lumpedInto].name);
            notes_.warning(link->where, "export-caveat",
                           fmt::format("the link {} is merged away, so the plugin {} now takes {}; "
                                       "preserveFixedJoint would keep it",
                                       inQuotes(name), inQuotes(plugin.attribute("name")),
                                       inQuotes(world_.links[link->lumpedInto].name)));
        }
    }

    void addLink(int index) {
        const Link& link = world_.links[index];
        Element element = named("link", link.name);
        element.add(poseElement(link.modelFromLink, false));
        Inertial inertial = mergedInertialOf(world_, index);
        if (inertial.mass <= 0) {
            inertial = {.mass = 0.001, .inertia = Eigen::Matrix3d::Identity() * 1e-6};
            notes_.note(link.where, "export-caveat",
                        fmt::format("the link {} has no mass, and is given one gram", inQuotes(link.name)));
        }
        element.add(inertialElement(inertial, false));
        addParts(element, link, link);
        std::vector<Element> frames;
        for (const Link& part : world_.links) {
            if (part.lumpedInto != index)
                continue;
            addParts(element, part, link);
            frames.push_back(
                frameElements(part.name, link.name, link.modelFromLink.inverse() * part.modelFromLink, false)
                    .front());
        }
        model_.add(std::move(element));
        std::ranges::move(frames, std::back_inserter(model_.children));
    }

    Element solidOf(const std::string& tag, const std::string& name, const Pose& pose, const Shape& shape,
                    const SourceLocation& where) {
        bool exact = true;
        Element solid = named(tag, name);
        solid.add(poseElement(pose, false));
        if (const auto* capsule = std::get_if<CapsuleShape>(&shape);
            capsule && target_.dialect == Dialect::Gz) {
            putValue(solid, pathOf("geometry/capsule/radius"), formatNumber(capsule->radius));
            putValue(solid, pathOf("geometry/capsule/length"), formatNumber(capsule->length));
        } else {
            solid.add(geometryElement(shape, false, exact));
        }
        if (!exact)
            notes_.warning(where, "export-caveat",
                           "a shape that URDF does not define becomes the nearest that it does");
        return solid;
    }

    void addParts(Element& element, const Link& part, const Link& survivor) {
        const Pose survivorFromPart = survivor.modelFromLink.inverse() * part.modelFromLink;
        const size_t first = element.children.size();
        for (const Collision& collision : part.collisions)
            element.add(solidOf("collision",
                                gazeboCollisionName(collision.name, part.name, survivor.name,
                                                    element.childrenNamed("collision").size()),
                                survivorFromPart * collision.linkFromCollision, collision.shape, part.where));
        for (const Visual& visual : part.visuals) {
            Element& own = element.add(solidOf(
                "visual", fmt::format("{}_visual_{}", part.name, element.childrenNamed("visual").size()),
                survivorFromPart * visual.linkFromVisual, visual.shape, visual.where));
            if (visual.material)
                own.add(sdfMaterialElement(*visual.material));
        }
        const size_t end = element.children.size();
        for (const Element* extra : extrasOf(part.name)) {
            for (size_t i = first; i < end; ++i)
                addToSolid(element.children[i], *extra);
            Element copy = *extra;
            const std::vector<std::string> names =
                gazeboCollisionNamesOf(world_, static_cast<int>(&part - world_.links.data()));
            if (const std::string felt = textAt(copy, "contact/collision");
                !felt.empty() && names.size() == 1)
                putValue(copy, pathOf("contact/collision"), names.front());
            addToLink(element, copy, &part == &survivor ? "" : part.name);
        }
    }

    void addToSolid(Element& solid, const Element& extra) const {
        if (solid.name == "collision" && collisionKeys.contains(extra.name))
            putValue(solid, pathOf(collisionKeys.at(extra.name)),
                     extra.value.text.empty() ? extra.attribute("value") : extra.value.text);
        if (solid.name == "visual" && extra.name == "material" && extra.value.text.starts_with("Gazebo/") &&
            target_.dialect == Dialect::Classic) {
            putValue(solid, pathOf("material/script/name"), extra.value.text);
            putValue(solid, pathOf("material/script/uri"), "file://media/materials/scripts/gazebo.material");
        }
        if (extra.name == solid.name)
            for (const Element& child : extra.children)
                if (child.name != "material" || child.child("pbr"))
                    mergeInto(solid, child);
    }

    /// Applies one child of a `<gazebo>` block to an SDF link. `frame` is the frame of the lumped link that
    /// the block referred to; empty if it referred to `link` itself.
    static void addToLink(Element& link, const Element& extra, const std::string& frame) {
        if (linkKeys.contains(extra.name)) {
            putValue(link, pathOf(linkKeys.at(extra.name)), extra.value.text);
        } else if (extra.name == "turnGravityOff") {
            putValue(link, pathOf("gravity"), parseBool(extra.value.text).value_or(false) ? "false" : "true");
        } else if (!collisionKeys.contains(extra.name) && extra.name != "material" &&
                   extra.name != "visual" && extra.name != "collision") {
            Element& copy = link.add(extra);
            const bool posed = copy.name == "sensor" || copy.name == "light" || copy.name == "projector";
            if (posed && !frame.empty() && textAt(copy, "pose/@relative_to").empty()) {
                if (copy.childText("pose").empty())
                    putValue(copy, pathOf("pose"), "0 0 0 0 0 0");
                putValue(copy, pathOf("pose/@relative_to"), frame);
            }
        }
    }

    void addJoint(const Joint& joint) {

        const bool taken = findFrame(world_, index_, joint.name).has_value();
        Element element = named("joint", taken ? joint.name + "_joint" : joint.name);
        if (taken || joint.type == Joint::Type::Other)
            notes_.warning(joint.where, "export-caveat",
                           taken ? "in SDF a joint cannot share a link's name, so it gains '_joint'"
                                 : "SDF has no floating or planar joint, so this one is fixed");
        element.set("type", joint.moves() ? "revolute" : "fixed");
        if (joint.type == Joint::Type::Prismatic)
            element.set("type", "prismatic");
        element.add("parent", world_.links[lumpedLinkOf(world_, joint.parent)].name);
        element.add("child", world_.links[joint.child].name);
        if (joint.moves())
            addAxis(element, joint);
        for (const Element* extra : extrasOf(joint.name))
            if (jointKeys.contains(extra->name))
                putValue(element, pathOf(jointKeys.at(extra->name)), extra->value.text);
            else if (extra->name != "preserveFixedJoint" && extra->name != "disableFixedJointLumping" &&
                     !taken)
                element.add(*extra);
        model_.add(std::move(element));
    }

    void addAxis(Element& element, const Joint& joint) {
        putValue(element, pathOf("axis/xyz"), formatNumbers(std::span(joint.axis.data(), 3)));
        putValue(element, pathOf("axis/limit/lower"), formatNumber(std::max(joint.lower, -1e16)));
        putValue(element, pathOf("axis/limit/upper"), formatNumber(std::min(joint.upper, 1e16)));
        for (const std::string path :
             {"limit/@effort", "limit/@velocity", "dynamics/@damping", "dynamics/@friction"})
            if (const std::string& text = textAt(*joint.element, path); !text.empty())
                putValue(element, pathOf("axis/" + replaceAll(path, "@", "")), text);
        if (joint.leader == none)
            return;
        if (target_.release < Release::Harmonic)
            return notes_.warning(joint.where, "export-dropped",
                                  fmt::format("{} has no mimic joints, so {} moves freely", target_.name,
                                              inQuotes(joint.name)));
        putValue(element, pathOf("axis/mimic/@joint"), world_.joints[joint.leader].name);
        for (const auto& [tag, number] :
             {std::pair{"multiplier", joint.multiplier}, {"offset", joint.offset}, {"reference", 0.0}})
            putValue(element, pathOf(fmt::format("axis/mimic/{}", tag)), formatNumber(number));
    }

    const World& world_;
    int index_;
    const Element& ported_;
    const Target& target_;
    Diagnostics& notes_;
    Element model_;
};

} // namespace

Element sdfFromUrdf(const World& world, int model, const Element& ported, const Target& target,
                    Diagnostics& notes) {
    return SdfConverter(world, model, ported, target, notes).convert();
}

} // namespace rigsight
