// `rigsight check`: lists, and optionally fixes, problems that would make a sensor silent or wrong in Gazebo.

#include "app/arguments/model_arguments.h"
#include "app/json/json_output.h"
#include "app/verbs.h"
#include "core/api/api.h"
#include "core/base/text.h"
#include "core/edits/migration/migration.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/text/diff.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Formats a problem as a GitHub Actions workflow command, whose paths are relative to the repository's root.
std::string gitHubAnnotationOf(const Diagnostic& problem) {
    const auto escaped = [](std::string text, std::string_view characters) {
        for (const char c : characters)
            text = replaceAll(text, std::string(1, c), fmt::format("%{:02X}", static_cast<int>(c)));
        return text;
    };
    std::string place;
    if (!problem.where.file.empty())
        place = "file=" + escaped(fs::proximate(problem.where.file).string(), "%\r\n:,") + ",";
    if (problem.where.line > 0)
        place += fmt::format("line={},", problem.where.line);
    return fmt::format("::{} {}title={}::{}",
                       problem.severity == Severity::Note ? "notice" : nameOf(problem.severity), place,
                       escaped(titleOf(problem), "%\r\n:,"),
                       escaped(problem.message + " [" + problem.code + "]", "%\r\n"));
}

class CheckVerb {
public:
    explicit CheckVerb(const CommandLine& line) {
        line.parse(
            "rigsight check robot.urdf.xacro --target harmonic",
            model_.around(
                {targetOption(target_),
                 {"--json", "", &json_, "Print the problems as JSON"},
                 {"--format",
                  "F",
                  &format_,
                  "How to print the problems; github annotates a pull request. One of",
                  false,
                  {"text", "github"}},
                 {"--ignore", "ID[,ID]", &ignored_, "Leave out the problems with this code; repeatable"},
                 {"--strict", "", &strict_, "Exit with 1 for warnings too"},
                 {"--fix", "", &fix_, "Apply the fixes, then list what is left"},
                 {"--shared", "", &consent_.shared,
                  "With --fix: also where the same text feeds other sensors"},
                 {"--replace-expression", "", &consent_.replaceExpression,
                  "With --fix: also over a xacro expression"},
                 {"--dry-run", "", &dryRun_, "With --fix: print the diff and write nothing"}}));
    }

    ExitStatus run() {
        if (json_ && format_ == "github")
            throw UsageError{"--json and --format github both print the problems; give one"};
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
            list.back()["title"] = titleOf(problem);
            if (!problem.fix.title.empty())
                shown.message += fmt::format(" (--fix: {})", problem.fix.title);
            if (format_ == "github") {
                fmt::print("{}\n", gitHubAnnotationOf(shown));
            } else if (!json_) {
                shown.message = titleOf(problem) + ": " + shown.message;
                fmt::print(stderr, "{}\n", shown.text());
            }
        }
        if (json_)
            printJson({{"target", target_.empty() ? Json() : Json(target_)},
                       {"loads", std::ranges::none_of(problems, &Problem::stopsLoading)},
                       {"problems", list}});
        else if (!dryRun_)
            fmt::print("{}, {} and {}{}\n", counted(counts[Severity::Error], "error"),
                       counted(counts[Severity::Warning], "warning"), counted(counts[Severity::Note], "note"),
                       target_.empty() ? "" : " for " + target_);
        return counts[Severity::Error] > 0 || (strict_ && counts[Severity::Warning] > 0) ? BadInput : Done;
    }

private:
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
            return {{failure.diagnostic(), {}, {}, {}, true}};
        }
        if (fix_ && target_.empty() && servesBothSimulators(document->world()))
            return {{{Severity::Error,
                      "target-unclear",
                      {model_.file()},
                      fmt::format("nothing was fixed, because the file has plugins of both simulators; give "
                                  "--target {} or --target {}",
                                  guessTarget(document->world(), Dialect::Classic),
                                  guessTarget(document->world(), Dialect::Gz))}}};
        const Target& target = targetOf(target_, *document);
        target_ = target.name;
        if (fix_)
            fix(*document, target);
        std::vector<Problem> problems = checkModel(*document, target);
        std::erase_if(problems, [this](const Problem& problem) { return !isWanted(problem); });
        return problems;
    }

    ModelArguments model_;
    std::string target_, format_;
    std::vector<std::string> ignored_;
    EditConsent consent_;
    bool json_ = false;
    bool strict_ = false;
    bool fix_ = false;
    bool dryRun_ = false;
};

} // namespace

ExitStatus checkVerb(const CommandLine& line) {
    return CheckVerb(line).run();
}

} // namespace rigsight
