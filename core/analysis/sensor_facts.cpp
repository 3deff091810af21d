#include "core/analysis/sensor_facts.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/gazebo/topics.h"
#include "core/io/stated_topics.h"
#include "core/model/world.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/depth/depth_params.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/lens_choice.h"
#include "core/sensors/plugin_settings.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using Facts = std::vector<std::pair<std::string, std::string>>;

std::string shortLength(double metres) {
    return metres < 1 ? formatNumber(metres * 1000, 3) + " mm" : formatNumber(metres, 3) + " m";
}

/// Returns the size of one reading's images or ranges, without point clouds.
double bytesPerReading(const Config& config, int repeats) {
    if (config.has("lidar/range/max")) // a range and an intensity
        return 8 * config.number("lidar/scan/horizontal/samples") *
               std::max(1.0, config.number("lidar/scan/vertical/samples"));
    double bytes = 0;
    for (int repeat = 0; repeat < repeats && hasLens(config.kind()); ++repeat) {
        const Config own = config.forRepeat(repeat);
        double perPixel = own.has("camera/depth/encoding") ? 0 : 3;
        if (own.has("camera/image/format"))
            perPixel = std::map<std::string, double>{{"R8G8B8", 2},
                                                     {"B8G8R8", 2},
                                                     {"L16", 1}}[own.text("camera/image/format")] +
                       1;
        if (own.has("camera/depth/encoding"))
            perPixel += own.text("camera/depth/encoding") == "16UC1" ? 2 : 4;
        bytes += perPixel * own.number("camera/image/width") * own.number("camera/image/height");
    }
    return bytes;
}

void addOptics(Facts& facts, const Config& config, double distance) {
    const auto lens = lensOf(config);
    facts.emplace_back("One pixel", shortLength(distance / lens->calibration().fx));
    if (lens->keepsLinesStraight())
        facts.emplace_back("The view", shortLength(distance * lens->width() / lens->calibration().fx) +
                                           " × " +
                                           shortLength(distance * lens->height() / lens->calibration().fy));
    if (!config.has("camera/depth/model"))
        return;
    std::vector<std::string> errors;
    for (const double metres : {distance / 2, distance, distance * 2, distance * 4})
        if (const double deviation = depthDeviationAt(config, metres); deviation > 0)
            errors.push_back(fmt::format("±{} at {} m", shortLength(deviation), formatNumber(metres, 3)));
    facts.emplace_back("Depth error", errors.empty() ? "none" : join(errors, "\n"));
}

void addNames(Facts& facts, const World& world, const Sensor& sensor) {
    const std::vector<Topic> topics = statedTopicsOf(world, sensor);
    std::vector<std::string> names(topics.size());
    std::ranges::transform(topics, names.begin(), &Topic::name);
    const char* without = guardedTargetOf(sensor).empty() ? "none in ROS" : "only in simulation";
    facts.emplace_back("Topics", topics.empty() ? without : join(names, "\n"));
    // Otherwise the frame_id is only Rigsight's own name.
    if (!topics.empty() && !world.convertedRoot && !kindOf(sensor).isCustom())
        facts.emplace_back("Frame", topics.front().frame.empty() ? "none" : topics.front().frame);
}

} // namespace

double dataRateOf(const Sensor& sensor) {
    const Config config(kindOf(sensor), sensor.settings);
    const double rate = publishedRateOf(sensor, config.number("update_rate"));
    return rate > 0 ? bytesPerReading(config, sensor.repeats) * rate : NAN;
}

Facts derivedFactsOf(const World& world, const Sensor& sensor, double distance) {
    const Config config(kindOf(sensor), sensor.settings);
    Facts facts;
    if (hasLens(config.kind()))
        addOptics(facts, config, distance);
    if (const std::string sweep = "lidar/scan/horizontal/";
        config.has(sweep + "samples") && config.number(sweep + "samples") > 1)
        facts.emplace_back("Beam spacing", shortLength(distance *
                                                       std::abs(config.number(sweep + "max_angle") -
                                                                config.number(sweep + "min_angle")) /
                                                       (config.number(sweep + "samples") - 1)));
    if (const double bytes = bytesPerReading(config, sensor.repeats); bytes > 0) {
        const double rate = publishedRateOf(sensor, config.number("update_rate"));
        facts.emplace_back("Data", formatNumber(bytes * (rate > 0 ? rate : 1) / 1e6, 3) +
                                       (rate > 0 ? " MB/s" : " MB each step"));
    }
    if (sensor.link != none && !sensor.isPlugin())
        addNames(facts, world, sensor);
    return facts;
}

} // namespace rigsight
