#include "core/io/data_frame.h"

#include "core/io/model_frames.h"
#include "core/model/ros_names.h"
#include "core/model/world.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/text/xml/element.h"

#include <fmt/core.h>

namespace rigsight {

bool posesEqual(const Pose& a, const Pose& b) {
    const Pose error = a.inverse() * b;
    return error.translation().norm() < 1e-4 && Eigen::AngleAxisd(error.linear()).angle() < 2e-3;
}

DataFrame dataFrameOf(const World& world, const Sensor& sensor, const std::string& stated, FrameFit fit,
                      int repeat) {
    const Link& link = world.links[sensor.link];
    const bool isOptical = hasLens(kindOf(sensor));
    const Pose wanted = link.modelFromLink * linkFromSensorOf(sensor, repeat) *
                        (isOptical ? sensorFromOptical() : Pose::Identity());
    const auto fits = [&](const ModelFrame& frame) {
        return frame.modelFromFrame &&
               (fit == FrameFit::Exact ? posesEqual : posesRoughlyEqual)(*frame.modelFromFrame, wanted);
    };
    const auto own = findFrame(world, link.model, stated);
    if (own && (fits(*own) || !own->modelFromFrame))
        return {stated, false};
    // The rest of a fragment's robot may already use the stated name, and `world`, `map` and `odom` are never
    // a sensor's frame.
    const bool isFragment = sensor.tree != none && world.trees[sensor.tree].root->implied;
    if (fit == FrameFit::Exact && !own && repeat == 0 && !stated.empty() && !(isFragment && isOptical) &&
        stated != "world" && stated != "map" && stated != "odom")
        return {stated, true};
    const Config config(kindOf(sensor), sensor.settings, repeat);
    const std::string eye =
        fit == FrameFit::Exact && config.has("camera/@name") ? "_" + config.text("camera/@name") : "";
    const std::string stem =
        identifierFor(world.shortName(sensor) + eye) + (isOptical ? "_optical_frame" : "_frame");
    std::string name = stem;
    for (int number = 2; const auto taken = findFrame(world, link.model, name); ++number) {
        if (fits(*taken))
            return {name, false};
        name = fmt::format("{}_{}", stem, number);
    }
    return {name, true};
}

} // namespace rigsight
