// SDF's wide-angle lens model, with its named and custom mappings.

#include "core/sensors/lens_models.h"

namespace rigsight {
namespace {

using namespace std::string_literals;

std::vector<Param> wideAngleParams() {
    const auto isCustom = [](const Config& c) { return c.text("camera/lens/type") == "custom"; };
    const auto term = [&](const std::string& name, double initial, double min, double max) -> Param {
        return {.key = "camera/lens/custom_function/" + name,
                .label = name,
                .initial = initial,
                .appliesWhen = isCustom,
                .min = min,
                .max = max,
                .help = "A coefficient of the custom mapping, c1 f fun(θ / c2 + c3)."};
    };
    return {
        {.key = "camera/lens/type",
         .label = "Mapping",
         .type = ParamType::Choice,
         .initial = "stereographic"s,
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
         .type = ParamType::Choice,
         .initial = "tan"s,
         .appliesWhen = isCustom,
         .choices = {{"tan", "tan"}, {"sin", "sin"}, {"id", "none"}},
         .help = "The custom mapping's function."},
        {.key = "camera/lens/scale_to_hfov",
         .label = "Fit to the view",
         .type = ParamType::Flag,
         .initial = true,
         .help = "Scales the mapping so that the field of view spans the image. Otherwise a radius of 1 is "
                 "half its width."},
    };
}

/// SDF's mappings are all c1 f fun(θ / c2 + c3).
LensProjection sdfProjectionOf(const Config& config) {
    struct Mapping {
        double gain, c2, c3;
        std::string function;
    };
    const std::string prefix = "camera/lens/custom_function/";
    const std::map<std::string, Mapping> mappings{
        {"gnomonical", {1, 1, 0, "tan"}},
        {"stereographic", {2, 2, 0, "tan"}},
        {"equidistant", {1, 1, 0, "id"}},
        {"equisolid_angle", {2, 2, 0, "sin"}},
        {"orthographic", {1, 1, 0, "sin"}},
        {"custom",
         {config.number(prefix + "c1") * config.number(prefix + "f"), config.number(prefix + "c2"),
          config.number(prefix + "c3"), config.text(prefix + "fun")}}};
    const Mapping& mapping = mappings.at(config.text("camera/lens/type"));
    double (*function)(double) = [](double x) { return x; };
    double slope = 1 / mapping.c2;
    double widest = pi;
    if (mapping.function != "id") {
        const bool tangent = mapping.function == "tan";
        function = tangent ? +[](double x) { return std::tan(x); } : +[](double x) { return std::sin(x); };
        slope *= std::pow(std::cos(mapping.c3), tangent ? -2 : 1);
        widest = std::min(pi, ((tangent ? steepestTangent : pi / 2) - mapping.c3) * mapping.c2);
    }
    return {[=](double angle) { return function(angle / mapping.c2 + mapping.c3) / slope; }, widest,
            config.flag("camera/lens/scale_to_hfov") ? std::nullopt : std::optional(mapping.gain * slope)};
}

} // namespace

LensModel wideAngleModel() {
    return {.choice = {"wide_angle", "Wide angle"},
            .params = wideAngleParams(),
            .projection = sdfProjectionOf,
            .build = radialLensOf,
            .cutoff = 1.5707};
}

} // namespace rigsight
