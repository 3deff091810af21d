// `rigsight heat`: sets the temperature or emissivity of a model, link or visual.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/edits/scene/surface_edits.h"

namespace rigsight {
namespace {

class HeatVerb final : public Verb {
    Usage usage() override {
        using enum Entity::Kind;
        return {
            "heat", "Give a model, link or visual a temperature or an emissivity",
            "rigsight heat yard.sdf --model stove --temperature 80C",
            edit_.around({{"--temperature", "VALUE", &value_, "In kelvin, or with a unit as in 37C"},
                          {"--emissivity", "E|none", &emissivity_, "From 0, which only reflects heat, to 1"},
                          {"--unset", "", &unset_, "Take the temperature away instead"}},
                         {Model, Link, Visual})};
    }

    ExitStatus run() override {
        if ((unset_ && !value_.empty()) || (!unset_ && value_.empty() && emissivity_.empty()))
            throw UsageError{"heat needs --emissivity, or either --temperature or --unset"};
        return edit_.run([&](const Document& document, EditConsent consent) {
            const Entity subject = edit_.subjectIn(document);
            std::vector<EditMaker> steps;
            if (unset_ || !value_.empty())
                steps.emplace_back([&](const Document& now, EditConsent given) {
                    return setTemperature(now, subject, unset_ ? std::nullopt : std::optional(value_), given);
                });
            if (!emissivity_.empty())
                steps.emplace_back([&](const Document& now, EditConsent given) {
                    return setEmissivity(now, subject,
                                         emissivity_ == "none" ? std::nullopt : std::optional(emissivity_),
                                         given);
                });
            return chainEdits(document, steps, consent);
        });
    }

    EditArguments edit_;
    std::string value_;
    std::string emissivity_;
    bool unset_ = false;
};

} // namespace

std::unique_ptr<Verb> heatVerb() {
    return std::make_unique<HeatVerb>();
}

} // namespace rigsight
