#include "core/sensors/lidar/lidar_params.h"

#include "core/base/numbers.h"
#include "core/sensors/beam_sweep.h"
#include "core/sensors/params/param_groups.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using namespace std::string_literals;

bool scansAGrid(const Config& config) {
    return config.text("lidar/pattern") == "grid";
}

bool hasDetectionLimit(const Config& config) {
    return config.number("lidar/dark_range") > 0;
}

std::vector<Param> scanPatternParams() {
    return {{.key = "sweep",
             .label = "Sweep",
             .type = ParamType::Choice,
             .initial = "instant"s,
             .choices = {{"instant", "Instant"},
                         {"clockwise", "Clockwise"},
                         {"counterclockwise", "Counter-clockwise"}},
             .help = "How the beams turn, seen from above. Unless the sweep is instant, each point has its "
                     "own time, and motion skews the scan."},
            {.key = "pattern",
             .label = "Pattern",
             .type = ParamType::Choice,
             .initial = "grid"s,
             .choices = {{"grid", "Rings"}, {"rosette", "Rosette"}, {"spiral", "Spiral"}},
             .help = "A rosette fills an ellipse, as a Livox Avia does, and a spiral a whole turn, as a "
                     "Mid-360 does. Neither repeats. Both have as many points as the rings would have, "
                     "within the same angles."},
            {.key = "lasers",
             .label = "Lasers",
             .type = ParamType::Integer,
             .initial = 1.0,
             .appliesWhen = std::not_fn(scansAGrid),
             .min = 0,
             .max = 16,
             .help = "How many lasers draw the pattern, one above another."},
            {.key = "elevations",
             .label = "Ring elevations",
             .type = ParamType::Text,
             .initial = ""s,
             .appliesWhen = scansAGrid,
             .help = "The elevation of each ring, in radians from the lowest. Without it, the rings are "
                     "evenly spaced."},
            {.key = "azimuth_offsets",
             .label = "Ring offsets",
             .type = ParamType::Text,
             .initial = ""s,
             .appliesWhen = scansAGrid,
             .help = "How far each ring is turned counter-clockwise, in radians, from the lowest ring."}};
}

std::vector<Param> returnParams() {
    return {
        {.key = "intensity",
         .label = "Intensity",
         .type = ParamType::Choice,
         .initial = "laser_retro"s,
         .choices = {{"laser_retro", "laser_retro"}, {"reflectivity", "Reflectivity"}, {"signal", "Signal"}},
         .help = "Reflectivity follows the surface's colour and angle, and is 100 for white. The signal also "
                 "falls with range."},
        {.key = "dark_range",
         .label = "Range at 10%",
         .unit = Unit::Metre,
         .min = 0,
         .max = 1e5,
         .help = "The range at which half of the beams return from a surface of 10% reflectivity. Weaker "
                 "returns drop out; with 0, none does."},
        {.key = "weak_noise",
         .label = "Weak return's error",
         .unit = Unit::Millimetre,
         .appliesWhen = hasDetectionLimit,
         .min = 0,
         .max = 100,
         .help = "The standard deviation that is added to a return at the limit of detection. It falls with "
                 "the square root of the signal."},
        {.key = "divergence",
         .label = "Divergence",
         .unit = Unit::Radian,
         .min = 0,
         .max = 0.2,
         .help = "The full angle of a beam. A beam with a width can reach two surfaces, and makes thin "
                 "objects look wider."},
        {.key = "returns",
         .label = "Returns",
         .type = ParamType::Choice,
         .initial = "strongest"s,
         .appliesWhen = [](const Config& c) { return c.number("lidar/divergence") > 0; },
         .choices =
             {{"strongest", "Strongest"}, {"first", "First"}, {"last", "Last"}, {"dual", "Two strongest"}},
         .help =
             "Which return of a beam is reported. With dual, the second strongest is in a cloud of its own."},
        {.key = "labels",
         .label = "Labels",
         .type = ParamType::Flag,
         .initial = false,
         .help = "Whether each point carries its class and its instance."}};
}

} // namespace

std::vector<Param> lidarDeviceParams() {
    std::vector<Param> params =
        inGroup("Scan pattern", scanPatternParams()) + inGroup("Returns", returnParams());
    for (Param& param : params) {
        param.path = "lidar/rigsight:lidar/" + param.key;
        param.key = "lidar/" + param.key;
    }
    return params;
}

std::optional<Finding> checkBeamTable(const Config& config) {
    const double rings = Sweep(config, "vertical").count;
    for (const std::string key : {"lidar/elevations", "lidar/azimuth_offsets"}) {
        const auto angles = parseNumbers(config.text(key));
        const auto refuse = [&](const std::string& reason) {
            return Finding{Severity::Error, "value-invalid", {key}, fmt::format("{} {}", key, reason)};
        };
        if (!angles || std::ranges::any_of(*angles, [](double angle) { return std::abs(angle) > pi; }))
            return refuse("must be angles in radians, from -π to π, separated by spaces");
        if (!angles->empty() && static_cast<double>(angles->size()) != rings)
            return refuse(fmt::format("has {} angles for {} rings; remove it to change the number of rings",
                                      angles->size(), rings));
        if (key.ends_with("elevations") && !std::ranges::is_sorted(*angles))
            return refuse("must start with the lowest ring, and rise");
    }
    return std::nullopt;
}

} // namespace rigsight
