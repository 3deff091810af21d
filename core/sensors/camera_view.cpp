#include "core/sensors/camera_view.h"

#include "core/optics/pinhole.h"
#include "core/render/frame_renderer.h"
#include "core/render/scene.h"

namespace rigsight {

bool hasLens(const SensorKind& kind) {
    return kind.measure && kind.findParam("camera/image/width");
}

std::shared_ptr<const Lens> lensOf(const Config& config) {
    constexpr double edgeToCentre = 0.5; // Gazebo measures cx and cy from the first pixel's corner
    return std::make_shared<const Pinhole>(Calibration{
        .width = config.integer("camera/image/width"),
        .height = config.integer("camera/image/height"),
        .fx = config.number("camera/lens/intrinsics/fx"),
        .fy = config.number("camera/lens/intrinsics/fy"),
        .cx = config.number("camera/lens/intrinsics/cx") - edgeToCentre,
        .cy = config.number("camera/lens/intrinsics/cy") - edgeToCentre,
        .skew = config.number("camera/lens/intrinsics/s"),
    });
}

Pose worldFromSensorOf(const Sensor& sensor, const Config& config, const Placement& placement) {
    return placement.worldFromLink[sensor.link] * sensor.linkFromMount * config.pose("pose");
}

View viewOf(const Sensor& sensor, const Config& config, const Placement& placement) {
    constexpr double nearest = 1e-5; // a point at depth 0 has no place in the image
    return {.lens = lensOf(config),
            .worldFromOptical = worldFromSensorOf(sensor, config, placement) * config.pose("camera/pose") *
                                sensorFromOptical(),
            .near = static_cast<float>(std::max(config.number("camera/clip/near"), nearest)),
            .far = static_cast<float>(std::min<double>(config.number("camera/clip/far"), 1e12)),
            .visibilityMask = static_cast<uint32_t>(config.number("camera/visibility_mask")),
            .body = placement.bodyOfLink[sensor.link]};
}

View viewOf(const Capture& capture) {
    return viewOf(capture.sensor, capture.config, capture.renderer.scene().placement());
}

Reading cameraInfoOf(const Capture& capture, const View& view) {
    using Numbers = std::vector<double>;
    const Calibration& c = view.lens->calibration();
    return {"camera_info", RecordReading{{
                               {"width", static_cast<double>(c.width)},
                               {"height", static_cast<double>(c.height)},
                               {"K", Numbers{c.fx, c.skew, c.cx, 0, c.fy, c.cy, 0, 0, 1}},
                               {"P", Numbers{c.fx, c.skew, c.cx, 0, 0, c.fy, c.cy, 0, 0, 0, 1, 0}},
                               {"R", Numbers{1, 0, 0, 0, 1, 0, 0, 0, 1}},
                               {"D", c.distortion},
                               {"frame_id", capture.sensor.id},
                               {"distortion_model", c.distortionModel},
                           }}};
}

} // namespace rigsight
