// Gazebo Classic's multicamera: several colour cameras in one sensor.

#include "core/base/random/keyed_random.h"
#include "core/sensors/params/param_groups.h"
#include "core/sensors/readings/colour_reading.h"

namespace rigsight {
namespace {

std::vector<Reading> measureEachCamera(const Capture& capture) {
    std::vector<Reading> readings;
    std::vector<std::string> names;
    for (int repeat = 0; repeat < capture.sensor.repeats; ++repeat) {
        const Capture own{capture.renderer,
                          capture.timeline,
                          capture.sensor,
                          capture.config.forRepeat(repeat),
                          mixKey(capture.deviceKey, repeat),
                          mixKey(capture.noiseKey, repeat),
                          capture.options,
                          capture.frame};
        std::string name = own.config.text("camera/@name");
        if (name.empty() || std::ranges::count(names, name) > 0)
            name += std::to_string(repeat + 1);
        names.push_back(name);
        for (Reading& reading : measureCamera(own))
            readings.push_back({name + "_" + reading.name, std::move(reading.data)});
    }
    return readings;
}

} // namespace

SensorKind multicameraKind() {
    const std::vector<Param> name = inGroup(
        "Image", {textParam("camera/@name", "Name",
                            "The ROS 1 plugin needs 'left' and 'right' in the names, in that order.")});
    return {
        .name = "multicamera",
        .title = "Multi-camera",
        .params = cameraParams(name + colourImageParams() +
                               noiseParams(Unit::None, "where 1 is the step from black to white")),
        .repeated = "camera",
        .rules = cameraRules(),
        .measure = measureEachCamera,
        .givesImages = true,
        .classic = {"multicamera", "multicamera", "camera"},
    };
}

} // namespace rigsight
