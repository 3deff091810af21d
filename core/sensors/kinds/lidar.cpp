// The lidar: ranges, a point cloud and the scan's geometry.

#include "core/base/numbers.h"
#include "core/base/random/keyed_random.h"
#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/render/timeline.h"
#include "core/sensors/beam_sweep.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/lidar/echoes.h"
#include "core/sensors/lidar/lidar_params.h"
#include "core/sensors/noise/gaussian_noise.h"
#include "core/sensors/params/param_groups.h"
#include "core/sensors/plugin_settings.h"
#include "core/sensors/readings/range_reading.h"
#include "core/text/xml/element.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr double maxBeams = 10e6;

AngularRange fanOfLidar(const Config& config) {
    const auto ends = [&](const char* axis) {
        const Sweep sweep(config, axis);
        return std::pair{sweep.first, sweep.count > 1 ? sweep.last : sweep.first};
    };
    return {ends("horizontal"), ends("vertical"), config.number("lidar/range/max")};
}

/// Adds the sensor's noise, then its plugin's noise, and then rounds to the range resolution.
void addRangeErrors(const Capture& capture, std::string_view stream, Image<float>& ranges) {
    const auto own = GaussianNoise::of(capture, stream, "lidar");
    const double nearest = capture.config.number("lidar/range/min");
    const double farthest = capture.config.number("lidar/range/max");
    const auto byPlugin = static_cast<float>(pluginNoiseOf(capture));
    const double step = capture.options.as ? 0 : capture.config.number("lidar/range/resolution");
    if (own)
        own->addTo(ranges);
    if (byPlugin > 0)
        GaussianNoise{0, byPlugin, mixKey(capture.noiseKey, "plugin")}.addTo(ranges);
    if (!own && byPlugin == 0 && step == 0)
        return;
    for (float& range : ranges.pixels())
        if (std::isfinite(range))
            range = static_cast<float>(
                std::clamp<double>(step > 0 ? std::round(range / step) * step : range, nearest, farthest));
}

RecordReading scanRecordOf(const Config& config, const ScanPattern& pattern) {
    const Sweep around(config, "horizontal");
    const Sweep up(config, "vertical");
    RecordReading record{{{"angle_min", around.first},
                          {"angle_max", around.last},
                          {"angle_step", around.step()},
                          {"count", around.count},
                          {"vertical_angle_min", up.first},
                          {"vertical_angle_max", up.last},
                          {"vertical_angle_step", up.step()},
                          {"vertical_count", up.count},
                          {"range_min", config.number("lidar/range/min")},
                          {"range_max", config.number("lidar/range/max")}}};
    if (config.text("lidar/pattern") != "grid")
        return record;
    for (const std::string name : {"elevations", "azimuth_offsets"})
        if (std::vector<double> angles = parseNumbers(config.text("lidar/" + name)).value(); !angles.empty())
            record.fields.emplace_back(name, std::move(angles));
    // ROS's LaserScan is stamped with its first beam, which must also be the earliest.
    if (pattern.times.size() > 1 && pattern.times[0] == 0)
        record.fields.emplace_back("time_increment", static_cast<double>(pattern.times[1]));
    return record;
}

std::vector<Reading> measureLidar(const Capture& capture) {
    const Config& config = capture.config;
    const double rate = config.number("update_rate");
    const ScanPattern pattern =
        scanPatternOf(config, capture.timeline.time(), 1 / (rate > 0 ? rate : capture.options.defaultRate));
    std::vector<Echoes> echoes = echoesOf(capture, pattern);
    std::vector<ScanReading> scans;
    for (Echoes& each : echoes) {
        addRangeErrors(capture, scans.empty() ? "ranges" : "second ranges", each.ranges);
        scans.push_back(scanOf(std::move(each.ranges), each.directions));
    }
    const ScanReading& scan = scans.front();
    std::vector<Reading> readings{
        {"ranges", config.text("lidar/pattern") == "grid" ? scan : rangeImageOf(config, *scan.points)},
        {"scan", scanRecordOf(config, pattern)}};
    // With a range plugin, the beams act as one cone that reports its nearest hit.
    if (const Element* plugin = pluginOf(capture.sensor);
        pluginOf(capture.sensor, "gazebo_ros_range") ||
        (plugin && plugin->childText("output_type").ends_with("/Range")))
        readings.insert(readings.begin(), {"range", nearestOf(*scan.ranges, pattern.directions)});
    for (size_t i = 0; i < echoes.size() && capture.options.clouds; ++i)
        readings.push_back(
            {i == 0 ? "points" : "second_points",
             CloudReading{.points = scans[i].points,
                          .intensities = share(std::move(echoes[i].intensities)),
                          .labels =
                              echoes[i].labels.size() > 0 ? share(std::move(echoes[i].labels)) : nullptr,
                          .worldFromCloud =
                              worldFromSensorOf(capture.sensor, config, capture.renderer.scene().placement()),
                          .times = pattern.times}});
    return readings;
}

std::vector<Param> sweepParams(const std::string& axis, const std::string& group, const std::string& beams,
                               double samples, double sliderMax) {
    const std::string prefix = "lidar/scan/" + axis;
    const bool always = axis == "horizontal";
    const auto angle = [&](const std::string& end, std::string label, std::string help) -> Param {
        return {.key = prefix + "/" + end + "_angle",
                .label = std::move(label),
                .group = group,
                .unit = Unit::Radian,
                .min = always ? -7 : -3.15,
                .max = always ? 7 : 3.15,
                .slider = always ? std::pair{-pi, pi} : std::pair{-pi / 2, pi / 2},
                .alwaysExported = always,
                .help = std::move(help)};
    };
    return {
        {.key = prefix + "/samples",
         .label = beams,
         .group = group,
         .type = ParamType::Integer,
         .initial = samples,
         .min = 0,
         .max = 1e6,
         .slider = {1, sliderMax},
         .alwaysExported = always,
         .help = "The number of samples, spread evenly from the minimum angle to the maximum."},
        angle("min", "From",
              always ? "The angle of the first beam, counter-clockwise from straight ahead."
                     : "The elevation of the lowest ring."),
        angle("max", "To", always ? "The angle of the last beam." : "The elevation of the highest ring."),
        {.key = prefix + "/resolution",
         .label = "Multiplier",
         .group = group,
         .initial = 1.0,
         .min = 0,
         .max = 1e4,
         .help = "Multiplies the samples. Gazebo interpolates the extra ones; Rigsight traces them all."}};
}

std::optional<Finding> checkSweepOrder(const Config& config) {
    for (const std::string axis : {"horizontal", "vertical"})
        if (const Sweep sweep(config, axis); sweep.count > 1 && sweep.first > sweep.last)
            return Finding{
                Severity::Warning,
                "value-invalid",
                {"lidar/scan/" + axis + "/min_angle"},
                fmt::format("lidar/scan/{}/min_angle is above max_angle, so the beams run backwards", axis)};
    return std::nullopt;
}

std::optional<Finding> checkBeamCount(const Config& config) {
    const double beams = Sweep(config, "horizontal").count * Sweep(config, "vertical").count;
    if (beams <= maxBeams)
        return std::nullopt;
    return Finding{Severity::Error,
                   "limit-exceeded",
                   {"lidar/scan/horizontal/samples", "lidar/scan/horizontal/resolution",
                    "lidar/scan/vertical/samples", "lidar/scan/vertical/resolution"},
                   fmt::format("the lidar has {:.0f} million beams; the limit is {:.0f} million", beams / 1e6,
                               maxBeams / 1e6)};
}

} // namespace

SensorKind lidarKind() {
    const std::vector<Param> range{
        distanceParam("lidar/range/min", "Nearest", 0, {0, 2}, "Anything nearer reads -inf."),
        distanceParam("lidar/range/max", "Farthest", 30, {1, 120},
                      "Anything farther reads +inf. Gazebo has no default for it."),
        {.key = "lidar/range/resolution",
         .label = "Resolution",
         .unit = Unit::Metre,
         .min = 0,
         .slider = {0, 0.05},
         .help = "Each range is rounded to a multiple of this; 0 leaves it unrounded."}};
    const std::vector<Param> mask{visibilityMaskParam("lidar")};
    std::vector<Param> params = sweepParams("horizontal", "Sweep", "Beams", 640, 2048) +
                                sweepParams("vertical", "Rings", "Rings", 1, 128) + inGroup("Range", range) +
                                noiseParams(Unit::Metre, "at any range", "lidar") + lidarDeviceParams() +
                                sensorParams() + mask;
    for (Param& param : params)
        if (constexpr std::string_view prefix = "lidar/"; param.key.starts_with(prefix))
            param.spellings = {{Dialect::Classic, "ray/" + param.usualPath().substr(prefix.size())}};
    return {
        .name = "gpu_lidar",
        .title = "Lidar",
        .aliases = {"gpu_ray", "lidar", "ray"},
        .params = std::move(params),
        .rules = {lessThan("lidar/range/min", "lidar/range/max", "clip-range"), checkBeamCount,
                  checkSweepOrder, checkBeamTable},
        .measure = measureLidar,
        .fan = fanOfLidar,
        .gz = {.type = "gpu_lidar", .topics = {{"scan", ""}, {"points", "/points"}}},
        .classic = {"gpu_ray", "gpu_laser", "ray_sensor"},
    };
}

} // namespace rigsight
