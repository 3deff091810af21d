#include "core/io/project/motion_reader.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/io/road/drive_reader.h"
#include "core/model/entity.h"
#include "core/model/world.h"
#include "core/text/yaml/yaml_reader.h"

#include "core/io/project/trajectory_file.h"
#include "core/model/kinematics/odometry.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include <fmt/core.h>

namespace rigsight {
namespace {

class MotionReader {
public:
    MotionReader(World& world, int standaloneModel, Diagnostics& problems, const ProjectFileOpener& open)
        : world_(world), standaloneModel_(standaloneModel), problems_(problems), open_(open) {}

    void read(const Yaml& entry) {
        if (entry["joint"])
            readJoint(entry);
        else if (entry["triggers"])
            readTriggers(entry);
        else
            readModel(entry);
    }

    /// Adds the joint positions of trajectories, except for joints that have keyframes.
    void finish() { world_.motion.joints.merge(recordedJoints_); }

private:
    int find(Entity::Kind kind, const Yaml& name) const try {
        return indexOf(world_, entityNamed(world_, kind, name.text(), ""));
    } catch (const Failure& failure) {
        throw Failure(name.where(), failure.diagnostic().code, failure.diagnostic().message);
    }

    static double timeOf(const Yaml& value) { return value.number(Unit::Second, 0, 1e9); }

    template <typename Value>
    static Keyframes<Value> keyframesOf(const Yaml& entry, const std::string& valueKey, auto valueOf) {
        Keyframes<Value> keyframes{.smooth = entry["interpolation"].choice({"linear", "smooth"}) == "smooth",
                                   .loops = entry["loop"].flag(false)};
        for (const Yaml& key : entry.need("keyframes").items()) {
            key.allowOnly({"time", valueKey});
            const double time = timeOf(key.need("time"));
            if (!keyframes.keys.empty() && time <= keyframes.keys.back().time)
                key["time"].refuse("must be later than that of the keyframe before");
            keyframes.keys.push_back({time, valueOf(key.need(valueKey))});
        }
        if (keyframes.keys.empty())
            entry["keyframes"].refuse("must hold at least one");
        return keyframes;
    }

    Keyframes<Pose> posesOf(const Yaml& entry) const {
        using enum Unit;
        std::vector<double> last;
        return keyframesOf<Pose>(entry, "pose", [&](const Yaml& value) {
            const std::vector<double> pose = value.numbers({Metre, Metre, Metre, Radian, Radian, Radian});
            // A large step between angles within ±180° is probably meant to wrap, so it gets no warning.
            for (size_t i = 3; i < last.size(); ++i)
                if (std::abs(pose[i] - last[i]) > pi + 1e-3 &&
                    std::max(std::abs(pose[i]), std::abs(last[i])) > pi + 1e-3)
                    problems_.warning(value.where(), "keyframes-apart",
                                      "a pose turns the short way, and this is over 180° from the last; put "
                                      "a keyframe between");
            last = pose;
            return poseFromXyzRpy(pose);
        });
    }

    void readJoint(const Yaml& entry) {
        entry.allowOnly({"joint", "keyframes", "interpolation", "loop"});
        const int index = find(Entity::Kind::Joint, entry["joint"]);
        const Joint& joint = world_.joints[index];
        if (!joint.moves())
            entry["joint"].refuse(inQuotes(joint.name) +
                                  " is not revolute, continuous or prismatic, so it cannot move");
        const Unit unit = joint.type == Joint::Type::Prismatic ? Unit::Metre : Unit::Radian;
        const auto positionOf = [&](const Yaml& value) {
            const double position = value.number(unit);
            if (position < joint.lower - 1e-4 || position > joint.upper + 1e-4)
                problems_.warning(value.where(), "joint-limit",
                                  fmt::format("{} is outside the limits of {}, which are {} to {} {}",
                                              value.text(), inQuotes(joint.name),
                                              formatNumber(joint.lower, 5), formatNumber(joint.upper, 5),
                                              symbolOf(unit)));
            return position;
        };
        if (!world_.motion.joints.emplace(index, keyframesOf<double>(entry, "position", positionOf)).second)
            entry["joint"].refuse(inQuotes(joint.name) + " has a motion already");
    }

    void readTriggers(const Yaml& entry) {
        entry.allowOnly({"sensor", "triggers"});
        const int index = find(Entity::Kind::Sensor, entry.need("sensor"));
        if (!world_.sensors[index].isTriggered())
            entry["sensor"].refuse(inQuotes(entry["sensor"].text()) +
                                   " is not triggered; set its camera/triggered");
        for (const Yaml& item : entry["triggers"].items()) {
            std::vector<double>& times = world_.motion.triggers[index];
            times.insert(std::ranges::upper_bound(times, timeOf(item)), timeOf(item));
        }
    }

    static Orbit orbitOf(const Yaml& value) {
        value.allowOnly({"centre", "center", "radius", "height", "period", "start"});
        const Yaml centre = value[value["center"] ? "center" : "centre"];
        Orbit orbit{.centre = centre ? centre.point() : Vec3::Zero(),
                    .radius = value.need("radius").number(Unit::Metre, 0),
                    .height = value["height"] ? value["height"].number(Unit::Metre) : 0,
                    .period = value.need("period").number(Unit::Second),
                    .start = value["start"] ? value["start"].number(Unit::Radian) : 0};
        if (std::abs(orbit.period) < 0.01)
            value["period"].refuse("must be at least 0.01 s, or negative to go clockwise");
        return orbit;
    }

    static Route routeOf(const Yaml& entry) {
        const std::vector<Yaml> points = entry["waypoints"].items();
        if (points.size() < 2)
            entry["waypoints"].refuse("must hold at least two points");
        RoutePlan plan{.speed = entry.need("speed").number(Unit::None, 1e-6, 1e4),
                       .turnRadius = entry["turn_radius"] ? entry["turn_radius"].number(Unit::Metre, 0) : 0,
                       .closed = entry["loop"].flag(false),
                       .isFlat = points[0].isList() && points[0].items().size() == 2};
        for (const Yaml& point : points) {
            std::vector<double> numbers = point.numbers(std::vector(plan.isFlat ? 2 : 3, Unit::Metre));
            numbers.resize(3);
            plan.points.emplace_back(numbers.data());
        }
        return Route(std::move(plan));
    }

    /// Returns the pose, in the model's frame, of one of its links or of a camera's optical frame.
    Pose modelFromPart(const Yaml& name, int model) const {
        const Placement rest = place(world_);
        const auto isOwn = [&](int link) {
            return link != none && isWithin(world_, world_.links[link].model, model);
        };
        const Pose modelFromWorld = rest.worldFromModel[model].inverse();
        for (int link = 0; std::cmp_less(link, world_.links.size()); ++link)
            if (isOwn(link) && world_.links[link].name == name.text())
                return modelFromWorld * rest.worldFromLink[link];
        for (const Sensor& sensor : world_.sensors)
            if (const Config config(kindOf(sensor), sensor.settings);
                isOwn(sensor.link) && sensor.name == name.text())
                return modelFromWorld * (hasLens(config.kind()) ? worldFromOpticalOf(sensor, config, rest)
                                                                : worldFromSensorOf(sensor, config, rest));
        name.refuse("must be a link or a sensor of " + inQuotes(world_.models[model].name));
    }

    Trajectory trajectoryOf(const Yaml& entry, int model) {
        const auto jointNamed = [&](const std::string& name) {
            return std::ranges::find_if(world_.joints, [&](const Joint& joint) {
                return joint.name == name && joint.moves() && joint.model != none &&
                       isWithin(world_, joint.model, model);
            });
        };
        RecordedMotion recorded = parseTrajectory(open_(entry["trajectory"]));
        const Pose partFromModel =
            entry["pose_of"] ? modelFromPart(entry["pose_of"], model).inverse() : Pose::Identity();
        const bool startsAtModel = entry["start"].choice({"model", "recorded"}) == "model";
        const Pose first = recorded.poses.keys[0].value * partFromModel;
        const Pose startFromWorld = startsAtModel
                                        ? poseAt(first.translation(), {0, 0, xyzRpyOf(first)[5]}).inverse()
                                        : Pose::Identity();
        for (auto& key : recorded.poses.keys)
            key.value = startFromWorld * key.value * partFromModel;
        recorded.poses.loops = entry["loop"].flag(false);
        for (auto& [name, positions] : recorded.columns)
            if (const auto joint = jointNamed(name); joint != world_.joints.end()) {
                positions.loops = recorded.poses.loops;
                recordedJoints_.emplace(joint - world_.joints.begin(), std::move(positions));
            }
        return {std::make_shared<const Keyframes<Pose>>(std::move(recorded.poses)), startsAtModel};
    }

    LookAt lookAtOf(const Yaml& entry, int model, const Track& track) const {
        LookAt lookAt{.level = entry["level"].flag(false)};
        if (const Yaml target = entry["look_at"]; !target) {
            lookAt.point = std::get<Orbit>(track.path).centre;
        } else if (target.isList() || (!target.isMap() && parseNumbers(target.text()))) {
            lookAt.point = target.point();
        } else if (target.isMap()) {
            target.allowOnly({"model", "offset"});
            lookAt.model = find(Entity::Kind::Model, target.need("model"));
            lookAt.point = target["offset"] ? target["offset"].point() : Vec3::Zero();
        } else {
            lookAt.model = find(Entity::Kind::Model, target);
        }
        if (lookAt.model != none && isWithin(world_, lookAt.model, model))
            entry["look_at"].refuse("must name another model, since a model cannot look at itself");
        if (const Yaml aim = entry["aim"]) {
            lookAt.sensor = find(Entity::Kind::Sensor, aim);
            const int link = world_.sensors[lookAt.sensor].link;
            if (link == none || !isWithin(world_, world_.links[link].model, model))
                aim.refuse("must be a sensor of " + inQuotes(world_.models[model].name));
        }
        return lookAt;
    }

    void readModel(const Yaml& entry) {
        std::vector<std::string> keys{"model", "look_at", "aim", "level"};
        Track track;
        if (entry["keyframes"]) {
            keys.insert(keys.end(), {"keyframes", "interpolation", "loop", "heading"});
            track.path = posesOf(entry);
        } else if (entry["trajectory"]) {
            keys.insert(keys.end(), {"trajectory", "pose_of", "start", "loop"});
            track.path = trajectoryOf(entry, find(Entity::Kind::Model, entry.need("model")));
        } else if (entry["orbit"]) {
            keys.insert(keys.end(), {"orbit", "heading"});
            track.path = orbitOf(entry["orbit"]);
        } else if (entry["waypoints"]) {
            keys.insert(keys.end(), {"waypoints", "speed", "turn_radius", "loop", "heading"});
            track.path = routeOf(entry);
        } else if (entry["drive"]) {
            keys.insert(keys.end(), {"drive", "heading"});
            track.path = readLaneDrive(entry["drive"], world_);
        } else if (!entry["look_at"]) {
            entry.allowOnly({"model", "joint", "sensor", "keyframes", "orbit", "waypoints", "trajectory",
                             "drive", "look_at", "triggers"});
            entry.refuse("needs keyframes, orbit, waypoints, trajectory, drive, look_at or triggers");
        }
        entry.allowOnly(keys);
        const int model = entry["drive"] && !entry["model"] && standaloneModel_ != none
                              ? standaloneModel_
                              : find(Entity::Kind::Model, entry.need("model"));
        if (const std::string heading = entry["heading"].choice({"travel", "slope", "fixed"});
            heading != "travel")
            track.heading = heading == "slope" ? Track::Heading::Slope : Track::Heading::Fixed;
        if (entry["look_at"] || (entry["orbit"] && !entry["heading"]))
            track.lookAt = lookAtOf(entry, model, track);
        else if (entry["aim"] || entry["level"])
            entry.refuse("needs look_at to go with its aim or level");
        if (world_.models[model].actor)
            track.odometry = std::make_shared<const Odometry>(track, world_.models[model].worldFromModel);
        if (!world_.motion.models.emplace(model, std::move(track)).second)
            entry["model"].refuse(inQuotes(world_.models[model].name) + " has a motion already");
    }

    World& world_;
    int standaloneModel_;
    Diagnostics& problems_;
    const ProjectFileOpener& open_;
    std::map<int, Keyframes<double>> recordedJoints_;
};

} // namespace

void readMotion(const Yaml& list, World& world, int standaloneModel, Diagnostics& problems,
                const ProjectFileOpener& open) {
    MotionReader reader(world, standaloneModel, problems, open);
    for (const Yaml& entry : list.items())
        reader.read(entry);
    reader.finish();
}

} // namespace rigsight
