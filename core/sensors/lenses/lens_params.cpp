#include "core/sensors/lenses/lens_params.h"

#include "core/sensors/lens_models.h"

#include <algorithm>

namespace rigsight {
namespace {

using namespace std::string_literals;

double focalOf(const Config& config) {
    return config.number("camera/lens/intrinsics/fx");
}

Settings angleForFocal(const Config& config, double focal) {
    return {{"camera/horizontal_fov", angleFromFocal(config, focal)}};
}

/// Returns the parameter for the vertical or diagonal field of view, which covers `span` pixels.
Param otherAngle(const std::string& direction, std::string label, double (*span)(const Config&),
                 std::string help) {
    return {.key = "camera/" + direction + "_fov",
            .label = std::move(label),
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
                    const LensProjection projection = lensProjectionOf(c);
                    if (angle / 2 > projection.widest) // checkAngle will then report it
                        return Settings{{"camera/horizontal_fov", angle}};
                    return angleForFocal(c, span(c) / 2 / projection.radiusAt(angle / 2));
                },
            .min = 0.001,
            .max = 2 * pi + 1e-4,
            .overriddenBy = "camera/lens/intrinsics/fx",
            .help = std::move(help) + " Setting it writes horizontal_fov."};
}

Param intrinsic(const std::string& name, std::string label, std::string initial,
                std::function<double(const Config&)> derive, std::string help) {
    return {.key = "camera/lens/intrinsics/" + name,
            .label = std::move(label),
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
    std::vector<Choice> models(lensModels().size());
    std::ranges::transform(lensModels(), models.begin(), &LensModel::choice);
    return {
        {.key = "camera/lens/model",
         .label = "Model",
         .type = ParamType::Choice,
         .initial = "perspective"s,
         .choices = std::move(models),
         .path = "camera/rigsight:lens/model",
         .help = "A pinhole with optional distortion, a Kannala-Brandt fisheye, one of SDF's wide-angle "
                 "mappings, or a panorama."},
        {.key = "camera/horizontal_fov",
         .label = "Field of view",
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
         .unit = Unit::Millimetre,
         .initial = "from the field of view"s,
         .derive = [](const Config& c) { return focalOf(c) * c.number("camera/pixel_size"); },
         .convert = [](const Config& c,
                       double metres) { return angleForFocal(c, metres / c.number("camera/pixel_size")); },
         .min = 1e-5,
         .max = 10,
         .overriddenBy = "camera/lens/intrinsics/fx",
         .help = "The focal length of the real lens, as in 3.04mm. Setting it computes horizontal_fov from "
                 "the pixel size."},
        {.key = "camera/pixel_size",
         .label = "Pixel size",
         .unit = Unit::Micrometre,
         .initial = 3e-6,
         .min = 1e-8,
         .max = 0.01,
         .path = "camera/rigsight:lens/pixel_size",
         .help =
             "The size of one image pixel on the real sensor, as in 1.12um. Only the focal length uses it."},
    };
}

std::vector<Param> distortionParams() {
    std::vector<Param> params;
    for (const LensModel& model : lensModels())
        for (Param param : model.params) {
            param.appliesWhen = [&model, also = param.appliesWhen](const Config& c) {
                return &lensModelOf(c) == &model && (!also || also(c));
            };
            params.push_back(std::move(param));
        }
    params.push_back({.key = "camera/lens/cutoff_angle",
                      .label = "Cutoff",
                      .unit = Unit::Radian,
                      .initial = "1.5707 for a wide-angle lens, π for a fisheye"s,
                      .derive = [](const Config& c) { return lensModelOf(c).cutoff.value_or(1.5707); },
                      .appliesWhen = [](const Config& c) { return lensModelOf(c).cutoff.has_value(); },
                      .min = 0,
                      .max = 2 * pi + 1e-4,
                      .slider = {30 * degree, pi},
                      .help = "No light comes from further off the axis; the image is black there, and depth "
                              "has no reading."});
    for (const auto& [name, label, help] :
         {std::tuple{"rectification", "R",
                     "A calibration's R, row by row. It turns the rectified image, and not the raw one."},
          {"projection", "P",
           "A calibration's P, row by row: the view of the rectified image. Without it, that is K."}})
        params.push_back({.key = "camera/"s + name,
                          .label = label,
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
        intrinsic("fy", "Focal length y", "as fx", focalOf, "The focal length in pixel heights."),
        intrinsic(
            "cx", "Centre x", "half the width",
            [](const Config& c) { return c.number("camera/image/width") / 2; },
            "The principal point, measured from the image's left edge." + centreHelp),
        intrinsic(
            "cy", "Centre y", "half the height",
            [](const Config& c) { return c.number("camera/image/height") / 2; },
            "The principal point, measured from the image's top edge."),
        intrinsic(
            "s", "Skew", "0", [](const Config&) { return 0.0; },
            "The skew of the pixel axes; 0 for nearly all cameras."),
    };
}

} // namespace rigsight
