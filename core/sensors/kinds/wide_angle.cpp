// The wide-angle camera: a colour camera whose default lens is one of SDF's wide-angle mappings.

#include "core/sensors/params/param_groups.h"
#include "core/sensors/readings/colour_reading.h"

namespace rigsight {

SensorKind wideAngleKind() {
    SensorKind kind{
        .name = "wideanglecamera",
        .title = "Wide-angle camera",
        .aliases = {"wide_angle_camera"},
        .params = cameraParams(colourImageParams() +
                               noiseParams(Unit::None, "where 1 is the step from black to white")),
        .rules = cameraRules(),
        .measure = measureCamera,
        .givesImages = true,
        .gz = {.type = "wideanglecamera",
               .topicLeaf = "image",
               .topics = {{"image", ""}, {"info", "../camera_info"}},
               .caveat = "Gazebo Sim ends a wide-angle image 90° from its axis, whatever the cutoff, and its "
                         "camera info does not describe the lens"},
        .classic = {"wideanglecamera", "camera", "camera"},
    };
    std::ranges::find(kind.params, "camera/lens/model", &Param::key)->initial = std::string("wide_angle");
    std::ranges::find(kind.params, "camera/horizontal_fov", &Param::key)->slider.second = 2 * pi;
    return kind;
}

} // namespace rigsight
