// The colour camera, and the wide-angle camera, whose default lens is one of SDF's wide-angle mappings.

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

SensorKind wideAngleKind() {
    SensorKind kind = cameraKind();
    kind.name = kind.gz.type = kind.classic.type = "wideanglecamera";
    kind.title = "Wide-angle camera";
    kind.aliases = {"wide_angle_camera"};
    kind.gz.caveat = "Gazebo Sim ends a wide-angle image 90° from its axis, whatever the cutoff, and its "
                     "camera info does not describe the lens";
    std::ranges::find(kind.params, "camera/lens/model", &Param::key)->initial = std::string("wide_angle");
    std::ranges::find(kind.params, "camera/horizontal_fov", &Param::key)->slider.second = 2 * pi;
    return kind;
}

} // namespace rigsight
