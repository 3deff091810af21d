#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/roads/road_reader.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/source/source_set.h"

namespace rigsight {

// One file each.
std::vector<CheckRule> frameRules();
std::vector<CheckRule> loadingRules();
std::vector<CheckRule> namingRules();
std::vector<CheckRule> spellingRules();
std::vector<CheckRule> opticsRules();
std::vector<CheckRule> readingRules();
std::vector<CheckRule> labelRules();
std::vector<CheckRule> sightRules();
std::vector<CheckRule> differenceRules();

namespace {

std::vector<CheckRule> allRules() {
    std::vector<CheckRule> rules;
    for (const auto group : {frameRules, loadingRules, namingRules, spellingRules, opticsRules, readingRules,
                             labelRules, sightRules, differenceRules})
        std::ranges::move(group(), std::back_inserter(rules));
    return rules;
}

void run(const CheckRule& rule, Checker& checker) {
    throwIfCancelled();
    checker.rule = rule.id;
    if (rule.overWorld)
        rule.overWorld(checker);
    for (const Sensor* sensor : checker.sensors()) {
        if (rule.overSensor)
            rule.overSensor(checker, *sensor);
        const SensorKind& kind = kindOf(*sensor);
        for (int repeat = 0; rule.overCamera && hasLens(kind) && repeat < sensor->repeats; ++repeat)
            rule.overCamera(checker, *sensor, {kind, sensor->settings, repeat},
                            kind.inRepeat("camera/", repeat));
    }
}

/// Whether a rule has said the same, knowing more.
bool supersedes(const Problem& found, const Diagnostic& read) {
    if (found.where != read.where)
        return false;
    const std::string leaf = found.field.substr(found.field.rfind('/') + 1);
    return found.code == read.code ||
           (found.code == "distortion-convention" && read.code == "distortion-folds") ||
           (read.code == "value-invalid" && !leaf.empty() && found.severity >= read.severity &&
            read.message.find(leaf) != std::string::npos);
}

bool isSilenced(const Diagnostic& problem, const SourceSet& sources) {
    const FileId id = problem.where.file.empty() ? noFile : sources.idOf(problem.where.file);
    if (id == noFile || problem.where.line == 0)
        return false;
    const SourceFile& file = sources.file(id);
    for (const int line : {problem.where.line, problem.where.line - 1}) {
        std::string_view text = std::string_view(file.text()).substr(file.startOfLine(line));
        text = trim(text.substr(0, text.find('\n')));
        const size_t mark = text.find("rigsight: ignore ");
        if (mark != std::string_view::npos && (line == problem.where.line || text.starts_with("<!--")) &&
            isAnyOf(problem.code, replaceAll(replaceAll(text.substr(mark), ",", " "), "-->", " ")))
            return true;
    }
    return false;
}

} // namespace

std::vector<Problem> checkWorld(const CheckInput& input) {
    Checker checker(input);
    for (const CheckRule& rule :
         input.world->uwsim ? sightRules() : allRules()) // the others are about Gazebo
        run(rule, checker);
    std::vector<Problem> problems;
    for (const Diagnostic& read : input.readerProblems)
        if (std::ranges::none_of(checker.problems,
                                 [&](const Problem& found) { return supersedes(found, read); }))
            problems.push_back({read});
    Diagnostics seen;
    for (Problem& found : checker.problems)
        if (!seen.contains(found) &&
            !isRoadFile(found.where.file)) { // its SDF is ours, and suits each target
            seen.add(found);
            problems.push_back(std::move(found));
        }
    std::erase_if(problems, [&](const Problem& problem) { return isSilenced(problem, input.sources); });
    std::ranges::stable_sort(problems, {}, [](const Problem& problem) {
        return std::tie(problem.where.file, problem.where.line);
    });
    return problems;
}

std::vector<std::string> ruleIds() {
    const std::vector<CheckRule> rules = allRules();
    std::vector<std::string> ids(rules.size());
    std::ranges::transform(rules, ids.begin(), &CheckRule::id);
    return ids;
}

} // namespace rigsight
