#include "core/io/sdf/sdf_actor.h"

#include "core/io/sdf/sdf_pose.h"
#include "core/model/world.h"

#include <algorithm>

namespace rigsight {
namespace {

/// Reads an actor's `<script>` as keyframes. Its trajectories run one after another, in the order of their
/// ids.
Keyframes<Pose> readScript(Reader& reader, const Element& script) {
    std::multimap<double, const Element*> trajectories;
    for (const Element* trajectory : script.childrenNamed("trajectory"))
        trajectories.emplace(reader.number(trajectory, "@id", 0), trajectory);
    Keyframes<Pose> path{.loops = reader.flag(&script, "loop", true)};
    double start = reader.number(&script, "delay_start", 0, Reader::notNegative);
    for (const auto& entry : trajectories) {
        for (const Element* waypoint : entry.second->childrenNamed("waypoint"))
            path.keys.push_back({start + reader.number(waypoint, "time", 0, Reader::notNegative),
                                 readPose(reader, waypoint->child("pose")).value()});
        for (const auto& waypoint : path.keys)
            start = std::max(start, waypoint.time);
    }
    std::ranges::stable_sort(path.keys, {}, &Keyframes<Pose>::Key::time);
    return path;
}

} // namespace

void readActor(Reader& reader, const Element& actor, int model) {
    World& world = reader.world();
    Model& own = world.models[model];
    own.isActor = true;
    if (const Element* script = actor.child("script"))
        own.script = readScript(reader, *script);
    const Element* skin = actor.child("skin");
    const Element* file = skin ? skin->child("filename") : nullptr;
    if (!file)
        return;
    const MeshShape shape{file->value.text, reader.findFile(*file, file->value.text, "skin"),
                          Vec3::Constant(reader.number(skin, "scale", 1))};
    world.links.push_back({.name = "skin",
                           .id = own.id + "::skin",
                           .model = model,
                           .visuals = {{.name = "skin", .shape = shape, .where = reader.at(*skin)}},
                           .where = reader.at(*skin)});
}

} // namespace rigsight
