#include "core/sensors/params/param_groups.h"

#include "core/base/text.h"
#include "core/sensors/lenses/lens_params.h"
#include "core/sensors/lenses/lens_rules.h"
#include "core/sensors/noise/imager.h"
#include "core/sensors/output_channel.h"

#include "core/sensors/noise/image_pipeline.h"
#include <fmt/core.h>

namespace rigsight {
namespace {

using namespace std::string_literals;

Param imageSide(const std::string& name, std::string label, double initial, double sliderMax) {
    return {.key = "camera/image/" + name,
            .label = std::move(label),
            .group = "Image",
            .type = ParamType::Integer,
            .unit = Unit::Pixel,
            .initial = initial,
            .min = 1,
            .max = maxImageSide,
            .slider = {16, sliderMax},
            .alwaysExported = true,
            .help = "The " + name + " of the image."};
}

std::optional<Finding> checkPixelCount(const Config& config) {
    constexpr double maxImagePixels = 70e6;
    const double pixels = config.number("camera/image/width") * config.number("camera/image/height");
    if (pixels <= maxImagePixels)
        return std::nullopt;
    return Finding{Severity::Error,
                   "limit-exceeded",
                   {"camera/image/width", "camera/image/height"},
                   fmt::format("the image has {:.0f} million pixels; the limit is {:.0f} million",
                               pixels / 1e6, maxImagePixels / 1e6)};
}

std::vector<std::string> optionalChannelNames() {
    std::vector<std::string> names;
    for (const OutputChannel* channel : optionalChannels())
        names.emplace_back(channel->name);
    return names;
}

std::optional<Finding> checkChannels(const Config& config) {
    const std::string names = config.has("camera/channels") ? config.text("camera/channels") : "";
    for (const std::string_view name : splitWords(names))
        if (!findOptionalChannel(name))
            return Finding{Severity::Error,
                           "value-invalid",
                           {"camera/channels"},
                           "there is no channel named " + inQuotes(name) + "; the channels are " +
                               listed(optionalChannelNames())};
    return std::nullopt;
}

} // namespace

std::vector<Param> operator+(std::vector<Param> first, const std::vector<Param>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::vector<Param> inGroup(const std::string& group, std::vector<Param> params) {
    for (Param& param : params)
        param.group = group;
    return params;
}

Param textParam(std::string key, std::string label, std::string help) {
    return {.key = std::move(key),
            .label = std::move(label),
            .type = ParamType::Text,
            .initial = ""s,
            .help = std::move(help)};
}

Param distanceParam(std::string key, std::string label, double initial, std::pair<double, double> slider,
                    std::string help) {
    return {.key = std::move(key),
            .label = std::move(label),
            .unit = Unit::Metre,
            .initial = initial,
            .min = 0,
            .slider = slider,
            .alwaysExported = true,
            .help = std::move(help)};
}

std::vector<Param> sensorParams() {
    const std::vector<Param> mount{
        {.key = "pose",
         .label = "Pose",
         .type = ParamType::Pose,
         .initial = std::vector<double>(6, 0.0),
         .help = "x, y, z, roll, pitch and yaw on the link. The sensor looks along its +X, with +Z up."}};
    const std::vector<Param> output{
        {.key = "update_rate",
         .label = "Rate",
         .unit = Unit::Hertz,
         .min = 0,
         .slider = {0, 120},
         .alwaysExported = true,
         .help = "Readings per second; 0 means one at every simulation step."},
        textParam("topic", "Topic", "Where Gazebo Sim publishes the readings."),
        {.key = "always_on",
         .label = "Always on",
         .type = ParamType::Flag,
         .initial = false,
         .help = "Gazebo Classic runs the sensor even with no subscriber."},
        {.key = "visualize",
         .label = "Visualise",
         .type = ParamType::Flag,
         .initial = false,
         .help = "Gazebo Classic draws the sensor's view in its own window."},
    };
    return inGroup("Mount", mount) + inGroup("Output", output);
}

Param visibilityMaskParam(const std::string& holder) {
    return {.key = holder + "/visibility_mask",
            .label = "Visibility mask",
            .group = "Advanced",
            .type = ParamType::Integer,
            .initial = 4294967295.0,
            .min = 0,
            .max = 4294967295.0,
            .spellings = {{Dialect::Classic, ""}},
            .help = "A visual is seen when its visibility_flags share a bit with this."};
}

std::vector<Param> cameraParams(const std::vector<Param>& own) {
    const std::vector<Param> size{imageSide("width", "Width", 320, 1920),
                                  imageSide("height", "Height", 240, 1080)};
    std::vector<Param> clip{
        distanceParam("camera/clip/near", "Near clip", 0.1, {0.01, 5}, "Nothing at a smaller depth is seen."),
        distanceParam("camera/clip/far", "Far clip", 100, {1, 100}, "Nothing at a greater depth is seen.")};
    clip.back().min = 0.001;
    const std::vector<Param> trigger{
        {.key = "camera/triggered",
         .label = "Triggered",
         .type = ParamType::Flag,
         .initial = false,
         .spellings = {{Dialect::Classic, ""}},
         .help = "Takes an image only when it is triggered, and holds it until the next time."},
        {.key = "camera/trigger_topic",
         .label = "Trigger topic",
         .type = ParamType::Text,
         .initial = ""s,
         .appliesWhen = [](const Config& c) { return c.flag("camera/triggered"); },
         .spellings = {{Dialect::Classic, ""}},
         .help =
             "Where Gazebo Sim listens for triggers; by default the sensor's topic with /trigger after it."},
    };
    const std::vector<Param> rare{
        visibilityMaskParam("camera"),
        {.key = "camera/pose",
         .label = "Camera offset",
         .group = "Advanced",
         .type = ParamType::Pose,
         .initial = std::vector<double>(6, 0.0),
         .help = "The camera's pose within the sensor."},
    };
    return size + inGroup("Lens", lensParams() + clip) + own + sensorParams() + inGroup("Output", trigger) +
           inGroup("Distortion", distortionParams()) + inGroup("Intrinsics", intrinsicParams()) + rare;
}

std::vector<Rule> cameraRules(std::vector<Rule> own) {
    own.insert(own.begin(),
               {lessThan("camera/clip/near", "camera/clip/far", "clip-range"),
                numbersAt("camera/distortion/center", 2), checkPixelCount, checkAngle, checkFolds,
                checkIntrinsics, checkGazebosView, checkRectification, checkChannels});
    return own;
}

std::vector<Param> colourImageParams() {
    const std::vector<Param> own{
        {.key = "camera/image/format",
         .label = "Format",
         .type = ParamType::Choice,
         .initial = "R8G8B8"s,
         .choices = {{"R8G8B8",
                      "RGB, 8 bits",
                      {"RGB_INT8", "RGBA_INT8", "R16G16B16", "RGB_INT16", "R_FLOAT32"}},
                     {"B8G8R8", "BGR, 8 bits", {"BGR_INT8", "BGRA_INT8", "BGR_INT16"}},
                     {"L8", "Grey, 8 bits", {"L_INT8"}},
                     {"L16", "Grey, 16 bits", {"L_INT16"}},
                     {"BAYER_RGGB8", "Bayer RGGB"},
                     {"BAYER_BGGR8", "Bayer BGGR"},
                     {"BAYER_GBRG8", "Bayer GBRG"},
                     {"BAYER_GRBG8", "Bayer GRBG"}},
         .alwaysExported = true,
         .help = "How pixels are encoded. Grey is luminance, and colour has 8 bits even where the file asks "
                 "for 16."},
        {.key = "camera/image/anti_aliasing",
         .label = "Anti-aliasing",
         .type = ParamType::Integer,
         .initial = 4.0,
         .min = 0,
         .max = 64,
         .spellings = {{Dialect::Classic, ""}},
         .help = "0 or 1 leaves edges hard. With more, Rigsight takes up to four more samples at each edge "
                 "pixel."},
        {.key = "camera/channels",
         .label = "More channels",
         .type = ParamType::Text,
         .initial = ""s,
         .path = "camera/rigsight:output/channels",
         .help = "The names of more images to give, separated by spaces: " + listed(optionalChannelNames()) +
                 "."},
        {.key = "camera/disparity_baseline",
         .label = "Disparity baseline",
         .unit = Unit::Millimetre,
         .initial = 0.1,
         .appliesWhen =
             [](const Config& config) {
                 return config.text("camera/channels").find("disparity") != std::string::npos;
             },
         .min = 1e-4,
         .max = 100,
         .path = "camera/rigsight:output/disparity_baseline",
         .help = "For the channel `disparity`, where the camera is not one of a stereo pair or a stereo "
                 "depth camera."},
    };
    return inGroup("Image", own) + imagerParams() + imagePipelineParams();
}

std::vector<Param> noiseParams(Unit unit, const std::string& scaleHelp, const std::string& holder) {
    return {
        {.key = holder + "/noise/type",
         .label = "Type",
         .group = "Noise",
         .type = ParamType::Choice,
         .initial = "gaussian"s,
         .choices = {{"gaussian", "Gaussian", {"gaussian_quantized"}}, {"none", "None"}},
         .help = "The kind of noise."},
        {.key = holder + "/noise/stddev",
         .label = "Deviation",
         .group = "Noise",
         .unit = unit,
         .min = 0,
         .slider = {0, 0.1},
         .help = "The standard deviation of the noise on each value, " + scaleHelp + "."},
        {.key = holder + "/noise/mean",
         .label = "Mean",
         .group = "Noise",
         .unit = unit,
         .help = "Added to every value, on the same scale."},
    };
}

std::vector<Param> depthClipParams() {
    const auto limit = [](const std::string& end, std::string label, std::string help) -> Param {
        return {.key = "camera/depth_camera/clip/" + end,
                .label = std::move(label),
                .group = "Depth",
                .unit = Unit::Metre,
                .initial = "the " + end + " clip",
                .derive = [end](const Config& c) { return c.number("camera/clip/" + end); },
                .min = 0,
                .spellings = {{Dialect::Classic, ""}},
                .help = std::move(help)};
    };
    return {limit("near", "Nearest", "Anything nearer reads -inf."),
            limit("far", "Farthest", "Anything farther reads +inf.")};
}

Rule depthClipRule() {
    return lessThan("camera/depth_camera/clip/near", "camera/depth_camera/clip/far", "clip-range");
}

} // namespace rigsight
