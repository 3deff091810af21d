#include "app/model_arguments.h"
#include "app/verbs.h"
#include "core/document/sensor_edits.h"
#include "core/source/diff.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

Diagnostic withAdvice(Diagnostic refusal) {
    if (refusal.code == "edit-shared")
        refusal.message += "; --shared changes them all, and --replace-expression this sensor alone where it "
                           "has a place of its own";
    if (refusal.code == "edit-computed")
        refusal.message += "; --replace-expression overwrites it";
    return refusal;
}

class SetVerb final : public Verb {
    Usage usage() override {
        return {
            "set", "Change a sensor's values in place, leaving the rest of the file as it is",
            "rigsight set robot.sdf --sensor front camera/image/width=848 camera/horizontal_fov=87deg",
            model_.around(
                {{"PATH=VALUE", "", &assignments_,
                  "Values to set; numbers may carry a unit such as deg, mm or C"},
                 {"--sensor", "S", &sensor_, "The sensor's name, or model::link::sensor", true},
                 {"--unset", "PATH", &removals_, "Remove a value, so that its default applies; repeatable"},
                 {"--shared", "", &consent_.shared, "Allow changing whatever else the same text feeds"},
                 {"--replace-expression", "", &consent_.replaceExpression,
                  "Allow overwriting a xacro expression with the value"},
                 {"--dry-run", "", &dryRun_, "Print the diff and write nothing"}})};
    }

    ExitStatus run() override {
        std::vector<Assignment> changes;
        changes.reserve(removals_.size() + assignments_.size());
        for (const std::string& key : removals_)
            changes.push_back({key, std::nullopt});
        for (const std::string& assignment : assignments_) {
            auto [key, text] = splitAssignment(assignment, "PATH=VALUE");
            changes.push_back({std::move(key), std::move(text)});
        }
        if (changes.empty())
            throw UsageError{"set needs at least one PATH=VALUE or --unset PATH"};

        Document document = model_.openText();
        const std::string id = document.world().sensorNamed(sensor_, model_.file()).id;
        try {
            document.apply(editSensor(document, id, changes, consent_));
        } catch (const Failure& failure) {
            throw Failure(withAdvice(failure.diagnostic()));
        }
        report(document.snapshot().problems); // faults elsewhere in the file do not stop this edit
        if (dryRun_)
            fmt::print("{}", unsavedChanges(document.sources()));
        else
            document.save();
        return Done;
    }

    ModelArguments model_;
    std::string sensor_;
    std::vector<std::string> assignments_;
    std::vector<std::string> removals_;
    EditConsent consent_;
    bool dryRun_ = false;
};

} // namespace

std::unique_ptr<Verb> setVerb() {
    return std::make_unique<SetVerb>();
}

} // namespace rigsight
