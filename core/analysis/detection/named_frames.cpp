#include "core/analysis/detection/named_frames.h"

#include "core/gazebo/frame_ids.h"
#include "core/gazebo/topics.h"
#include "core/render/scene.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

namespace rigsight {

std::map<std::string, Pose> framesIn(const Scene& scene) {
    const World& world = scene.world();
    const Placement& placement = scene.placement();
    std::map<std::string, Pose> frames{{"world", Pose::Identity()}};
    // Ambiguous names are left out. A link's name takes precedence over a sensor's or a model's.
    const auto addAll = [&](const auto& things, auto poseOf) {
        std::multimap<std::string, Pose> named;
        for (size_t i = 0; i < things.size(); ++i) {
            const Pose pose = poseOf(i);
            frames.emplace(things[i].id, pose);
            named.emplace(things[i].name, pose);
        }
        for (const auto& [name, pose] : named)
            if (named.count(name) == 1)
                frames.emplace(name, pose);
    };
    addAll(world.links, [&](size_t i) { return placement.worldFromLink[i]; });
    addAll(world.frames, [&](size_t i) -> Pose {
        const AttachedFrame& frame = world.frames[i];
        return frame.link == none ? frame.parentFromFrame
                                  : placement.worldFromLink[frame.link] * frame.parentFromFrame;
    });
    addAll(world.sensors, [&](size_t i) -> Pose {
        const Sensor& sensor = world.sensors[i];
        const Config config(kindOf(sensor), sensor.settings);
        if (sensor.link == none)
            return Pose::Identity();
        return hasLens(config.kind()) ? worldFromOpticalOf(sensor, config, placement)
                                      : worldFromSensorOf(sensor, config, placement);
    });
    addAll(world.models, [&](size_t i) { return placement.worldFromModel[i]; });
    for (const Sensor& sensor : world.sensors)
        for (const Topic& topic : topicsOf(world, sensor, *findTarget(world.target)))
            if (!topic.frame.empty())
                frames.emplace(topic.frame.substr(topic.frame.starts_with('/') ? 1 : 0),
                               frames.at(sensor.id));
    for (const Sensor& sensor : world.sensors)
        if (const std::string stamp = anyFrameIdOf(*sensor.element); !stamp.empty())
            frames.emplace(stamp, frames.at(sensor.id));
    return frames;
}

} // namespace rigsight
