// `rigsight heat`: sets the temperature or emissivity of a model, link or visual.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/edits/scene/surface_edits.h"

namespace rigsight {

ExitStatus heatVerb(const CommandLine& line) {
    EditArguments edit;
    std::string value;
    std::string emissivity;
    bool unset = false;
    using enum Entity::Kind;
    line.parse("rigsight heat yard.sdf --model stove --temperature 80C",
               edit.around({{"--temperature", "VALUE", &value, "In kelvin, or with a unit as in 37C"},
                            {"--emissivity", "E|none", &emissivity, "From 0, which only reflects heat, to 1"},
                            {"--unset", "", &unset, "Take the temperature away instead"}},
                           {Model, Link, Visual}));

    if ((unset && !value.empty()) || (!unset && value.empty() && emissivity.empty()))
        throw UsageError{"heat needs --emissivity, or either --temperature or --unset"};
    return edit.run([&](const Document& document, EditConsent consent) {
        const Entity subject = edit.subjectIn(document);
        std::vector<EditMaker> steps;
        if (unset || !value.empty())
            steps.emplace_back([&](const Document& now, EditConsent given) {
                return setTemperature(now, subject, unset ? std::nullopt : std::optional(value), given);
            });
        if (!emissivity.empty())
            steps.emplace_back([&](const Document& now, EditConsent given) {
                return setEmissivity(now, subject,
                                     emissivity == "none" ? std::nullopt : std::optional(emissivity), given);
            });
        return chainEdits(document, steps, consent);
    });
}

} // namespace rigsight
