#include "core/sensors/lens_params.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/optics/distorted_lens.h"
#include "core/sensors/lens_choice.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using namespace std::string_literals;

std::function<bool(const Config&)> whenModelIs(std::vector<std::string> models) {
    return [models = std::move(models)](const Config& config) {
        return std::ranges::count(models, config.text("camera/lens/model")) > 0;
    };
}

double focalOf(const Config& config) {
    return config.number("camera/lens/intrinsics/fx");
}

/// The angle across `pixels` of the image, measured through its centre.
double angleAcross(const Config& config, double pixels, double focal) {
    const Spread spread = spreadOf(config);
    return 2 * angleAtRadius(spread.radiusAt, pixels / 2 / focal, spread.widest);
}

std::pair<std::string, double> angleForFocal(const Config& config, double focal) {
    return {"camera/horizontal_fov", angleFromFocal(config, focal)};
}

/// A field of view over `span` pixels in another direction than across.
Param otherAngle(const std::string& direction, std::string label, double (*span)(const Config&),
                 std::string help) {
    return {.key = "camera/" + direction + "_fov",
            .label = std::move(label),
            .group = "Lens",
            .unit = Unit::Radian,
            .initial = "from the field of view"s,
            .derive =
                [=](const Config& c) {
                    return angleAcross(c, span(c),
                                       direction == "vertical" ? c.number("camera/lens/intrinsics/fy")
                                                               : focalOf(c));
                },
            .convert =
                [=](const Config& c, double angle) {
                    const Spread spread = spreadOf(c);
                    if (angle / 2 > spread.widest) // and the rule for the angle will say so
                        return std::pair{"camera/horizontal_fov"s, angle};
                    return angleForFocal(c, span(c) / 2 / spread.radiusAt(angle / 2));
                },
            .min = 0.001,
            .max = 2 * pi + 1e-4,
            .overriddenBy = "camera/lens/intrinsics/fx",
            .help = std::move(help) + " Setting it writes horizontal_fov."};
}

Param coefficient(const std::string& key, const std::string& model, std::string path, std::string help) {
    const std::string name = key.substr(key.rfind('/') + 1);
    const double reach = name.starts_with('p') ? 0.05 : 0.5;
    return {.key = key,
            .label = name,
            .group = "Distortion",
            .appliesWhen = whenModelIs({model}),
            .min = -1e6,
            .max = 1e6,
            .slider = {-reach, reach},
            .path = std::move(path),
            .help = std::move(help)};
}

std::vector<Param> wideAngleParams() {
    const auto isCustom = [](const Config& c) {
        return c.text("camera/lens/model") == "wide_angle" && c.text("camera/lens/type") == "custom";
    };
    const auto term = [&](const std::string& name, double initial, double min, double max) -> Param {
        return {.key = "camera/lens/custom_function/" + name,
                .label = name,
                .group = "Distortion",
                .initial = initial,
                .appliesWhen = isCustom,
                .min = min,
                .max = max,
                .help = "In the custom mapping, c1 f fun(θ / c2 + c3)."};
    };
    return {
        {.key = "camera/lens/type",
         .label = "Mapping",
         .group = "Distortion",
         .type = ParamType::Choice,
         .initial = "stereographic"s,
         .appliesWhen = whenModelIs({"wide_angle"}),
         .choices = {{"stereographic", "Stereographic"},
                     {"equidistant", "Equidistant"},
                     {"equisolid_angle", "Equisolid angle"},
                     {"orthographic", "Orthographic"},
                     {"gnomonical", "Gnomonic", {"gnomonic"}},
                     {"custom", "Custom"}},
         .help =
             "How a wide-angle lens turns the angle from its axis into a distance from the image's centre."},
        term("c1", 1, 1e-6, 1e6),
        term("c2", 1, 1e-3, 1e6),
        term("c3", 0, 0, 1.5),
        term("f", 1, 1e-6, 1e6),
        {.key = "camera/lens/custom_function/fun",
         .label = "fun",
         .group = "Distortion",
         .type = ParamType::Choice,
         .initial = "tan"s,
         .appliesWhen = isCustom,
         .choices = {{"tan", "tan"}, {"sin", "sin"}, {"id", "none"}},
         .help = "The custom mapping's function."},
        {.key = "camera/lens/scale_to_hfov",
         .label = "Fit to the view",
         .group = "Distortion",
         .type = ParamType::Flag,
         .initial = true,
         .appliesWhen = whenModelIs({"wide_angle"}),
         .help = "Scales the mapping so that the field of view spans the image. Otherwise a radius of 1 is "
                 "half its width."},
        {.key = "camera/lens/cutoff_angle",
         .label = "Cutoff",
         .group = "Distortion",
         .unit = Unit::Radian,
         .initial = "1.5707 for a wide-angle lens, π for a fisheye"s,
         .derive = [](const Config& c) { return c.text("camera/lens/model") == "fisheye" ? pi : 1.5707; },
         .appliesWhen = whenModelIs({"wide_angle", "fisheye"}),
         .min = 0,
         .max = 2 * pi + 1e-4,
         .slider = {30 * degree, pi},
         .help =
             "No light comes from further off the axis; the image is black there, and depth has no reading."},
    };
}

bool foldsInImage(const Lens& lens) {
    constexpr int steps = 8;
    for (int row = 0; row <= steps; ++row)
        for (int column = 0; column <= steps; ++column)
            if (const auto ray = lens.rayThrough(
                    {(lens.width() - 1.0) * column / steps, (lens.height() - 1.0) * row / steps});
                !ray || !lens.project(*ray))
                return true;
    return false;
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

} // namespace

std::vector<Param> lensParams() {
    return {
        {.key = "camera/lens/model",
         .label = "Model",
         .group = "Lens",
         .type = ParamType::Choice,
         .initial = "perspective"s,
         .choices = {{"perspective", "Perspective", {"pinhole"}},
                     {"fisheye", "Fisheye", {"kannala_brandt"}},
                     {"wide_angle", "Wide angle"},
                     {"equirectangular", "Equirectangular"}},
         .path = "camera/rigsight:lens/model",
         .help = "A pinhole with optional distortion, a Kannala-Brandt fisheye, one of SDF's wide-angle "
                 "mappings, or a panorama."},
        {.key = "camera/horizontal_fov",
         .label = "Field of view",
         .group = "Lens",
         .unit = Unit::Radian,
         .initial = 1.047,
         .min = 0.001,
         .slider = {10 * degree, 150 * degree},
         .overriddenBy = "camera/lens/intrinsics/fx",
         .alwaysExported = true,
         .help = "The angle from the image's left edge to its right, before distortion: up to 3.14 for a "
                 "perspective lens and 2π for the others."},
        otherAngle(
            "vertical", "Vertical", [](const Config& c) { return c.number("camera/image/height"); },
            "The angle from the top edge to the bottom."),
        otherAngle(
            "diagonal", "Diagonal",
            [](const Config& c) {
                return std::hypot(c.number("camera/image/width"), c.number("camera/image/height"));
            },
            "The angle from corner to corner."),
        {.key = "camera/focal_length",
         .label = "Focal length",
         .group = "Lens",
         .unit = Unit::Millimetre,
         .initial = "from the field of view"s,
         .derive = [](const Config& c) { return focalOf(c) * c.number("camera/pixel_size"); },
         .convert = [](const Config& c,
                       double metres) { return angleForFocal(c, metres / c.number("camera/pixel_size")); },
         .min = 1e-5,
         .max = 10,
         .overriddenBy = "camera/lens/intrinsics/fx",
         .help =
             "Of the real lens, as in 3.04mm. Setting it writes horizontal_fov, by way of the pixel size."},
        {.key = "camera/pixel_size",
         .label = "Pixel size",
         .group = "Lens",
         .unit = Unit::Micrometre,
         .initial = 3e-6,
         .min = 1e-8,
         .max = 0.01,
         .path = "camera/rigsight:lens/pixel_size",
         .help =
             "Of one pixel of this image on the real sensor, as in 1.12um. Only the focal length uses it."},
    };
}

std::vector<Param> distortionParams() {
    std::vector<Param> params;
    for (const std::string name : {"k1", "k2", "k3"})
        params.push_back(coefficient("camera/distortion/" + name, "perspective", "",
                                     "Radial distortion, as in OpenCV; below 0 is a barrel."));
    for (const std::string name : {"p1", "p2"})
        params.push_back(coefficient("camera/distortion/" + name, "perspective", "",
                                     "Tangential distortion, as in OpenCV."));
    for (const std::string name : {"k4", "k5", "k6"})
        params.push_back(coefficient("camera/distortion/" + name, "perspective",
                                     "camera/rigsight:lens/" + name,
                                     "In the denominator of OpenCV's rational model."));
    for (const std::string name : {"k1", "k2", "k3", "k4"})
        params.push_back(
            coefficient("camera/fisheye/" + name, "fisheye", "camera/rigsight:lens/fisheye_" + name,
                        "In the fisheye's θ (1 + k1 θ² + k2 θ⁴ + k3 θ⁶ + k4 θ⁸), as in OpenCV."));
    std::ranges::move(wideAngleParams(), std::back_inserter(params));
    for (const auto& [name, label, help] :
         {std::tuple{"rectification", "R",
                     "A calibration's R, row by row. It turns the rectified picture, and not the raw one."},
          {"projection", "P",
           "A calibration's P, row by row: the view of the rectified picture. Without it, that is K."}})
        params.push_back({.key = "camera/"s + name,
                          .label = label,
                          .group = "Distortion",
                          .type = ParamType::Text,
                          .initial = ""s,
                          .appliesWhen = [key = "camera/"s + name](const Config& c) { return c.stated(key); },
                          .path = "camera/rigsight:lens/"s + name,
                          .help = help});
    return params;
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

std::optional<Finding> checkAngle(const Config& config) {
    const double angle = config.number("camera/horizontal_fov");
    const Spread spread = spreadOf(config);
    // Files round 2π up, and a calibration or an unscaled mapping makes no use of the angle.
    const bool used = config.text("camera/lens/model") == "perspective" ||
                      (!spread.ownFocal && !config.stated("camera/lens/intrinsics/fx"));
    const double widest = used ? 2 * spread.widest : 2 * pi;
    if (angle <= widest + (widest > 6.28 ? 0.02 : 1e-4))
        return std::nullopt;
    std::string message = fmt::format("{} is {}, which is not from 0.001 to {} rad for this {} lens",
                                      config.storedKey("camera/horizontal_fov"), formatNumber(angle, 8),
                                      formatNumber(widest, 5), config.text("camera/lens/model"));
    if (config.text("camera/lens/model") == "fisheye" && widest < 6.28)
        message += fmt::format(
            ", whose camera/fisheye/k1 to k4 fold the image over there; alone, k1 can go down to {}",
            formatNumber(-4 / (3 * angle * angle), 3));
    if (angle > 7 && angle * degree <= widest + 1e-4)
        message +=
            fmt::format("; for {} degrees, write {}", formatNumber(angle), formatNumber(angle * degree, 5));
    return Finding{Severity::Error, "value-invalid", {"camera/horizontal_fov"}, message};
}

std::optional<Finding> checkFolds(const Config& config) {
    std::vector<std::string> keys;
    for (const std::string name : {"k1", "k2", "k3", "p1", "p2", "k4", "k5", "k6"})
        if (config.number("camera/distortion/" + name) != 0)
            keys.push_back("camera/distortion/" + name);
    if (keys.empty() || config.text("camera/lens/model") != "perspective" || !foldsInImage(*lensOf(config)))
        return std::nullopt;

    // The same lens with its distortion weakened until it holds together gives the allowed range.
    Calibration weakened = lensOf(config)->calibration();
    const std::vector<double> full = weakened.distortion;
    double holds = 0;
    for (double step = 0.5; step > 1e-4; step /= 2) {
        std::ranges::transform(full, weakened.distortion.begin(),
                               [&](double k) { return k * (holds + step); });
        holds += foldsInImage(DistortedLens(weakened)) ? 0 : step;
    }
    // The one to blame is the one without which the lens holds, the highest order first.
    for (const auto& [name, index] : {std::pair{"k1", 0}, {"k2", 1}, {"k3", 4}}) {
        weakened.distortion = full;
        weakened.distortion[index] = 0;
        if (const auto key = std::ranges::find(keys, "camera/distortion/"s + name);
            full[index] < 0 && !foldsInImage(DistortedLens(weakened)))
            std::iter_swap(key, keys.begin());
    }
    const double first = config.number(keys.front());
    return Finding{Severity::Error, "distortion-folds", keys,
                   fmt::format("{} is {}, and the distortion folds over inside the image; at this field of "
                               "view it can go from 0 to {}{}",
                               config.storedKey(keys.front()), formatNumber(first),
                               formatNumber(first * holds * 0.998, 3),
                               keys.size() > 1 ? ", with the other coefficients in proportion" : "")};
}

std::optional<Finding> checkGazebosView(const Config& config) {
    if (config.kind().name == "wideanglecamera" || config.number("camera/horizontal_fov") < pi ||
        config.text("camera/lens/model") == "perspective")
        return std::nullopt;
    return Finding{Severity::Warning,
                   "gazebo-differs",
                   {"camera/horizontal_fov"},
                   "Gazebo takes this camera for a pinhole, and cannot show 180° or more through one; for "
                   "Gazebo, use a wideanglecamera"};
}

std::optional<Finding> checkRectification(const Config& config) {
    for (const auto& [key, count] : {std::pair{"camera/rectification", 9U}, {"camera/projection", 12U}})
        if (const auto numbers = parseNumbers(config.text(key));
            config.stated(key) && (!numbers || numbers->size() != count || (*numbers)[0] == 0))
            return Finding{Severity::Error,
                           "value-invalid",
                           {key},
                           fmt::format("{} is not a matrix of {} numbers", config.storedKey(key), count)};
    return std::nullopt;
}

std::optional<Finding> checkIntrinsics(const Config& config) {
    const std::string prefix = "camera/lens/intrinsics/";
    std::vector<std::string> stated;
    for (const char* name : {"fx", "fy", "cx", "cy"})
        if (config.stated(prefix + name))
            stated.push_back(prefix + name);
    if (stated.empty())
        return std::nullopt;
    if (stated.size() < 4)
        return Finding{
            Severity::Warning, "intrinsics-stale", stated,
            "the intrinsics lack some of fx, fy, cx and cy; Rigsight works those out from the image, but "
            "Gazebo takes 277, 160 and 120"};
    const double fx = config.number(prefix + "fx");
    // A fisheye may not reach the image's sides, and then no angle gives its fx.
    if (!config.stated("camera/horizontal_fov") || std::abs(fx / focalFromAngle(config) - 1) <= 0.005 ||
        std::abs(config.number("camera/horizontal_fov") - 2 * spreadOf(config).widest) < 1e-3)
        return std::nullopt;
    return Finding{Severity::Warning, "fov-intrinsics-mismatch", stated,
                   fmt::format("fx is {} px but horizontal_fov gives {} px; the intrinsics decide the view",
                               formatNumber(fx, 6), formatNumber(focalFromAngle(config), 6))};
}

} // namespace rigsight
