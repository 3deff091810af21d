#include "core/api/cloud_frames.h"

#include "core/datasets/frame.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

#include <set>

namespace rigsight {

std::vector<NamedFrame> cloudFramesOf(const World& world, const Overrides& overrides) {
    const Placement placement = place(world, overrides);
    std::vector<NamedFrame> frames{{"world", Pose::Identity()}};
    const auto add = [&](const std::string& name, const std::string& id, const Pose& pose) {
        frames.push_back({std::ranges::count(frames, name, &NamedFrame::name) == 0 ? name : id, pose});
    };
    std::set<int> carriers;
    for (const Sensor& sensor : world.sensors)
        if (sensor.link != none)
            carriers.insert(world.outermost(world.links[sensor.link].model));
    for (size_t link = 0; link < world.links.size(); ++link)
        if (carriers.contains(world.outermost(world.links[link].model)))
            add(world.links[link].name, world.links[link].id, placement.worldFromLink[link]);
    for (const Sensor& sensor : world.sensors) {
        if (!canMeasure(sensor))
            continue;
        const Settings settings = overrides.settingsOf(sensor);
        add(sensor.name, sensor.id, worldFromSensorOf(sensor, {kindOf(sensor), settings}, placement));
        if (isCamera(sensor))
            add(sensor.name + "_optical", sensor.id + "_optical",
                worldFromOpticalOf(sensor, {kindOf(sensor), settings}, placement));
    }
    return frames;
}

} // namespace rigsight
