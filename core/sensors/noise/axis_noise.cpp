#include "core/sensors/noise/axis_noise.h"

#include "core/base/random/keyed_random.h"
#include "core/render/timeline.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Samples a first-order Gauss-Markov process that starts at 0 and settles at a standard deviation of 1.
/// Bisecting the span between two known values 50 times gives the same process as stepping from time zero.
double driftAt(double time, double correlationTime, uint64_t key) {
    constexpr double tick = 1e-6; // seconds
    const auto wanted = static_cast<uint64_t>(std::llround(std::max(time, 0.0) / tick));
    const auto draw = [&](uint64_t at) { return gaussianPair(mixKey(key, at)).first; };
    const auto freshShareOver = [&](uint64_t ticks) {
        return -std::expm1(-2 * static_cast<double>(ticks) * tick / correlationTime);
    };
    uint64_t span = uint64_t{1} << 50U;
    uint64_t from = 0;
    double first = 0;
    double last = std::sqrt(freshShareOver(span)) * draw(span);
    while ((span /= 2) > 0) {
        const double fresh = freshShareOver(span);
        const double middle = (first + last) * std::sqrt(1 - fresh) / (2 - fresh) +
                              std::sqrt(fresh / (2 - fresh)) * draw(from + span);
        (wanted >= from + span ? first : last) = middle;
        from += wanted >= from + span ? span : 0;
    }
    return first;
}

} // namespace

std::vector<Param> valueNoiseParams(const std::string& holder, const std::string& group,
                                    const std::string& unit) {
    const std::string prefix = holder + "/noise/";
    std::vector<Param> params{
        {.key = prefix + "@type",
         .label = "Noise",
         .group = group,
         .type = ParamType::Choice,
         .initial = std::string("none"),
         .choices = {{"none", "None"}, {"gaussian", "Gaussian", {"gaussian_quantized"}}},
         .help = "The kind of noise. Setting any of the values below turns noise on."}};
    const auto add = [&](const std::string& name, std::string label, bool isSigned, std::string help) {
        params.push_back(
            {.key = prefix + name,
             .label = std::move(label),
             .group = group,
             .unit = name.ends_with("time") ? Unit::Second : Unit::None,
             .appliesWhen = [prefix](const Config& c) { return c.text(prefix + "@type") != "none"; },
             .min = isSigned ? -1e9 : 0,
             .max = 1e9,
             .needs = {prefix + "@type", "gaussian"},
             .help = std::move(help)});
    };
    add("stddev", "Deviation", false,
        "The standard deviation of the noise on each reading, in " + unit + ".");
    add("mean", "Mean", true, "Added to every reading.");
    add("bias_mean", "Bias", true, "The mean of a bias that is drawn once for each seed.");
    add("bias_stddev", "Bias spread", false, "The standard deviation of that bias.");
    add("dynamic_bias_stddev", "Drift", false,
        "The bias's random walk, per √s. Its standard deviation settles at this times √(τ/2).");
    add("dynamic_bias_correlation_time", "Drift time", false,
        "τ, over which the drift forgets its past; 0 turns it off.");
    add("precision", "Step", false, "Readings are rounded to this; 0 leaves them unrounded.");
    return params;
}

std::vector<Param> axisNoiseParams(const std::string& holder, const std::string& title,
                                   const std::string& unit) {
    std::vector<Param> params;
    for (const char axis : {'x', 'y', 'z'})
        std::ranges::move(
            valueNoiseParams(fmt::format("{}/{}", holder, axis), fmt::format("{} {}", title, axis), unit),
            std::back_inserter(params));
    return params;
}

double withValueNoise(const Capture& capture, const std::string& holder, double value,
                      std::string_view component) {
    const std::string prefix = holder + "/noise/";
    if (!capture.options.noise || capture.config.text(prefix + "@type") == "none")
        return value;
    const auto setting = [&](const char* name) { return capture.config.number(prefix + name); };
    const auto keyFrom = [&](uint64_t key) { return mixKey(key, prefix + std::string(component)); };
    const auto [spread, side] = gaussianPair(keyFrom(capture.deviceKey));
    const double sign = capture.options.as && side < 0 ? -1 : 1; // Gazebo gives the bias a random sign
    value += sign * (setting("bias_mean") + setting("bias_stddev") * spread) + setting("mean") +
             setting("stddev") * gaussianPair(keyFrom(capture.noiseKey)).first;
    if (const double tau = setting("dynamic_bias_correlation_time"); tau > 0)
        value += setting("dynamic_bias_stddev") * std::sqrt(tau / 2) *
                 driftAt(capture.timeline.time(), tau, keyFrom(capture.deviceKey));
    const double step = setting("precision");
    return step > 0 ? std::round(value / step) * step : value;
}

Vec3 withAxisNoise(const Capture& capture, const std::string& holder, Vec3 value) {
    for (int axis = 0; axis < 3; ++axis)
        value[axis] = withValueNoise(capture, fmt::format("{}/{}", holder, "xyz"[axis]), value[axis]);
    return value;
}

} // namespace rigsight
