#include "core/export/whole/actor_script.h"

#include "core/base/numbers.h"
#include "core/io/geometry_writer.h"
#include "core/model/kinematics/placement.h"
#include "core/model/world.h"

namespace rigsight {

bool needsActorScript(const World& world, int model, Dialect dialect) {
    const Actor* actor = world.models[model].actor.get();
    if (const auto track = world.motion.models.find(model); !actor || track != world.motion.models.end())
        return actor != nullptr && durationOf(track->second) > 0;
    return dialect == Dialect::Classic && actor->trajectories.size() == 1 &&
           std::ranges::all_of(actor->trajectories[0].waypoints, [](const auto& waypoint) {
               return waypoint.value.isApprox(Pose::Identity());
           });
}

Element actorScriptOf(const World& world, int model) {
    const Model& own = world.models[model];
    const auto found = world.motion.models.find(model);
    const Track* track = found == world.motion.models.end() ? nullptr : &found->second;
    Element script{.name = "script"};
    script.add("loop", !track || repeats(*track) ? "true" : "false");
    Element& trajectory = script.add("trajectory").set("id", "0");
    const Actor& actor = *own.actor;
    const std::string scripted = actor.trajectories.empty() ? "" : actor.trajectories[0].animation;
    trajectory.set("type", track && actor.walk() ? actor.walk()->name : scripted);
    // Gazebo's spline ignores the waypoints' times, so they are equally spaced, and close enough to follow an
    // arc.
    const double duration = track ? durationOf(*track) : actor.duration();
    const int steps = track ? static_cast<int>(std::clamp(std::ceil(duration * 5), 1.0, 5000.0)) : 1;
    for (int step = 0; step <= steps; ++step) {
        const double time = duration * step / steps;
        Element& waypoint = trajectory.add("waypoint");
        waypoint.add("time", formatNumber(time, 6));
        waypoint.add(poseElement(place(world, {.time = time}).worldFromModel[model], false, 5));
    }
    return script;
}

} // namespace rigsight
