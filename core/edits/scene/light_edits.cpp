#include "core/edits/scene/light_edits.h"

#include "core/base/text.h"
#include "core/edits/draft/draft.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using namespace std::string_literals;

Param lightText(std::string key, std::string label, std::string initial, std::string help) {
    return {.key = std::move(key),
            .label = std::move(label),
            .group = "Light",
            .type = ParamType::Text,
            .initial = std::move(initial),
            .help = std::move(help)};
}

Param lightNumber(std::string key, std::string label, std::string group, Unit unit, double initial,
                  double sliderMax, std::string help) {
    return {.key = std::move(key),
            .label = std::move(label),
            .group = std::move(group),
            .unit = unit,
            .initial = initial,
            .min = 0,
            .max = 1e6,
            .slider = {0, sliderMax},
            .help = std::move(help)};
}

} // namespace

const std::vector<Param>& lightParams() {
    static const std::vector<Param> params{
        {.key = "@type",
         .label = "Type",
         .group = "Light",
         .type = ParamType::Choice,
         .initial = "point"s,
         .choices = {{"point", "Point"}, {"spot", "Spot"}, {"directional", "Directional"}},
         .help = "A directional light is as far away as the sun."},
        lightNumber("intensity", "Intensity", "Light", Unit::None, 1, 5, "Multiplies both colours."),
        lightText("diffuse", "Colour", "1 1 1 1", "Linear red, green and blue."),
        lightText("specular", "Highlights", "0.1 0.1 0.1 1", "The colour of specular highlights."),
        lightText("direction", "Direction", "0 0 -1",
                  "Where a spot or directional light shines, in its own frame."),
        {.key = "cast_shadows",
         .label = "Shadows",
         .group = "Light",
         .type = ParamType::Flag,
         .initial = false,
         .help = "Whether objects cast shadows in this light."},
        lightNumber("attenuation/range", "Range", "Attenuation", Unit::Metre, 10, 50,
                    "The light has no effect beyond this distance."),
        lightNumber("attenuation/constant", "Constant", "Attenuation", Unit::None, 1, 2,
                    "Brightness at a distance d is 1 / (constant + linear d + quadratic d²)."),
        lightNumber("attenuation/linear", "Linear", "Attenuation", Unit::None, 1, 1,
                    "The linear term of the attenuation."),
        lightNumber("attenuation/quadratic", "Quadratic", "Attenuation", Unit::None, 0, 1,
                    "The quadratic term of the attenuation."),
        lightNumber("spot/inner_angle", "Inner cone", "Spot", Unit::Radian, 0, pi,
                    "A spot light has its full brightness inside this cone."),
        lightNumber("spot/outer_angle", "Outer cone", "Spot", Unit::Radian, 0, pi,
                    "A spot light gives no light outside this cone."),
        lightNumber("spot/falloff", "Falloff", "Spot", Unit::None, 0, 5,
                    "How fast a spot light fades between the inner and the outer cone.")};
    return params;
}

Setting valueOfLight(const Element& light, const Param& param) {
    const Value* value = pathOf(param.key).findValue(light);
    return value ? parseSetting(param, value->text).value.value_or(param.initial) : param.initial;
}

Edit editLight(const Document& document, const Entity& light, const std::vector<Assignment>& assignments,
               EditConsent consent) {
    return Draft::make(document, "Change light", consent, [&](Draft& draft) {
        for (const auto& [key, typed] : assignments) {
            const SourceLocation where = draft.locationOf(light);
            const auto param = std::ranges::find(lightParams(), key, &Param::key);
            if (param == lightParams().end()) {
                std::vector<std::string> keys(lightParams().size());
                std::ranges::transform(lightParams(), keys.begin(), &Param::key);
                throw Failure(
                    where, "param-unknown",
                    fmt::format("a light has no parameter {}; it has {}", inQuotes(key), join(keys, ", ")));
            }
            const Place place = Place{light}.below(key);
            if (!typed) {
                if (place.path.attribute.empty() && draft.find(place))
                    draft.unset(place);
                continue;
            }
            const std::string text = withoutUnits(*param, *typed);
            const Setting value = requireSetting(*param, text, where);
            draft.set(place, param->type == ParamType::Number ? text : formatSetting(value));
        }
    });
}

} // namespace rigsight
