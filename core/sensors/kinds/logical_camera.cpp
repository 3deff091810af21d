// The logical camera. It can be edited and exported, but has no preview.

#include "core/sensors/params/param_groups.h"

namespace rigsight {

SensorKind logicalCameraKind() {
    const auto limit = [](const std::string& end, std::string label, double initial) -> Param {
        return {.key = "logical_camera/" + end,
                .label = std::move(label),
                .unit = Unit::Metre,
                .initial = initial,
                .min = 0,
                .help = "The " + end + " end of the volume in which models are reported."};
    };
    const std::vector<Param> own{
        {.key = "logical_camera/horizontal_fov",
         .label = "Field of view",
         .unit = Unit::Radian,
         .initial = 1.0,
         .min = 0,
         .max = 3.15,
         .slider = {10 * degree, 150 * degree},
         .help = "The horizontal field of view of the frustum."},
        {.key = "logical_camera/aspect_ratio",
         .label = "Aspect ratio",
         .initial = 1.0,
         .min = 0,
         .help = "The frustum's width divided by its height."},
        limit("near", "Near", 0),
        limit("far", "Far", 1),
    };
    return {.name = "logical_camera",
            .title = "Logical camera",
            .params = inGroup("View", own) + sensorParams(),
            .gz = {.type = "logical_camera", .system = "LogicalCamera"},
            .classic = {"logical_camera"}};
}

} // namespace rigsight
