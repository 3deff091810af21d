#include "core/sensors/depth/depth_params.h"

#include "core/sensors/depth/depth_models.h"
#include "core/sensors/params/param_groups.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using namespace std::string_literals;

std::string depthModelOf(const Config& config) {
    return config.text("camera/depth/model");
}

/// Completes parameters whose keys are their names within `<rigsight:depth>`.
std::vector<Param> depthParamsWhen(const std::function<bool(const Config&)>& applies,
                                   std::vector<Param> params) {
    for (Param& param : params) {
        param.path = "camera/rigsight:depth/" + param.key;
        param.key = "camera/depth/" + param.key;
        param.group = "Depth";
        param.appliesWhen = applies;
    }
    return params;
}

/// Gives a parameter a default for stereo, and another for structured light.
Param withDefaults(double stereo, double structuredLight, Param param) {
    param.initial = fmt::format("{}, or {} for structured light", stereo, structuredLight);
    param.derive = [=](const Config& c) { return depthModelOf(c) == "stereo" ? stereo : structuredLight; };
    return param;
}

Param correlationParam(const std::string& axis, double stereo, double structuredLight) {
    constexpr double timeOfFlight = 3.2;
    return {.key = "correlation_" + axis,
            .label = "Correlation in " + axis,
            .unit = Unit::Pixel,
            .initial = fmt::format("{} for stereo, {} for structured light and {} for time of flight", stereo,
                                   structuredLight, timeOfFlight),
            .derive =
                [=](const Config& c) {
                    const double triangulated = depthModelOf(c) == "stereo" ? stereo : structuredLight;
                    return measuresDisparity(c) ? triangulated : timeOfFlight;
                },
            .min = 0,
            .max = 200,
            .slider = {0, 20},
            .help = "The size of the noise's bumps: the distance along " + axis +
                    " at which its correlation falls to 1/e. With 0, each pixel is independent."};
}

std::vector<Param> disparityParams() {
    return {
        withDefaults(0.05, 0.075,
                     {.key = "baseline",
                      .label = "Baseline",
                      .unit = Unit::Millimetre,
                      .min = 1e-4,
                      .max = 100,
                      .help = "To the second imager or the projector, on the right. What that cannot see has "
                              "no reading."}),
        withDefaults(
            0.1, 0.07,
            {.key = "disparity_noise",
             .label = "Disparity error",
             .unit = Unit::Pixel,
             .min = 0,
             .max = 100,
             .help =
                 "Its standard deviation. That of depth z is z² times this, over fx times the baseline."}),
        withDefaults(0.03125, 0.125,
                     {.key = "disparity_step",
                      .label = "Disparity step",
                      .unit = Unit::Pixel,
                      .min = 0,
                      .max = 100,
                      .help = "Disparity is rounded to this; 0 leaves it unrounded."}),
        {.key = "max_disparity",
         .label = "Largest disparity",
         .unit = Unit::Pixel,
         .initial = 126.0,
         .min = 1,
         .max = 1e5,
         .help = "Anything near enough to pass this has no reading."},
        withDefaults(0, 0.6,
                     {.key = "lateral_noise",
                      .label = "Lateral error",
                      .unit = Unit::Pixel,
                      .min = 0,
                      .max = 100,
                      .help = "The standard deviation of where a pixel takes its depth from. It makes "
                              "outlines ragged, and slanted surfaces noisier."}),
        withDefaults(10, 0.5,
                     {.key = "edge_width",
                      .label = "Edge width",
                      .unit = Unit::Pixel,
                      .min = 0,
                      .max = 60,
                      .slider = {0, 20},
                      .help = "The mean width of the band that has no reading along an outline. Near objects "
                              "also grow by about half of it."}),
        {.key = "ambient_light",
         .label = "Ambient light",
         .initial = 500.0,
         .min = 0,
         .max = 2e5,
         .help = "In lux: about 500 indoors, and 50000 in the sun, which drowns a projector's dots."}};
}

std::vector<Param> stereoParams() {
    return {{.key = "method",
             .label = "Method",
             .type = ParamType::Choice,
             .initial = "fast"s,
             .choices = {{"fast", "Fast"}, {"matcher", "Stereo matcher"}},
             .help = "The fast model imitates a matcher's errors. The matcher renders both infrared images "
                     "and matches them, which takes up to a second."},
            {.key = "projector",
             .label = "Projector",
             .type = ParamType::Flag,
             .initial = true,
             .help = "Whether the device projects dots. Without them, a plain surface has no reading."},
            {.key = "surface_contrast",
             .label = "Surface contrast",
             .min = 0,
             .max = 1,
             .slider = {0, 1},
             .help = "The contrast of a fine texture that every surface is assumed to have, as a fraction of "
                     "its brightness. It lets a device without a projector see a world of plain colours."}};
}

std::vector<Param> timeOfFlightParams() {
    return {{.key = "noise",
             .label = "Error",
             .unit = Unit::Millimetre,
             .initial = 0.002,
             .min = 0,
             .max = 100,
             .help = "The standard deviation at zero distance."},
            {.key = "noise_per_metre",
             .label = "Error per metre",
             .unit = Unit::Millimetre,
             .initial = 0.001,
             .min = 0,
             .max = 1,
             .help = "The increase in standard deviation per metre of depth, on a surface that faces the "
                     "camera and reflects at least 20%."},
            {.key = "depth_step",
             .label = "Depth step",
             .unit = Unit::Millimetre,
             .min = 0,
             .max = 1,
             .help = "Depth is rounded to this; 0 leaves it unrounded."},
            {.key = "flying_pixels",
             .label = "Flying pixels",
             .initial = 0.5,
             .min = 0,
             .max = 1,
             .slider = {0, 1},
             .help = "The fraction of edge pixels that read between the near and the far surface."},
            {.key = "modulation_frequency",
             .label = "Modulation",
             .unit = Unit::Hertz,
             .initial = 2e8,
             .min = 0,
             .max = 1e9,
             .help = "The frequency of the light's modulation. The lower it is, the more multipath rounds a "
                     "corner; 0 turns multipath off."}};
}

} // namespace

bool measuresDisparity(const Config& config) {
    return depthModelOf(config) == "stereo" || depthModelOf(config) == "structured_light";
}

std::vector<Param> depthDeviceParams() {
    const auto is = [](const char* model) {
        return [=](const Config& c) { return depthModelOf(c) == model; };
    };
    return depthParamsWhen(
               {},
               {{.key = "encoding",
                 .label = "Encoding",
                 .type = ParamType::Choice,
                 .initial = "32FC1"s,
                 .choices = {{"32FC1", "Metres, float"}, {"16UC1", "Millimetres, 16 bits"}},
                 .help =
                     "With 16 bits, 0 stands for too near, too far, no reading and anything past 65.535 m."},
                {.key = "model",
                 .label = "Device",
                 .type = ParamType::Choice,
                 .initial = "ideal"s,
                 .choices = {{"ideal", "Ideal"},
                             {"stereo", "Stereo"},
                             {"structured_light", "Structured light"},
                             {"time_of_flight", "Time of flight", {"tof"}},
                             {"kinect", "Kinect, by Nguyen et al."}},
                 .help = "The kind of depth camera whose errors and gaps are simulated. Gaussian noise is "
                         "added to any of them."}}) +
           depthParamsWhen(is("stereo"), stereoParams()) +
           depthParamsWhen(measuresDisparity, disparityParams()) +
           depthParamsWhen(is("time_of_flight"), timeOfFlightParams()) +
           depthParamsWhen(
               [](const Config& c) { return measuresDisparity(c) || depthModelOf(c) == "time_of_flight"; },
               {correlationParam("x", 10, 4), correlationParam("y", 6, 3.5)}) +
           depthParamsWhen([](const Config& c) { return depthModelOf(c) != "ideal"; },
                           {{.key = "surface_drop_outs",
                             .label = "Drop-outs",
                             .type = ParamType::Flag,
                             .initial = true,
                             .help = "Whether glass, dark surfaces and mirrors affect the reading. If not, "
                                     "every surface is pale and opaque to the device."}});
}

double depthDeviationAt(const Config& config, double metres) {
    const auto setting = [&](const std::string& name) { return config.number("camera/depth/" + name); };
    const double roundingShare = 1 / std::sqrt(12.0);
    double own = 0;
    if (measuresDisparity(config))
        own = metres * metres *
              std::hypot(setting("disparity_noise"), setting("disparity_step") * roundingShare) /
              (config.number("camera/lens/intrinsics/fx") * setting("baseline"));
    else if (depthModelOf(config) == "kinect")
        own = kinectDeviationAt(static_cast<float>(metres));
    else if (depthModelOf(config) == "time_of_flight")
        own = std::hypot(setting("noise") + setting("noise_per_metre") * metres,
                         setting("depth_step") * roundingShare);
    return std::hypot(own,
                      config.text("camera/noise/type") == "none" ? 0 : config.number("camera/noise/stddev"),
                      config.text("camera/depth/encoding") == "16UC1" ? 0.001 * roundingShare : 0);
}

} // namespace rigsight
