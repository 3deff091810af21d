// The colour camera.

#include "core/sensors/params/param_groups.h"
#include "core/sensors/readings/colour_reading.h"

namespace rigsight {

SensorKind cameraKind() {
    return {
        .name = "camera",
        .title = "Camera",
        .params = cameraParams(colourImageParams() +
                               noiseParams(Unit::None, "where 1 is the step from black to white")),
        .rules = cameraRules(),
        .measure = measureCamera,
        .givesImages = true,
        .gz = {.type = "camera", .topicLeaf = "image", .topics = {{"image", ""}, {"info", "../camera_info"}}},
        .classic = {"camera", "camera", "camera"},
    };
}

} // namespace rigsight
