#include "core/sensors/camera_view.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/render/timeline.h"
#include "core/sensors/imitation.h"
#include "core/sensors/kinds.h"
#include "core/source/element_path.h"

namespace rigsight {

namespace {

/// The camera that this one's P is measured from: a multicamera's first, or the left of a pair of sensors
/// that are named `left` and `right` or `infra1` and `infra2`, and that have one body, size and direction.
Pose firstEyeOf(const World& world, const Overrides& overrides, const Placement& placement,
                const Sensor& sensor, const Config& config) {
    const std::string asLeft =
        replaceAll(replaceAll(toLower(sensor.id), "right", "left"), "infra2", "infra1");
    for (const Sensor& other : world.sensors) {
        if (other.id == sensor.id || toLower(other.id) != asLeft || other.link == none ||
            !hasLens(kindOf(other)))
            continue;
        const Settings settings = overrides.settingsOf(other);
        const View left = viewOf(other, {kindOf(other), settings}, placement);
        const View own = viewOf(sensor, config, placement);
        // Two real lenses are never quite alike.
        if (left.body == own.body && left.lens->width() == own.lens->width() &&
            std::abs(left.lens->calibration().fx / own.lens->calibration().fx - 1) < 0.05 &&
            left.worldFromOptical.linear().isApprox(own.worldFromOptical.linear(), 0.02))
            return left.worldFromOptical;
    }
    return worldFromOpticalOf(sensor, config.forRepeat(0), placement);
}

} // namespace

bool hasLens(const SensorKind& kind) {
    return kind.measure && kind.findParam("camera/image/width");
}

Pose worldFromSensorOf(const Sensor& sensor, const Config& config, const Placement& placement) {
    return placement.worldFromLink[sensor.link] * sensor.linkFromMount * config.pose("pose");
}

Pose worldFromOpticalOf(const Sensor& sensor, const Config& config, const Placement& placement) {
    return worldFromSensorOf(sensor, config, placement) * config.pose("camera/pose") * sensorFromOptical();
}

View viewOf(const Sensor& sensor, const Config& config, const Placement& placement) {
    constexpr double nearest = 1e-5; // a point at depth 0 has no place in the image
    return {.lens = lensOf(config),
            .worldFromOptical = worldFromOpticalOf(sensor, config, placement),
            .near = static_cast<float>(std::max(config.number("camera/clip/near"), nearest)),
            .far = static_cast<float>(std::min<double>(config.number("camera/clip/far"), 1e12)),
            .visibilityMask = static_cast<uint32_t>(config.number("camera/visibility_mask")),
            .body = placement.bodyOfLink[sensor.link]};
}

View viewOf(const Capture& capture) {
    View view = viewOf(capture.sensor, capture.config, capture.renderer.scene().placement());
    if (capture.options.as)
        view.lens = imitatedLens(capture);
    return view;
}

Calibration calibrationOf(const World& world, const Overrides& overrides, const Placement& placement,
                          const Sensor& sensor, const Config& config) {
    Calibration calibration = lensOf(config)->calibration();
    calibration.rectification = parseNumbers(config.text("camera/rectification")).value();
    calibration.projection = parseNumbers(config.text("camera/projection")).value();
    // As in ROS, each camera of a rig projects points that are given in the first one's optical frame.
    const Vec3 offset = worldFromOpticalOf(sensor, config, placement).inverse() *
                        firstEyeOf(world, overrides, placement, sensor, config).translation();
    if (offset.head<2>().norm() > 1e-9) {
        std::vector<double>& p = calibration.projection = calibration.projectionMatrix();
        p[3] = std::round(p[0] * offset.x() * 1e7) / 1e7 + 0.0;
        p[7] = std::round(p[5] * offset.y() * 1e7) / 1e7 + 0.0;
    }
    return calibration;
}

Calibration calibrationOf(const Capture& capture) {
    const Scene& scene = capture.renderer.scene();
    return capture.options.as
               ? imitatedCameraInfo(capture.renderer.scene().world(), capture.renderer.scene().placement(),
                                    capture.sensor, capture.config, *capture.options.as)
               : calibrationOf(scene.world(), capture.timeline.overrides(), scene.placement(), capture.sensor,
                               capture.config);
}

Reading cameraInfoOf(const Capture& capture, const View& view) {
    const Calibration c = calibrationOf(capture);
    static const std::map<Generation, std::string_view> stampPath{
        {Generation::Ros1, "plugin/frameName"},
        {Generation::Ros2, "plugin/frame_name"},
        {Generation::Sim, "camera/optical_frame_id"}};
    const Target* as = capture.options.as;
    const Element* stamped = as && capture.sensor.element
                                 ? findElement(*capture.sensor.element, stampPath.at(as->generation))
                                 : nullptr;
    return {"camera_info", RecordReading{{
                               {"width", static_cast<double>(c.width)},
                               {"height", static_cast<double>(c.height)},
                               {"K", c.cameraMatrix()},
                               {"P", c.projectionMatrix()},
                               {"R", c.rectificationMatrix()},
                               {"D", c.distortion},
                               {"frame_id", stamped ? stamped->value.text : capture.sensor.id},
                               {"distortion_model", c.distortionModel},
                               {"depth", std::string(view.lens->measuresRange() ? "range" : "axial")},
                           }}};
}

} // namespace rigsight
