#include "core/io/urdf/urdf_reader.h"

#include "core/base/text.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/io/joint_types.h"
#include "core/io/sdf/material_scripts.h"
#include "core/io/sdf/sdf_parts.h"
#include "core/io/sdf/sdf_pose.h"
#include "core/io/sdf/sdf_shapes.h"
#include "core/io/sensor_reader.h"
#include "core/model/world.h"

#include <fmt/core.h>
#include <ranges>
#include <set>

namespace rigsight {
namespace {

/// Sets `lumpedInto` on each URDF link that Gazebo merges into its parent, and warns if merging gives two
/// sensors the same name. The links themselves are not merged.
void lumpFixedJoints(Reader& reader, int tree) {
    World& world = reader.world();
    std::set<std::string> preserved;
    for (const Element* block : world.trees[tree].root->childrenNamed("gazebo"))
        if (reader.flag(block, "preserveFixedJoint", false) ||
            reader.flag(block, "disableFixedJointLumping", false))
            preserved.insert(block->attribute("reference"));

    std::multimap<int, int> mergedInto;
    std::set<int> merged;
    for (const Joint& joint : world.joints)
        if (joint.tree == tree && joint.type == Joint::Type::Fixed && joint.parent != none &&
            joint.child != none && world.links[joint.parent].name != "world" &&
            !preserved.contains(joint.name) && merged.insert(joint.child).second)
            mergedInto.emplace(joint.parent, joint.child);
    for (const auto& [survivor, first] : mergedInto) {
        for (std::vector<int> below(merged.contains(survivor) ? 0 : 1, first); !below.empty();) {
            const int link = below.back();
            below.pop_back();
            world.links[link].lumpedInto = survivor;
            for (auto [child, end] = mergedInto.equal_range(link); child != end; ++child)
                below.push_back(child->second);
        }
    }

    std::map<std::string, const Sensor*> byGazeboId;
    for (const Sensor& sensor : world.sensors) {
        if (sensor.tree != tree)
            continue;
        if (const Sensor* other = byGazeboId.emplace(world.gazeboIdOf(sensor), &sensor).first->second;
            other->link != sensor.link)
            reader.problems().warning(
                sensor.where, "name-duplicate",
                fmt::format(
                    "Gazebo merges fixed links, so this sensor and the one on {} both become {}; rename one",
                    inQuotes(world.links[other->link].name), inQuotes(world.gazeboIdOf(sensor))));
    }
}

class UrdfReader {
public:
    UrdfReader(Reader& reader, int tree)
        : reader_(reader),
          world_(reader.world()),
          robot_(*world_.trees[tree].root),
          tree_(tree),
          model_(world_.trees[tree].model) {}

    void read() {
        if (model_ == none)
            addModel();
        modelId_ = world_.models[model_].id;
        collectMaterials();
        for (const Element* link : robot_.childrenNamed("link"))
            readLink(*link);
        if (robot_.implied || links_.empty())
            implyLinks();
        for (const Element* joint : robot_.childrenNamed("joint"))
            readJoint(*joint);
        for (const auto& entry : joints_)
            readMimic(world_.joints[entry.second]);
        placeLinks();
        for (const Element* block : robot_.childrenNamed("gazebo"))
            readGazeboBlock(*block);
        lumpFixedJoints(reader_, tree_);
        for (const Element* sensor : robot_.childrenNamed("sensor"))
            reader_.warning(*sensor, "element-ignored",
                            "Gazebo reads a <sensor> only inside a <gazebo reference> block");
    }

private:
    struct ParentJoint {
        int joint;
        Pose parentFromChild;
    };

    void addModel() {
        // A file that is only a part of a robot need not name it.
        std::string name = robot_.child("link") ? reader_.nameOf(robot_, "robot") : robot_.attribute("name");
        if (name.empty())
            name = "robot";
        model_ = static_cast<int>(world_.models.size());
        world_.models.push_back({.name = name,
                                 .id = reader_.idFor(robot_, "", name),
                                 .where = reader_.at(robot_),
                                 .element = reader_.keep(robot_),
                                 .tree = tree_});
    }

    /// Creates implied links for those that a partial robot refers to but that are defined in another file.
    void implyLinks() {
        const auto imply = [&](const std::string& name, const Element& user) {
            if (!name.empty() && !links_.contains(name))
                readLink(reader_.hold(
                    Element{.name = "link", .span = user.span, .implied = true}.set("name", name)));
        };
        std::set<std::string> jointNames;
        for (const Element* joint : robot_.childrenNamed("joint")) {
            jointNames.insert(joint->attribute("name"));
            for (const char* end : {"parent", "child"})
                if (const Element* link = joint->child(end))
                    imply(link->attribute("link"), *link);
        }
        for (const Element* block : robot_.childrenNamed("gazebo"))
            if (!jointNames.contains(block->attribute("reference")))
                imply(block->attribute("reference"), *block);
    }

    void readMimic(Joint& joint) {
        if (const Element* mimic = joint.element->child("mimic")) {
            joint.multiplier = reader_.number(mimic, "@multiplier", 1);
            joint.offset = reader_.number(mimic, "@offset", 0);
            joint.leader = findLeader(reader_, *mimic, modelId_);
        }
    }

    Pose originOf(const Element& owner) {
        const Element* origin = owner.child("origin");
        return poseAt(reader_.vector(origin, "@xyz", Vec3::Zero()),
                      reader_.vector(origin, "@rpy", Vec3::Zero()));
    }

    /// A material defined inside one visual may be used by name in any other.
    void collectMaterials() {
        const auto collect = [&](const Element& owner) {
            for (const Element* material : owner.childrenNamed("material"))
                if (!material->children.empty())
                    materials_.emplace(material->attribute("name"), material);
        };
        collect(robot_);
        for (const Element* link : robot_.childrenNamed("link"))
            for (const Element* visual : link->childrenNamed("visual"))
                collect(*visual);
    }

    std::optional<Material> readMaterial(const Element* element) {
        if (element && element->children.empty()) {
            const auto named = materials_.find(element->attribute("name"));
            if (named == materials_.end())
                reader_.warning(*element, "material-unknown",
                                fmt::format("no material is named {}", inQuotes(element->attribute("name"))));
            element = named == materials_.end() ? nullptr : named->second;
        }
        if (!element)
            return std::nullopt;
        Material material{.diffuse = Colour::Ones()};
        if (const Element* texture = element->child("texture");
            texture && !texture->attribute("filename").empty())
            material.albedoMap = reader_.findFile(*texture, texture->attribute("filename"), "texture");
        if (const auto rgba = reader_.colour(element->child("color"), "@rgba")) {
            material.diffuse = rgba->head<3>();
            material.opacity = rgba->w();
        } else if (material.albedoMap.empty()) {
            return std::nullopt;
        }
        return material;
    }

    Shape readShape(const Element& owner) {
        const Element* shape = shapeElementOf(reader_, owner);
        if (!shape)
            return {};
        const auto size = [&](std::string_view name) {
            return reader_.number(shape, name, 0, Reader::notNegative);
        };
        if (shape->name == "box")
            return BoxShape{reader_.vector(shape, "@size", Vec3::Zero(), Reader::notNegative)};
        if (shape->name == "sphere")
            return SphereShape{size("@radius")};
        if (shape->name == "cylinder")
            return CylinderShape{size("@radius"), size("@length")};
        if (shape->name == "capsule")
            return CapsuleShape{size("@radius"), size("@length")};
        if (shape->name == "mesh") {
            const std::string& uri = shape->attribute("filename");
            return MeshShape{uri, reader_.findFile(*shape, uri, "mesh"),
                             reader_.vector(shape, "@scale", Vec3::Ones())};
        }
        reader_.error(*shape, "geometry-unsupported", fmt::format("URDF has no <{}> geometry", shape->name));
        return {};
    }

    void readLink(const Element& element) {
        Link link{.name = reader_.nameOf(element, "link"),
                  .model = model_,
                  .where = reader_.at(element),
                  .element = reader_.keep(element),
                  .tree = tree_};
        link.id = reader_.idFor(element, modelId_, link.name);
        for (const Element* visual : element.childrenNamed("visual"))
            link.visuals.push_back({.name = visual->attribute("name"),
                                    .linkFromVisual = originOf(*visual),
                                    .shape = readShape(*visual),
                                    .material = readMaterial(visual->child("material")),
                                    .where = reader_.at(*visual),
                                    .element = reader_.keep(*visual)});
        for (const Element* collision : element.childrenNamed("collision"))
            link.collisions.push_back(
                {collision->attribute("name"), originOf(*collision), readShape(*collision)});
        if (const Element* inertial = element.child("inertial"))
            link.inertial = {originOf(*inertial),
                             reader_.number(inertial->child("mass"), "@value", 0, {0, Reader::anyNumber.max}),
                             readInertia(reader_, inertial->child("inertia"), "@")};
        links_.emplace(link.name, static_cast<int>(world_.links.size()));
        world_.links.push_back(std::move(link));
    }

    std::string noSuchLink(const std::string& name) const {
        const auto names = std::views::keys(links_);
        return fmt::format("no link is named {}{}", inQuotes(name),
                           didYouMean(name, {names.begin(), names.end()}));
    }

    int linkAt(const Element& joint, std::string_view end) {
        const Element* element = joint.child(end);
        if (!element) {
            reader_.error(joint, "value-invalid",
                          fmt::format("the joint {} has no <{}>", inQuotes(joint.attribute("name")), end));
            return none;
        }
        if (const auto found = links_.find(element->attribute("link")); found != links_.end())
            return found->second;
        reader_.error(*element, "frame-unknown", noSuchLink(element->attribute("link")));
        return none;
    }

    void readJoint(const Element& element) {
        Joint joint{.name = reader_.nameOf(element, "joint"),
                    .type = readJointType(reader_, element),
                    .model = model_,
                    .parent = linkAt(element, "parent"),
                    .child = linkAt(element, "child"),
                    .where = reader_.at(element),
                    .element = reader_.keep(element),
                    .tree = tree_};
        joint.id = reader_.idFor(element, modelId_, joint.name);
        if (joint.moves())
            joint.axis = reader_.direction(element.child("axis"), "@xyz", Vec3::UnitX());
        if (joint.moves() && joint.type != Joint::Type::Continuous) {
            joint.lower = readJointLimit(reader_, element.child("limit"), "@lower", 0);
            joint.upper = readJointLimit(reader_, element.child("limit"), "@upper", 0);
        }
        const auto index = static_cast<int>(world_.joints.size());
        if (joint.child != none &&
            !parentJoints_.emplace(joint.child, ParentJoint{index, originOf(element)}).second)
            reader_.error(element, "frame-cycle",
                          fmt::format("the link {} already has a parent joint",
                                      inQuotes(world_.links[joint.child].name)));
        joints_.emplace(joint.name, index);
        world_.joints.push_back(std::move(joint));
    }

    /// Computes each link's pose in the model frame from its parent's, working down from the root links.
    void placeLinks() {
        std::multimap<int, int> childrenOf;
        std::vector<int> ready{none};
        for (const auto& [name, link] : links_) {
            if (const auto parent = parentJoints_.find(link); parent != parentJoints_.end())
                childrenOf.emplace(world_.joints[parent->second.joint].parent, link);
            else
                ready.push_back(link);
        }
        while (!ready.empty()) {
            const int parent = ready.back();
            ready.pop_back();
            const Pose modelFromParent =
                parent == none ? Pose::Identity() : world_.links[parent].modelFromLink;
            for (auto [child, end] = childrenOf.equal_range(parent); child != end; ++child) {
                world_.links[child->second].modelFromLink =
                    modelFromParent * parentJoints_.at(child->second).parentFromChild;
                ready.push_back(child->second);
            }
            childrenOf.erase(parent);
        }
        if (!childrenOf.empty()) {
            const Joint& joint = world_.joints[parentJoints_.at(childrenOf.begin()->second).joint];
            reader_.problems().error(
                joint.where, "frame-cycle",
                fmt::format("the joint {} is in or below a loop of joints", inQuotes(joint.name)));
        }
    }

    /// Returns the index of the link with this name, or of the child of the joint with this name, or `none`.
    int frameNamed(const std::string& name) const {
        if (const auto link = links_.find(name); link != links_.end())
            return link->second;
        const auto joint = joints_.find(name);
        return joint == joints_.end() ? none : world_.joints[joint->second].child;
    }

    Pose linkFromFrame(int link, const SdfPose& pose) {
        if (pose.relativeTo.empty())
            return Pose::Identity();
        const int frame = frameNamed(pose.relativeTo);
        if (frame == none && pose.relativeTo != "__model__") {
            reader_.error(*pose.element, "frame-unknown", noSuchLink(pose.relativeTo));
            return Pose::Identity();
        }
        return world_.links[link].modelFromLink.inverse() *
               (frame == none ? Pose::Identity() : world_.links[frame].modelFromLink);
    }

    void readGazeboBlock(const Element& block) {
        const std::string& reference = block.attribute("reference");
        if (reference.empty()) {
            Model& model = world_.models[model_];
            readLabelAndTemperature(reader_, block, model.label, model.heat);
            reader_.listPlugins(block, modelId_);
            if (block.child("pose"))
                model.worldFromModel = readPose(reader_, block.child("pose")).value();
            for (const Element* sensor : block.childrenNamed("sensor"))
                reader_.warning(
                    *sensor, "element-ignored",
                    "this sensor's <gazebo> block has no reference to a link, so Gazebo drops it");
            return;
        }
        const int link = frameNamed(reference);
        if (link == none) {
            reader_.warning(block, "gazebo-reference-unknown",
                            "Gazebo silently ignores this block: " + noSuchLink(reference));
            return;
        }
        const int joint = links_.contains(reference) ? none : joints_.at(reference);
        reader_.listPlugins(block, world_.links[link].id);
        for (const Element& child : block.children) {
            if (isSensor(child)) {
                Sensor sensor = readSensor(
                    reader_, child, joint == none ? world_.links[link].id : world_.joints[joint].id, tree_);
                sensor.link = link;
                sensor.joint = joint;
                sensor.linkFromMount = linkFromFrame(link, readPose(reader_, sensor.element->child("pose")));
                world_.sensors.push_back(std::move(sensor));
            } else if (joint == none) {
                readLinkExtra(child, link);
            }
        }
    }

    void readLinkExtra(const Element& child, int link) {
        if (child.name == "visual") {
            for (Visual& visual : world_.links[link].visuals)
                readAppearance(reader_, child, visual);
            reader_.listPlugins(child, world_.links[link].id);
        } else if (child.name == "material") {
            const auto material = child.children.empty() ? readScriptMaterial(reader_, child)
                                                         : readSdfMaterial(reader_, &child);
            for (Visual& visual : world_.links[link].visuals)
                visual.material = material ? material : visual.material;
        } else if (child.name == "laserRetro" || child.child("laser_retro")) {
            for (Collision& collision : world_.links[link].collisions)
                collision.laserRetro = static_cast<float>(
                    reader_.number(&child, child.children.empty() ? "" : "laser_retro", 0));
        } else if (child.name == "light") {
            Light& light = world_.lights.emplace_back(readLight(reader_, child, tree_));
            light.link = link;
            light.parentFromLight = poseOnLink(link, child);
        } else if (child.name == "projector") {
            Projector& projector = world_.projectors.emplace_back(readProjector(reader_, child));
            projector.link = link;
            projector.linkFromProjector = poseOnLink(link, child);
        }
    }

    Pose poseOnLink(int link, const Element& owner) {
        const SdfPose pose = readPose(reader_, owner.child("pose"));
        return linkFromFrame(link, pose) * pose.value();
    }

    Reader& reader_;
    World& world_;
    const Element& robot_;
    int tree_;
    int model_;
    std::string modelId_;
    std::map<std::string, const Element*> materials_;
    std::map<std::string, int> links_;
    std::map<std::string, int> joints_;
    /// Each link's parent joint and origin, keyed by the link's index.
    std::map<int, ParentJoint> parentJoints_;
};

} // namespace

void readUrdf(Reader& reader, int tree) {
    UrdfReader(reader, tree).read();
}

} // namespace rigsight
