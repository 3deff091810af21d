#include "core/sensors/param_groups.h"

#include "core/base/numbers.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using namespace std::string_literals;

double focalFromAngle(const Config& config) {
    return config.number("camera/image/width") / 2 / std::tan(config.number("camera/horizontal_fov") / 2);
}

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

Param intrinsic(const std::string& name, std::string label, std::string initial,
                std::function<double(const Config&)> derive, std::string help) {
    return {.key = "camera/lens/intrinsics/" + name,
            .label = std::move(label),
            .group = "Intrinsics",
            .unit = Unit::Pixel,
            .initial = std::move(initial),
            .derive = std::move(derive),
            .min = name.starts_with('f') ? 0.01 : -1e6,
            .max = 1e8,
            .together = "intrinsics",
            .help = std::move(help)};
}

std::vector<Param> intrinsicParams() {
    const std::string focalHelp =
        " Once set, the intrinsics decide the view and the field of view is not used.";
    const std::string centreHelp =
        " As in Gazebo, it is measured from the image's edge, so it is 0.5 more than OpenCV's.";
    return {
        intrinsic("fx", "Focal length x", "from the field of view", focalFromAngle,
                  "The focal length in pixel widths." + focalHelp),
        intrinsic(
            "fy", "Focal length y", "as fx",
            [](const Config& c) { return c.number("camera/lens/intrinsics/fx"); },
            "The focal length in pixel heights."),
        intrinsic(
            "cx", "Centre x", "half the width",
            [](const Config& c) { return c.number("camera/image/width") / 2; },
            "Where the optical axis meets the image." + centreHelp),
        intrinsic(
            "cy", "Centre y", "half the height",
            [](const Config& c) { return c.number("camera/image/height") / 2; },
            "The same, down from the top edge."),
        intrinsic(
            "s", "Skew", "0", [](const Config&) { return 0.0; },
            "How far rows slide sideways; 0 for nearly all cameras."),
    };
}

std::optional<Finding> checkPixelCount(const Config& config) {
    const double pixels = config.number("camera/image/width") * config.number("camera/image/height");
    if (pixels <= maxImagePixels)
        return std::nullopt;
    return Finding{Severity::Error,
                   "limit-exceeded",
                   {"camera/image/width", "camera/image/height"},
                   fmt::format("the image has {:.0f} million pixels; the limit is {:.0f} million",
                               pixels / 1e6, maxImagePixels / 1e6)};
}

std::optional<Finding> checkIntrinsics(const Config& config) {
    const std::string prefix = "camera/lens/intrinsics/";
    std::vector<std::string> stated;
    for (const char* name : {"fx", "fy", "cx", "cy"})
        if (config.stated(prefix + name))
            stated.push_back(prefix + name);
    if (stated.empty() || !config.kind().measure)
        return std::nullopt;
    if (stated.size() < 4)
        return Finding{
            Severity::Warning, "intrinsics-stale", stated,
            "the intrinsics lack some of fx, fy, cx and cy; Rigsight works those out from the image, but "
            "Gazebo takes 277, 160 and 120"};
    const double fx = config.number(prefix + "fx");
    if (!config.stated("camera/horizontal_fov") || std::abs(fx / focalFromAngle(config) - 1) <= 0.005)
        return std::nullopt;
    return Finding{Severity::Warning, "fov-intrinsics-mismatch", stated,
                   fmt::format("fx is {} px but horizontal_fov gives {} px; the intrinsics decide the view",
                               formatNumber(fx, 6), formatNumber(focalFromAngle(config), 6))};
}

} // namespace

std::vector<Param> operator+(std::vector<Param> first, const std::vector<Param>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::vector<Param> sensorParams() {
    return {
        {.key = "pose",
         .label = "Pose",
         .group = "Mount",
         .type = ParamType::Pose,
         .initial = std::vector<double>(6, 0.0),
         .help = "x, y, z, roll, pitch and yaw on the link. The sensor looks along its +X, with +Z up."},
        {.key = "update_rate",
         .label = "Rate",
         .group = "Output",
         .unit = Unit::Hertz,
         .min = 0,
         .slider = {0, 120},
         .alwaysExported = true,
         .help = "Readings each second; 0 means one at every simulation step."},
        {.key = "topic",
         .label = "Topic",
         .group = "Output",
         .type = ParamType::Text,
         .initial = ""s,
         .help = "Where Gazebo Sim publishes the readings."},
        {.key = "always_on",
         .label = "Always on",
         .group = "Output",
         .type = ParamType::Flag,
         .initial = false,
         .help = "Gazebo Classic runs the sensor even with no subscriber."},
        {.key = "visualize",
         .label = "Show in Gazebo",
         .group = "Output",
         .type = ParamType::Flag,
         .initial = false,
         .help = "Gazebo Classic draws the sensor's view in its own window."},
    };
}

std::vector<Param> cameraParams(const std::vector<Param>& own) {
    const std::vector<Param> optics{
        imageSide("width", "Width", 320, 1920),
        imageSide("height", "Height", 240, 1080),
        {.key = "camera/horizontal_fov",
         .label = "Field of view",
         .group = "Lens",
         .unit = Unit::Radian,
         .initial = 1.047,
         .min = 0.001,
         .max = 3.14,
         .slider = {10 * degree, 150 * degree},
         .overriddenBy = "camera/lens/intrinsics/fx",
         .alwaysExported = true,
         .help = "The angle from the image's left edge to its right."},
        {.key = "camera/clip/near",
         .label = "Near clip",
         .group = "Lens",
         .unit = Unit::Metre,
         .initial = 0.1,
         .min = 0,
         .slider = {0.01, 5},
         .alwaysExported = true,
         .help = "Nothing nearer along the optical axis is seen."},
        {.key = "camera/clip/far",
         .label = "Far clip",
         .group = "Lens",
         .unit = Unit::Metre,
         .initial = 100.0,
         .min = 0.001,
         .slider = {1, 100},
         .alwaysExported = true,
         .help = "Nothing farther along the optical axis is seen."},
    };
    const std::vector<Param> rare{
        {.key = "camera/visibility_mask",
         .label = "Visibility mask",
         .group = "Advanced",
         .type = ParamType::Integer,
         .initial = 4294967295.0,
         .min = 0,
         .max = 4294967295.0,
         .spellings = {{Dialect::Classic, ""}},
         .help = "A visual is seen when its visibility_flags share a bit with this."},
        {.key = "camera/pose",
         .label = "Camera offset",
         .group = "Advanced",
         .type = ParamType::Pose,
         .initial = std::vector<double>(6, 0.0),
         .help = "The camera's pose within the sensor."},
    };
    return optics + own + sensorParams() + intrinsicParams() + rare;
}

std::vector<Rule> cameraRules(std::vector<Rule> own) {
    own.insert(own.begin(), {lessThan("camera/clip/near", "camera/clip/far", "clip-range"), checkPixelCount,
                             checkIntrinsics});
    return own;
}

std::vector<std::string> unappliedByCameras() {
    return {"camera/distortion/k1", "camera/distortion/k2", "camera/distortion/k3", "camera/distortion/p1",
            "camera/distortion/p2"};
}

std::vector<Param> pictureParams() {
    return {
        {.key = "camera/image/format",
         .label = "Format",
         .group = "Image",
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
         .help = "How pixels are encoded. Grey is luminance."},
        {.key = "camera/image/anti_aliasing",
         .label = "Anti-aliasing",
         .group = "Image",
         .type = ParamType::Integer,
         .initial = 4.0,
         .min = 0,
         .max = 64,
         .spellings = {{Dialect::Classic, ""}},
         .help = "0 or 1 leaves edges hard. With more, Rigsight takes up to four more samples at each edge "
                 "pixel."},
    };
}

std::vector<Param> noiseParams(Unit unit, const std::string& scaleHelp) {
    return {
        {.key = "camera/noise/type",
         .label = "Type",
         .group = "Noise",
         .type = ParamType::Choice,
         .initial = "gaussian"s,
         .choices = {{"gaussian", "Gaussian", {"gaussian_quantized"}}, {"none", "None"}},
         .help = "The kind of noise."},
        {.key = "camera/noise/stddev",
         .label = "Deviation",
         .group = "Noise",
         .unit = unit,
         .min = 0,
         .slider = {0, 0.1},
         .help = "The standard deviation of each pixel's noise, " + scaleHelp + "."},
        {.key = "camera/noise/mean",
         .label = "Mean",
         .group = "Noise",
         .unit = unit,
         .help = "Added to every pixel, on the same scale."},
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
