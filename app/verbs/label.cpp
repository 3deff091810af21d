// `rigsight label`: sets or removes the class label of a model, link or visual.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/base/numbers.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/scene/surface_edits.h"

namespace rigsight {

ExitStatus labelVerb(const CommandLine& line) {
    EditArguments edit;
    std::string value;
    std::string className;
    bool unset = false;
    using enum Entity::Kind;
    line.parse(
        "rigsight label yard.sdf --model crate --label 7",
        edit.around({{"--label", "VALUE", &value, "A whole number from 0 to 65535; Gazebo stops at 255"},
                     {"--class", "NAME", &className, "Also give that label a name, in the project file"},
                     {"--unset", "", &unset, "Take it away instead"}},
                    {Model, Link, Visual}));

    if (value.empty() != unset || (unset && !className.empty()))
        throw UsageError{"label needs either --label or --unset"};
    return edit.run([&](const Document& document, EditConsent consent) {
        const Entity subject = edit.subjectIn(document);
        std::vector<EditMaker> steps{[&](const Document& now, EditConsent given) {
            return setLabel(now, subject, unset ? std::nullopt : std::optional(value), given);
        }};
        if (!className.empty())
            steps.emplace_back([&](const Document& now, EditConsent) {
                return nameClass(now, static_cast<ClassId>(parseNumber(value).value()), className);
            });
        return chainEdits(document, steps, consent);
    });
}

} // namespace rigsight
