#include "app/json_output.h"
#include "app/model_arguments.h"
#include "app/verbs.h"
#include "core/base/text.h"
#include "core/document/fixes.h"
#include "core/document/migration.h"
#include "core/source/diff.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class CheckVerb final : public Verb {
    Usage usage() override {
        return {"check", "Find what will keep a sensor silent or wrong in Gazebo",
                "rigsight check robot.urdf.xacro --target harmonic",
                model_.around(
                    {targetOption(target_),
                     {"--json", "", &json_, "Print the problems as JSON"},
                     {"--ignore", "ID[,ID]", &ignored_, "Leave out the problems with this code; repeatable"},
                     {"--strict", "", &strict_, "Exit with 1 for warnings too"},
                     {"--fix", "", &fix_, "Apply the fixes, then list what is left"},
                     {"--shared", "", &consent_.shared,
                      "With --fix: also where the same text feeds other sensors"},
                     {"--replace-expression", "", &consent_.replaceExpression,
                      "With --fix: also over a xacro expression"},
                     {"--dry-run", "", &dryRun_, "With --fix: print the diff and write nothing"}})};
    }

    bool isWanted(const Problem& problem) const {
        return std::ranges::none_of(ignored_, [&](const std::string& list) {
            return std::ranges::count(split(list, ','), problem.code) > 0;
        });
    }

    void fix(Document& document, const Target& target) const {
        Diagnostics told;
        const Edit edit = fixAllAndBridge(
            document, target, [this](const Problem& problem) { return isWanted(problem); }, consent_, told);
        document.apply(edit);
        for (const std::string& remark : edit.remarks)
            told.note({model_.file()}, "edit-remark", remark);
        for (Diagnostic line : told) {
            if (line.code == "edit-shared" || line.code == "edit-computed")
                line.message += line.code == "edit-shared" ? "; --shared fixes it all the same"
                                                           : "; --replace-expression fixes it all the same";
            fmt::print(stderr, "{}\n", line.text());
        }
        if (dryRun_)
            fmt::print("{}", unsavedChanges(document.sources()));
        else
            document.save();
    }

    std::vector<Problem> find() {
        std::optional<Document> document;
        try {
            document = model_.openToRender();
        } catch (const Failure& failure) {
            return {{failure.diagnostic()}};
        }
        const Target& target = targetOf(target_, *document);
        target_ = target.name;
        if (fix_)
            fix(*document, target);
        std::vector<Problem> problems = problemsOf(*document, target);
        std::erase_if(problems, [this](const Problem& problem) { return !isWanted(problem); });
        return problems;
    }

    ExitStatus run() override {
        if (dryRun_ && (!fix_ || json_))
            throw UsageError{"--dry-run goes with --fix, and prints a diff where --json would print"};
        for (const std::string& list : ignored_)
            for (const std::string_view id : split(list, ','))
                if (const std::vector<std::string> ids = ruleIds();
                    std::ranges::count(ids, id) == 0 && !didYouMean(id, ids).empty())
                    fmt::print(stderr, "rigsight: no rule is named {}{}\n", inQuotes(id),
                               didYouMean(id, ids));
        const std::vector<Problem> problems = find();
        Json list = Json::array();
        std::map<Severity, size_t> counts;
        for (const Problem& problem : problems) {
            ++counts[problem.severity];
            Diagnostic shown = withFlags(problem);
            list.push_back(jsonOf(shown));
            list.back()["fix"] = problem.fix.title.empty() ? Json() : Json(problem.fix.title);
            if (!problem.fix.title.empty())
                shown.message += fmt::format(" (--fix: {})", problem.fix.title);
            if (!json_)
                fmt::print(stderr, "{}\n", shown.text());
        }
        if (json_)
            printJson({{"target", target_.empty() ? Json() : Json(target_)}, {"problems", list}});
        else if (!dryRun_)
            fmt::print("{}, {} and {}{}\n", counted(counts[Severity::Error], "error"),
                       counted(counts[Severity::Warning], "warning"), counted(counts[Severity::Note], "note"),
                       target_.empty() ? "" : " for " + target_);
        return counts[Severity::Error] > 0 || (strict_ && counts[Severity::Warning] > 0) ? BadInput : Done;
    }

    ModelArguments model_;
    std::string target_;
    std::vector<std::string> ignored_;
    EditConsent consent_;
    bool json_ = false;
    bool strict_ = false;
    bool fix_ = false;
    bool dryRun_ = false;
};

} // namespace

std::unique_ptr<Verb> checkVerb() {
    return std::make_unique<CheckVerb>();
}

} // namespace rigsight
