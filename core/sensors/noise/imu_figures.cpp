#include "core/sensors/noise/imu_figures.h"

#include "core/sensors/params/param_groups.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// A drift that forgets its past this slowly, in seconds, is a random walk.
constexpr double randomWalkTime = 1e5;
/// The correlation time of a drift that is stated as a bias instability, in seconds.
constexpr double instabilityTime = 100;
/// Bias instability B puts the Allan deviation's floor at 0.664 B. A Gauss-Markov drift of density q peaks
/// at 0.437 q √τ.
constexpr double instabilityPerDrift = 0.437 / 0.664;

double sampleRateOf(const Config& config) {
    const double rate = config.number("update_rate");
    return rate > 0 ? rate : MeasureOptions().defaultRate;
}

/// `holder` is the SDF element of the three axes, and `name` Kalibr's word for them.
std::vector<Param> figuresOf(const std::string& holder, const std::string& name, const std::string& title,
                             const std::string& unit) {
    const auto noise = [=](const Config& c, const std::string& value) {
        const std::string prefix = "imu/" + holder + "/x/noise/";
        return c.text(prefix + "@type") == "none" ? 0 : c.number(prefix + value);
    };
    const auto onEachAxis = [=](const Config& c, const std::map<std::string, double>& values) {
        Settings settings;
        for (const char axis : {'x', 'y', 'z'}) {
            const std::string prefix = fmt::format("imu/{}/{}/noise/", holder, axis);
            if (c.text(prefix + "@type") == "none")
                settings[prefix + "@type"] = std::string("gaussian");
            for (const auto& [key, value] : values)
                settings[prefix + key] = value;
        }
        return settings;
    };
    const auto figure = [&](const std::string& key, const std::string& label, const auto& derive,
                            const auto& convert, const std::string& help) -> Param {
        return {.key = fmt::format("imu/{}_{}", name, key),
                .label = label,
                .group = title,
                .initial = std::string("from the noise of x"),
                .derive = derive,
                .convert = convert,
                .min = 0,
                .max = 1e3,
                .help = help};
    };
    const std::string drift = "dynamic_bias_stddev";
    const std::string time = "dynamic_bias_correlation_time";
    return {figure(
                "noise_density", "Noise density",
                [=](const Config& c) { return noise(c, "stddev") / std::sqrt(sampleRateOf(c)); },
                [=](const Config& c, double density) {
                    return onEachAxis(c, {{"stddev", density * std::sqrt(sampleRateOf(c))}});
                },
                "In " + unit +
                    " per √Hz: the Allan deviation at 1 s. Setting it writes each axis's deviation, so set "
                    "the rate first."),
            figure(
                "random_walk", "Random walk",
                [=](const Config& c) { return noise(c, time) > 0 ? noise(c, drift) : 0; },
                [=](const Config& c, double walk) {
                    return onEachAxis(c, {{drift, walk}, {time, randomWalkTime}});
                },
                "In " + unit + " per √s. Setting it writes each axis's drift."),
            figure(
                "bias_instability", "Bias instability",
                [=](const Config& c) {
                    return noise(c, time) < randomWalkTime
                               ? instabilityPerDrift * noise(c, drift) * std::sqrt(noise(c, time))
                               : 0;
                },
                [=](const Config& c, double instability) {
                    return onEachAxis(
                        c, {{drift, instability / instabilityPerDrift / std::sqrt(instabilityTime)},
                            {time, instabilityTime}});
                },
                "In " + unit +
                    ": the floor of the Allan deviation, over 0.664. Setting it writes each axis's drift, in "
                    "place of a random walk.")};
}

} // namespace

std::vector<Param> imuFigureParams() {
    return figuresOf("angular_velocity", "gyroscope", "Gyroscope", "rad/s") +
           figuresOf("linear_acceleration", "accelerometer", "Accelerometer", "m/s²");
}

} // namespace rigsight
