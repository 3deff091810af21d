#include "core/sensors/colour_reading.h"
#include "core/sensors/param_groups.h"

namespace rigsight {

SensorKind cameraKind() {
    return {
        .name = "camera",
        .title = "Camera",
        .params = cameraParams(pictureParams() +
                               noiseParams(Unit::None, "where 1 is the step from black to white")),
        .rules = cameraRules(),
        .measure = measureCamera,
        .takesPictures = true,
        .gz = {.type = "camera", .topicLeaf = "image", .topics = {{"image", ""}, {"info", "../camera_info"}}},
        .classic = {"camera", "camera", "camera"},
    };
}

} // namespace rigsight
