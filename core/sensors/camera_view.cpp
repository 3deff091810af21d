#include "core/sensors/camera_view.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/render/timeline.h"
#include "core/sensors/gazebo_imitation.h"
#include "core/sensors/kinds.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

namespace {

/// Returns the camera whose id has `left` or `infra1` where this one's has `right` or `infra2`, or null.
const Sensor* namedLeftEyeOf(const World& world, const Sensor& sensor) {
    const std::string asLeft =
        replaceAll(replaceAll(toLower(sensor.id), "right", "left"), "infra2", "infra1");
    if (asLeft == toLower(sensor.id))
        return nullptr;
    const auto left = std::ranges::find_if(world.sensors, [&](const Sensor& other) {
        return toLower(other.id) == asLeft && other.link != none && hasLens(kindOf(other));
    });
    if (left != world.sensors.end())
        return &*left;
    // Fall back on the sensors' names, since the two may be on links whose names do not match.
    const auto namedSo = std::ranges::find_if(world.sensors, [&](const Sensor& other) {
        return other.name != sensor.name &&
               toLower(other.name) == replaceAll(toLower(sensor.name), "right", "left") &&
               other.link != none && world.links[other.link].model == world.links[sensor.link].model &&
               hasLens(kindOf(other));
    });
    return namedSo == world.sensors.end() ? nullptr : &*namedSo;
}

bool isStereoPair(const Sensor& leftSensor, const Config& leftConfig, const Sensor& sensor,
                  const Config& config, const Placement& placement) {
    const View left = viewOf(leftSensor, leftConfig, placement);
    const View own = viewOf(sensor, config, placement);
    // The tests below have tolerances, because two real lenses are never identical.
    constexpr double widestBaseline = 1.5; // metres; a car's left and right mirror cameras are farther apart
    return left.body == own.body &&
           (left.worldFromOptical.translation() - own.worldFromOptical.translation()).norm() <
               widestBaseline &&
           left.lens->width() == own.lens->width() &&
           std::abs(left.lens->calibration().fx / own.lens->calibration().fx - 1) < 0.05 &&
           left.worldFromOptical.linear().isApprox(own.worldFromOptical.linear(), 0.02);
}

/// Whether a camera of a multicamera points the same way as the first, or states a rectification.
bool looksLikeFirstCamera(const Sensor& sensor, const Config& config, const Placement& placement) {
    return config.stated("camera/rectification") ||
           worldFromOpticalOf(sensor, config, placement)
               .linear()
               .isApprox(worldFromOpticalOf(sensor, config.forRepeat(0), placement).linear(), 0.02);
}

/// Returns the world pose of the optical frame in which P takes its points, with `overrides` applied.
Pose firstEyeOf(const World& world, const Overrides& overrides, const Placement& placement,
                const Sensor& sensor, const Config& config) {
    if (const Sensor* left = namedLeftEyeOf(world, sensor)) {
        const Settings settings = overrides.settingsOf(*left);
        if (const Config leftConfig(kindOf(*left), settings);
            isStereoPair(*left, leftConfig, sensor, config, placement))
            return worldFromOpticalOf(*left, leftConfig, placement);
    }
    return worldFromOpticalOf(
        sensor, looksLikeFirstCamera(sensor, config, placement) ? config.forRepeat(0) : config, placement);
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
    constexpr double nearest = 1e-5; // metres; a point at depth 0 cannot be projected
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
    else
        view.housing = knownHousingOf(capture.renderer.scene().world(), capture.sensor);
    return view;
}

std::vector<int> knownHousingOf(const World& world, const Sensor& sensor) {
    const Device* device = world.deviceOf(sensor);
    if (!device || device->preset.empty())
        return {};
    std::vector<int> housing = device->links;
    const int parent = device->joint == none ? none : world.joints[device->joint].parent;
    const auto originOf = [&](int link) -> Vec3 {
        return world.models[world.links[link].model].worldFromModel *
               world.links[link].modelFromLink.translation();
    };
    if (parent != none && (originOf(parent) - originOf(housing.front())).norm() < 1e-6)
        housing.push_back(parent);
    return housing;
}

const Sensor* leftEyeOf(const World& world, const Sensor& sensor) {
    const Sensor* left =
        hasLens(kindOf(sensor)) && sensor.link != none ? namedLeftEyeOf(world, sensor) : nullptr;
    return left && isStereoPair(*left, {kindOf(*left), left->settings}, sensor,
                                {kindOf(sensor), sensor.settings}, place(world))
               ? left
               : nullptr;
}

std::pair<const Sensor*, int> referenceEyeOf(const World& world, const Sensor& sensor, int repeat) {
    if (const Sensor* left = leftEyeOf(world, sensor))
        return {left, 0};
    return {&sensor, repeat > 0 && looksLikeFirstCamera(sensor, {kindOf(sensor), sensor.settings, repeat},
                                                        place(world))
                         ? 0
                         : repeat};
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
    if (const Target* target = capture.options.as)
        return imitatedCameraInfo(scene.world(), scene.placement(), capture.sensor, capture.config, *target);
    return calibrationOf(scene.world(), capture.timeline.overrides(), scene.placement(), capture.sensor,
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
