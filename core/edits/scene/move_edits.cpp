#include "core/edits/scene/move_edits.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/draft/draft.h"
#include "core/edits/draft/format_editor.h"
#include "core/edits/scene/mount.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/sensors/sensor_edits.h"
#include "core/gazebo/frame_ids.h"
#include "core/io/model_frames.h"
#include "core/io/sdf/sdf_pose.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/sensors/params/param.h"
#include "core/text/xml/xml_parser.h"

#include <fmt/format.h>

#include "core/edits/project/route_edits.h"
#include <algorithm>
#include <utility>

namespace rigsight {
namespace {

using Kind = Entity::Kind;

bool isSamePose(const Pose& a, const Pose& b) {
    return (a.matrix() - b.matrix()).cwiseAbs().maxCoeff() < 1e-6;
}

/// Formats numbers rounded to 1e-9, which hides the floating-point error of composed transforms.
std::string spelled(std::vector<double> numbers) {
    for (double& number : numbers)
        number = std::round(number * 1e9) / 1e9 + 0.0;
    return formatNumbers(numbers);
}

/// Returns the requested pose as text, in metres and radians. Throws Failure if it is invalid.
std::string wantedPose(const Move& move, const Mount& mount, const SourceLocation& where) {
    const Param param{.key = "pose", .type = ParamType::Pose};
    std::string text = withoutUnits(param, move.pose);
    if (splitWords(text).size() == 3)
        text +=
            move.relative ? " 0 0 0" : fmt::format(" {}", fmt::join(std::span(mount.xyzRpy).last(3), " "));
    auto sum = std::get<std::vector<double>>(requireSetting(param, text, where));
    if (!move.relative)
        return text;
    for (size_t i = 0; i < sum.size(); ++i)
        sum[i] = sum[i] == 0 ? mount.xyzRpy[i] : std::round((mount.xyzRpy[i] + sum[i]) * 1e9) / 1e9;
    return fmt::format("{}", fmt::join(sum, " "));
}

void writeOrigin(Draft& draft, const Mount& mount, const std::vector<std::string_view>& words) {
    const std::string xyz = join({words.begin(), words.begin() + 3}, " ");
    const std::string rpy = join({words.begin() + 3, words.end()}, " ");
    if (!draft.find(mount.holder.below("origin")))
        return draft.add(mount.holder, Element{.name = "origin"}.set("xyz", xyz).set("rpy", rpy));
    if (!std::ranges::equal(parseNumbers(xyz).value(), std::span(mount.xyzRpy).first(3)))
        draft.set(mount.holder.below("origin/@xyz"), xyz);
    if (!std::ranges::equal(parseNumbers(rpy).value(), std::span(mount.xyzRpy).last(3)))
        draft.set(mount.holder.below("origin/@rpy"), rpy);
}

void writePose(Draft& draft, const Mount& mount, const std::string& xyzRpy) {
    // A number that differs only by rounding keeps its old value, and so its original text.
    std::vector<std::string> words;
    for (const std::string_view word : splitWords(xyzRpy)) {
        const double now = mount.xyzRpy[words.size()];
        words.push_back(std::abs(parseNumber(word).value() - now) < 1e-9 ? fmt::format("{}", now)
                                                                         : std::string(word));
    }
    const std::string text = join(words, " ");
    if (parseNumbers(text) == mount.xyzRpy)
        return;
    const Place pose = mount.holder.below("pose");
    if (mount.holder.entity.kind == Kind::Sensor)
        assignValues(draft, mount.holder.entity.id, {{"pose", text}});
    else if (const FormatEditor* editor = formatEditorFor(draft.world(), mount.holder.entity))
        editor->place(draft, mount.holder.entity, poseFromXyzRpy(parseNumbers(text).value()));
    else if (mount.urdfOrigin)
        writeOrigin(draft, mount, splitWords(text));
    else if (const Element* written = draft.find(pose))
        draft.set(pose, poseTextFor(*written, text));
    else
        draft.add(mount.holder, {.name = "pose", .value = {text}},
                  mount.holder.inInclude ? Draft::Position::Last : Draft::Position::First);
}

/// Moves an entity to a world pose by editing its own mount, unless it is already there.
void bringTo(Draft& draft, const Entity& entity, const Pose& target) {
    const Pose now = worldFromEntity(draft.world(), entity);
    if (isSamePose(now, target))
        return;
    const Mount mount = ownMountOf(draft.world(), entity);
    const Pose written = poseFromXyzRpy(mount.xyzRpy);
    const Pose wanted =
        mount.worldFromFrame.inverse() * target * now.inverse() * mount.worldFromFrame * written;
    const auto numbers = xyzRpyOf(wanted);
    std::vector<double> xyzRpy(numbers.begin(), numbers.end());
    // Keep the written angles if the rotation is unchanged, since different angles can give the same
    // rotation.
    if (wanted.linear().isApprox(written.linear(), 1e-8))
        std::copy(mount.xyzRpy.begin() + 3, mount.xyzRpy.end(), xyzRpy.begin() + 3);
    writePose(draft, mount, spelled(std::move(xyzRpy)));
}

/// Returns the empty child link that exists only to be the sensor's frame_id, or `none` if there is none.
int ownFrameLinkOf(const World& world, const Entity& entity) {
    const Sensor* sensor = entity.kind == Kind::Sensor ? world.findSensor(entity.id) : nullptr;
    const std::string stamp = sensor ? anyFrameIdOf(*sensor->element) : "";
    for (const Joint& joint : stamp.empty() ? std::span<const Joint>() : world.joints) {
        const Link* link = joint.child == none ? nullptr : &world.links[joint.child];
        if (link && joint.parent == sensor->link && !joint.moves() && link->name == stamp &&
            link->visuals.empty() && link->collisions.empty() && linksBelow(world, joint.child).size() == 1 &&
            posesRoughlyEqual(link->modelFromLink,
                              world.links[sensor->link].modelFromLink * linkFromDataOf(*sensor)) &&
            std::ranges::count(world.sensors, stamp,
                               [](const Sensor& each) { return anyFrameIdOf(*each.element); }) == 1)
            return joint.child;
    }
    return none;
}

/// Returns the entities that must move rigidly with the mount, each with its pose in the moved entity's
/// frame.
std::vector<std::pair<Entity, Pose>> followersOf(const World& world, const Mount& mount) {
    const Pose movedFromWorld = worldFromEntity(world, mount.moved).inverse();
    const std::vector<int> carriers = parentJointsOf(world);
    std::vector<std::pair<Entity, Pose>> followers;
    const auto add = [&](const Entity& entity) {
        followers.emplace_back(entity, movedFromWorld * worldFromEntity(world, entity));
    };
    if (const int frame = ownFrameLinkOf(world, mount.moved); frame != none)
        add({Kind::Link, world.links[frame].id});
    for (const int link : mount.links) {
        add({Kind::Link, world.links[link].id});
        if (carriers[link] != none)
            add({Kind::Joint, world.joints[carriers[link]].id});
        for (const Sensor& sensor : world.sensors)
            if (sensor.link == link)
                add({Kind::Sensor, sensor.id});
    }
    return followers;
}

/// Chooses the mount to edit. A model with no parent joint cannot be reparented, but a sensor in it can.
Mount chooseMount(const World& world, const Entity& entity, const Move& move) {
    Mount whole = mountOf(world, entity);
    return move.sensorAlone || (move.parent && whole.joint == none) ? ownMountOf(world, entity) : whole;
}

/// Returns the element as written in its file, with comments. An element from xacro is returned as expanded.
Element withComments(const SourceSet& sources, const Element& element) {
    Element found = element;
    if (element.fromXacro)
        return found;
    for (const Element& root :
         parseXml(sources, element.span.file, {.allowFragment = true, .keepComments = true}))
        forEachElement(root, [&](const Element& candidate) {
            if (candidate.span == element.span)
                found = candidate;
        });
    return found;
}

class Mover {
public:
    Mover(Draft& draft, const Entity& entity, const Move& move)
        : draft_(draft),
          move_(move),
          entity_(entity),
          mount_(chooseMount(draft.world(), entity, move)),
          where_(draft.locate(sourceElementOf(draft.world(), mount_.holder).element.span)) {}

    void run() {
        const std::string pose = move_.pose.empty() ? "" : wantedPose(move_, mount_, where_);
        const auto followers = followersOf(draft_.world(), mount_);
        if (mount_.moved != entity_ && entity_.kind != Kind::Device)
            draft_.remark(fmt::format("this moves the {} {} as a whole", nounFor(mount_.moved.kind),
                                      inQuotes(mount_.moved.id)));
        std::optional<Pose> target;
        if (move_.parent)
            target = reparent(*move_.parent);
        if (!pose.empty())
            writePose(draft_, ownMountOf(draft_.world(), mount_.moved), pose);
        else if (target)
            bringTo(draft_, mount_.moved, *target);

        const Pose worldFromMoved = worldFromEntity(draft_.world(), mount_.moved);
        for (const auto& [follower, movedFromFollower] : followers)
            bringTo(draft_, follower, worldFromMoved * movedFromFollower);
        for (const auto& [follower, movedFromFollower] : followers)
            if (!isSamePose(worldFromEntity(draft_.world(), follower), worldFromMoved * movedFromFollower))
                refuse(fmt::format("the {} {} would not move with the rest", nounFor(follower.kind),
                                   inQuotes(follower.id)));
    }

private:
    [[noreturn]] void refuse(const std::string& reason) const {
        throw Failure(where_, "edit-ineffective", reason);
    }

    /// Attaches the moved entity to `parent`, and returns the world pose that it should have afterwards.
    Pose reparent(const Entity& parent) {
        const World& world = draft_.world();
        sourceElementOf(world, {parent});
        const bool bareSensor =
            mount_.moved.kind == Kind::Sensor && world.findSensor(entity_.id)->joint == none;
        if (!bareSensor && mount_.joint == none)
            refuse(fmt::format("no joint holds the {} {} to a link", nounFor(mount_.moved.kind),
                               inQuotes(mount_.moved.id)));
        if (std::ranges::count(mount_.links, indexOf(world, parent)) > 0)
            refuse(fmt::format("the link {} is part of what is being moved", inQuotes(parent.id)));
        const int oldLink =
            bareSensor ? world.findSensor(entity_.id)->link : world.joints[mount_.joint].parent;
        const Entity old{Kind::Link, world.links[oldLink].id};
        const Pose now = worldFromEntity(world, mount_.moved);
        const Pose target =
            move_.keepPlace ? now
                            : worldFromEntity(world, parent) * worldFromEntity(world, old).inverse() * now;
        if (old == parent)
            return target;
        if (bareSensor) {
            const int link = ownFrameLinkOf(world, mount_.moved);
            const std::optional<Mount> frame =
                link == none ? std::nullopt
                             : std::optional(ownMountOf(world, {Kind::Link, world.links[link].id}));
            remountSensor(parent);
            if (frame)
                rejoin(frame->holder, frame->joint, old, parent);
        } else {
            rejoin(mount_.holder, mount_.joint, old, parent);
        }
        return target;
    }

    /// Changes the parent of joint `index`. `placed` is the element whose pose may be relative to the old
    /// parent.
    void rejoin(const Place& placed, int index, const Entity& old, const Entity& parent) {
        const World& world = draft_.world();
        const Joint& joint = world.joints[index];
        const std::string scope = joint.model == none ? "" : world.models[joint.model].id + "::";
        if (!parent.id.starts_with(scope))
            refuse(fmt::format("the link {} is in another model than the joint {}", inQuotes(parent.id),
                               inQuotes(joint.id)));
        const Place own{{Kind::Joint, joint.id}};
        const std::string name = parent.id.substr(scope.size());
        if (world.trees[joint.tree].urdf)
            return draft_.set(own.below("parent/@link"), name);
        draft_.set(own.below("parent"), name);
        for (const Place& holder : {own, placed})
            if (const Element* pose = draft_.find(holder.below("pose"));
                pose && scope + pose->attribute("relative_to") == old.id)
                draft_.set(holder.below("pose/@relative_to"), name);
    }

    /// Reparents a sensor that has no link of its own. It is written inside its parent, so its text has to
    /// move.
    void remountSensor(const Entity& parent) {
        const World& world = draft_.world();
        const Sensor& sensor = *world.findSensor(entity_.id);
        const Link& link = world.links[indexOf(world, parent)];
        const Entity remounted{Kind::Sensor, link.id + "::" + sensor.name};
        if (indexOf(world, remounted) != none)
            throw Failure(where_, "name-duplicate",
                          fmt::format("a sensor is already named {}", inQuotes(remounted.id)));
        const Element& root = *world.trees[sensor.tree].root;
        const Element& block = *chainTo(root, *sensor.written).rbegin()[1];
        if (const FormatEditor* editor = formatEditorFor(world, entity_)) {
            if (link.model != world.links[sensor.link].model)
                refuse("a device stays on its own vehicle");
            editor->remount(draft_, entity_, std::string(link.name));
        } else if (block.name == "gazebo" && block.children.size() == 1 && !block.implied &&
                   link.tree == sensor.tree) {
            const Entity robot{Kind::Model, world.models[link.model].id};
            draft_.set(Place{robot, pathTo(root, block)}.below("@reference"), std::string(link.name));
        } else {
            const Element text = withComments(draft_.sources(), *sensor.written);
            removeSensor(draft_, entity_);
            addToLink(draft_, parent, text);
        }
        mount_.moved = remounted;
    }

    Draft& draft_;
    const Move& move_;
    const Entity& entity_;
    Mount mount_;
    SourceLocation where_;
};

} // namespace

Edit moveEntity(const Document& document, const Entity& entity, const Move& move, EditConsent consent) {
    const std::string label = fmt::format("Move {}", nounFor(entity.kind));
    const EditMaker moveIt = [&](const Document& now, EditConsent given) {
        return Draft::make(now, label, given, [&](Draft& draft) { Mover(draft, entity, move).run(); });
    };
    RoutePlan route = entity.kind == Kind::Model ? routeOf(document.world(), entity) : RoutePlan();
    if (route.points.empty())
        return moveIt(document, consent);
    // The route goes with its model. It turns about its first point, which a new pose also places.
    const EditMaker moveRoute = [&](const Document& now, EditConsent) {
        const Pose from = worldFromEntity(document.world(), entity);
        const Pose to = worldFromEntity(now.world(), entity);
        const Vec3 start = route.points[0];
        for (Vec3& point : route.points)
            point = to.linear() * from.linear().transpose() * (point - start) + to.translation() +
                    (move.relative ? Vec3(start - from.translation()) : Vec3::Zero());
        return setRoute(now, entity, route);
    };
    Edit edit = chainEdits(document, {moveIt, moveRoute}, consent);
    edit.label = label;
    return edit;
}

ParentChoices parentChoices(const World& world, const Entity& entity) try {
    const Mount mount = chooseMount(world, entity, {.parent = Entity{}});
    const Sensor* bare = mount.moved.kind == Kind::Sensor ? world.findSensor(entity.id) : nullptr;
    if (bare ? bare->joint != none : mount.joint == none)
        return {};
    ParentChoices choices{.current = bare ? bare->link : world.joints[mount.joint].parent};
    const int model = bare ? world.outermost(world.links[bare->link].model) : world.joints[mount.joint].model;
    for (int link = 0; std::cmp_less(link, world.links.size()); ++link)
        if (isWithin(world, world.links[link].model, model) && std::ranges::count(mount.links, link) == 0)
            choices.links.push_back(link);
    return choices;
} catch (const Failure&) { // no pose in the files positions it, as for a sensor that a plugin makes
    return {};
}

} // namespace rigsight
