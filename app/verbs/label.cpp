// `rigsight label`: sets or removes the class label of a model, link or visual.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/base/numbers.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/scene/surface_edits.h"

namespace rigsight {
namespace {

class LabelVerb final : public Verb {
    Usage usage() override {
        using enum Entity::Kind;
        return {"label", "Give a model, link or visual a class label",
                "rigsight label yard.sdf --model crate --label 7",
                edit_.around(
                    {{"--label", "VALUE", &value_, "A whole number from 0 to 65535; Gazebo stops at 255"},
                     {"--class", "NAME", &name_, "Also give that label a name, in the project file"},
                     {"--unset", "", &unset_, "Take it away instead"}},
                    {Model, Link, Visual})};
    }

    ExitStatus run() override {
        if (value_.empty() != unset_ || (unset_ && !name_.empty()))
            throw UsageError{"label needs either --label or --unset"};
        return edit_.run([&](const Document& document, EditConsent consent) {
            const Entity subject = edit_.subjectIn(document);
            std::vector<EditMaker> steps{[&](const Document& now, EditConsent given) {
                return setLabel(now, subject, unset_ ? std::nullopt : std::optional(value_), given);
            }};
            if (!name_.empty())
                steps.emplace_back([&](const Document& now, EditConsent) {
                    return nameClass(now, static_cast<ClassId>(parseNumber(value_).value()), name_);
                });
            return chainEdits(document, steps, consent);
        });
    }

    EditArguments edit_;
    std::string value_;
    std::string name_;
    bool unset_ = false;
};

} // namespace

std::unique_ptr<Verb> labelVerb() {
    return std::make_unique<LabelVerb>();
}

} // namespace rigsight
