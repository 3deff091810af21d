#include "core/sensors/gazebo_imitation.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/optics/distorted_lens.h"
#include "core/optics/lens_window.h"
#include "core/optics/pinhole.h"
#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/lens_choice.h"
#include "core/sensors/plugin_settings.h"
#include "core/text/xml/element.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

bool isOneOf(std::string_view name, std::string_view names) {
    return std::ranges::count(splitWords(names), name) > 0;
}

/// The kinds that Gazebo Sim renders with a separate camera class, and whose camera info may not match the
/// image.
constexpr std::string_view labelAndThermalKinds = "thermal_camera segmentation_camera boundingbox_camera";

std::vector<double> statedDistortionOf(const Config& config) {
    std::vector<double> coefficients;
    for (const std::string name : {"k1", "k2", "p1", "p2", "k3"})
        coefficients.push_back(config.number("camera/distortion/" + name));
    return coefficients;
}

Calibration fromAngleAlone(const Config& config) {
    return Pinhole::fromHorizontalFov(config.integer("camera/image/width"),
                                      config.integer("camera/image/height"),
                                      std::min(config.number("camera/horizontal_fov"), 3.14));
}

/// Gazebo Classic measures distortion from the image's centre in units of its width and height, and zooms in
/// to hide the border that barrel distortion leaves.
std::shared_ptr<const Lens> classicDistortion(const Calibration& own, bool crops) {
    Calibration unit{.width = 1, .height = 1, .fx = 1, .fy = 1, .distortion = own.distortion};
    const DistortedLens square(unit);
    const auto low = square.project({-0.5, -0.5, 1});
    const auto high = square.project({0.5, 0.5, 1});
    const Vec2 kept = crops && own.distortion[0] < 0 && low && high ? Vec2(*high - *low) : Vec2::Ones();
    Calibration scaled = own;
    scaled.fx = own.width / kept.x();
    scaled.fy = own.height / kept.y();
    return std::make_shared<const LensWindow>(std::make_shared<const DistortedLens>(scaled), 0, own.height,
                                              Vec2(own.width / own.fx, own.height / own.fy));
}

Calibration withBaseline(Calibration info, double metres) {
    info.projection = info.projectionMatrix();
    info.projection[3] = std::round(-info.fx * metres * 1e7) / 1e7 + 0.0;
    return info;
}

Calibration classicCameraInfo(const Sensor& sensor, const Config& config, const Target& target) {
    const bool ros1 = target.generation == Generation::Ros1;
    const Element* plugin = pluginOf(sensor);
    const auto stated = [&](std::string_view inRos1, std::string_view inRos2, double automatic) {
        const double value = numberIn(plugin, {ros1 ? inRos1 : inRos2}, automatic);
        return value == 0 && (ros1 || inRos2 == "focal_length") ? automatic : value;
    };
    Calibration info = fromAngleAlone(config);
    info.fx = info.fy = stated("focalLength", "focal_length", info.fx);
    info.cx = stated("Cx", "cx", (info.width + 1) / 2.0);
    info.cy = stated("Cy", "cy", (info.height + 1) / 2.0);
    info.distortion = statedDistortionOf(config);
    if (ros1 && !(plugin && parseBool(plugin->childText("autoDistortion")).value_or(false)))
        std::ranges::transform(
            std::array{"K1", "K2", "T1", "T2", "K3"}, info.distortion.begin(),
            [&](const char* name) { return numberIn(plugin, {fmt::format("distortion{}", name)}, 0); });
    const bool shifted = !ros1 || !config.has("camera/@name") ||
                         config.text("camera/@name").find("right") != std::string::npos;
    return withBaseline(info, shifted ? stated("hackBaseline", "hack_baseline", 0) : 0);
}

} // namespace

std::optional<double> automaticBaseline(const World& world, const Placement& placement, const Sensor& own,
                                        const Config& ownConfig) {
    const auto linkOf = [&](const Sensor& sensor) {
        const int survivor = world.links[sensor.link].lumpedInto;
        return survivor == none ? sensor.link : survivor;
    };
    const auto sideOf = [&](const Sensor& sensor, const Config& config) {
        return (placement.worldFromLink[linkOf(sensor)].inverse() *
                worldFromSensorOf(sensor, config, placement))
            .translation()
            .y();
    };
    for (const std::string_view kind : splitWords("camera depth_camera rgbd_camera thermal_camera "
                                                  "segmentation_camera boundingbox_camera wideanglecamera"))
        for (const Sensor& first : world.sensors)
            if (first.kind == kind && first.link != none && linkOf(first) == linkOf(own))
                return first.id == own.id
                           ? std::nullopt
                           : std::optional(std::abs(sideOf(first, {kindOf(first), first.settings}) -
                                                    sideOf(own, ownConfig)));
    return std::nullopt;
}

std::string whySilentIn(const Target& target, const Sensor& sensor) {
    const auto lacks = [&](std::string_view hint = "") {
        return fmt::format("{} gives nothing for a sensor of type {}{}",
                           target.title.substr(0, target.title.find(',')), inQuotes(sensor.type), hint);
    };
    if (target.dialect == Dialect::Classic)
        return isOneOf(sensor.kind, labelAndThermalKinds) ? lacks() : "";
    if (sensor.kind == "multicamera")
        return lacks("; it needs two cameras");
    if (isOneOf(sensor.type, "ray lidar sonar"))
        return lacks("; it needs a gpu_lidar");
    return sensor.kind == "wideanglecamera" && target.release == Release::Fortress ? lacks() : "";
}

Settings settingsReadBy(const Target& target, const Sensor& sensor, Settings settings) {
    const bool gz = target.dialect == Dialect::Gz;
    for (const auto& [param, repeat, key] : fieldsOf(kindOf(sensor), sensor.repeats)) {
        const bool depthClip = param->key.starts_with("camera/depth_camera/") && sensor.kind != "rgbd_camera";
        const bool onlyClassic = isOneOf(
            param->key, "camera/lens/cutoff_angle camera/lens/scale_to_hfov camera/distortion/center");
        if (param->isOwn() || param->spellingFor(target.dialect).path.empty() || depthClip ||
            (gz && onlyClassic))
            settings.erase(key);
    }
    return settings;
}

std::shared_ptr<const Lens> imitatedLens(const Capture& capture) {
    auto lens = lensOf(capture.config);
    if (capture.sensor.kind == "wideanglecamera")
        return lens;
    if (capture.options.as->release == Release::Fortress &&
        isOneOf(capture.sensor.kind, labelAndThermalKinds))
        return std::make_shared<const Pinhole>(fromAngleAlone(capture.config));
    Calibration own = lens->calibration();
    if (capture.options.imitates(Dialect::Classic) && !lens->keepsLinesStraight() &&
        isOneOf(capture.sensor.kind, "camera multicamera")) {
        const Element* plugin = pluginOf(capture.sensor);
        const std::string crop =
            plugin ? plugin->childText("borderCrop") + plugin->childText("border_crop") : "";
        return classicDistortion(own, parseBool(crop).value_or(true));
    }
    std::ranges::fill(own.distortion, 0);
    return std::make_shared<const Pinhole>(own);
}

Calibration imitatedCameraInfo(const World& world, const Placement& placement, const Sensor& sensor,
                               const Config& config, const Target& target) {
    if (target.dialect == Dialect::Classic)
        return classicCameraInfo(sensor, config, target);
    Calibration info = lensOf(config)->calibration();
    info.cx += edgeToCentre;
    info.cy += edgeToCentre;
    info.distortionModel = "plumb_bob";
    info.distortion = statedDistortionOf(config);
    const bool careless = isOneOf(sensor.kind, labelAndThermalKinds);
    if (!config.stated("camera/lens/intrinsics/fx")) {
        if (sensor.kind == "wideanglecamera" || (careless && target.release == Release::Fortress))
            std::tie(info.fx, info.fy, info.cx, info.cy) = std::tuple(277, 277, 160, 120);
        else if (careless)
            info.fx = info.fy = info.height / 2.0 / std::tan(22.5 * degree);
    }
    return withBaseline(info, automaticBaseline(world, placement, sensor, config).value_or(0));
}

void imitateDepthLimits(const Capture& capture, const View& view, Image<float>& depth) {
    if (capture.options.imitates(Dialect::Gz)) {
        for (int y = 0; y < depth.height(); ++y)
            for (int x = 0; x < depth.width(); ++x)
                if (depth.at(x, y) * view.lens->calibration().normalisedOf({x, y}).homogeneous().norm() >
                    view.far)
                    depth.at(x, y) = infinity;
        return;
    }
    const bool ros1 = capture.options.as->generation == Generation::Ros1;
    const auto [nearest, farthest] = cutoffsOf(capture.sensor, capture.options.as->generation);
    for (float& metres : depth.pixels()) {
        if (metres <= nearest || metres >= farthest)
            metres = metres <= nearest ? -infinity : infinity;
        if (ros1 && std::isinf(metres))
            metres = std::numeric_limits<float>::quiet_NaN();
    }
}

void imitateAxes(const Capture& capture, std::vector<Reading>& readings) {
    if (!capture.options.imitates(Dialect::Gz) || !hasLens(capture.config.kind()))
        return;
    const bool inclusive =
        capture.config.has("camera/box_type") && capture.config.text("camera/box_type") == "visible_2d";
    for (Reading& reading : readings) {
        if (auto* cloud = std::get_if<CloudReading>(&reading.data)) {
            Image<Vec3f> points = cloud->points->clone();
            for (Vec3f& point : points.pixels())
                point = Vec3f(point.z(), -point.x(), -point.y());
            cloud->points = share(std::move(points));
            cloud->worldFromCloud = cloud->worldFromCloud * sensorFromOptical().inverse();
        }
        auto* boxes = std::get_if<BoxesReading>(&reading.data);
        for (Box& box : boxes ? std::span(boxes->boxes) : std::span<Box>()) {
            if (box.solid) // into OpenGL's view frame, with y up and z backward
                box.solid->opticalFromBox = poseAt(Vec3::Zero(), {pi, 0, 0}) * box.solid->opticalFromBox;
            if (inclusive)
                box.pixels.max() -= Vec2::Ones();
        }
    }
}

} // namespace rigsight
