#include "core/sensors/param_groups.h"

namespace rigsight {

SensorKind wideAngleKind() {
    SensorKind kind{.name = "wideanglecamera",
                    .title = "Wide-angle camera",
                    .aliases = {"wide_angle_camera"},
                    .params = cameraParams(pictureParams()),
                    .rules = cameraRules()};
    Param& angle = *std::ranges::find(kind.params, "camera/horizontal_fov", &Param::key);
    angle.max = 6.2832;
    angle.slider.second = 2 * pi;
    return kind;
}

} // namespace rigsight
