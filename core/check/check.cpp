#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/check/checker.h"
#include "core/roads/road_reader.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/text/source_set.h"

namespace rigsight {

// Each of these is defined in its own file in rules/.
std::vector<CheckRule> sdfRules();
std::vector<CheckRule> urdfRules();
std::vector<CheckRule> inertiaRules();
std::vector<CheckRule> pluginRules();
std::vector<CheckRule> frameRules();
std::vector<CheckRule> loadingRules();
std::vector<CheckRule> namingRules();
std::vector<CheckRule> spellingRules();
std::vector<CheckRule> opticsRules();
std::vector<CheckRule> stereoRules();
std::vector<CheckRule> readingRules();
std::vector<CheckRule> labelRules();
std::vector<CheckRule> occlusionRules();
std::vector<CheckRule> differenceRules();

namespace {

std::vector<CheckRule> allRules() {
    std::vector<CheckRule> rules;
    for (const auto group :
         {sdfRules, urdfRules, inertiaRules, frameRules, loadingRules, pluginRules, namingRules,
          spellingRules, opticsRules, stereoRules, readingRules, labelRules, occlusionRules, differenceRules})
        std::ranges::move(group(), std::back_inserter(rules));
    return rules;
}

void run(const CheckRule& rule, Checker& checker) {
    throwIfCancelled();
    checker.rule = rule.id;
    for (const auto& check : rule.checks)
        if (const auto* overWorld = std::get_if<CheckRule::OverWorld>(&check))
            (*overWorld)(checker);
    for (const Sensor* sensor : checker.sensors()) {
        const SensorKind& kind = kindOf(*sensor);
        for (const auto& check : rule.checks)
            if (const auto* overSensor = std::get_if<CheckRule::OverSensor>(&check))
                (*overSensor)(checker, *sensor);
            else if (const auto* overCamera = std::get_if<CheckRule::OverCamera>(&check))
                for (int eye = 0; hasLens(kind) && eye < sensor->repeats; ++eye)
                    (*overCamera)(checker, *sensor, {kind, sensor->settings, eye},
                                  kind.inRepeat("camera/", eye));
    }
}

/// Whether a rule's problem reports the same thing as the reader's diagnostic, in more detail.
bool supersedes(const Problem& found, const Diagnostic& read) {
    if (found.where != read.where)
        return false;
    const std::string leaf = found.field.substr(found.field.rfind('/') + 1);
    return found.code == read.code ||
           (found.code == "sdf-invalid" && !found.fix.title.empty() && read.code == "value-invalid") ||
           (found.code == "distortion-convention" && read.code == "distortion-folds") ||
           (read.code == "value-invalid" && !leaf.empty() &&
            (found.severity >= read.severity || found.code == "pixel-format-unsupported") &&
            read.message.find(leaf) != std::string::npos);
}

bool isBareRefusal(const Problem& problem) {
    return isAnyOf(problem.code, "sdf-invalid urdf-invalid") && problem.fix.title.empty();
}

/// If a sensor rule and a parser rule report the same element, keeps only the sensor rule's more specific
/// problem, and marks it as stopping the load.
void mergeRefusals(std::deque<Problem>& found) {
    for (Problem& refusal : found)
        for (Problem& other : found)
            if (isBareRefusal(refusal) && other.span == refusal.span && other.severity > Severity::Note &&
                !other.stopsLoading &&
                isAnyOf(other.code, "massless-sensor-link sensor-type-unsupported angle-out-of-range "
                                    "clip-range noise-ineffective")) {
                other.severity = Severity::Error;
                other.stopsLoading = true;
                refusal.code.clear();
            }
    std::erase_if(found, [](const Problem& problem) { return problem.code.empty(); });
}

/// Converts a reader's diagnostic to a problem with the severity that it has in the target.
Problem judged(const Diagnostic& read, const Checker& checker) {
    Problem problem{read};
    const SourceSet& sources = checker.input.sources;
    const auto holds = [&](const Element& element) {
        const SourceLocation first = sources.locate(element.span);
        const size_t end = element.span.range.end;
        return first.file == read.where.file && first.line <= read.where.line &&
               read.where.line <= sources.locate({element.span.file, {end, end}}).line;
    };
    const auto isIn = [&](bool urdf) {
        return !checker.world.convertedRoot &&
               std::ranges::any_of(checker.world.trees,
                                   [&](const Tree& tree) { return tree.urdf == urdf && holds(*tree.root); });
    };
    // libsdformat's frame graphs leave out the poses of visuals, collisions, sensors and lights.
    const auto isPoseOfLeaf = [&] {
        bool found = false;
        for (const Tree& tree : checker.world.trees)
            forEachElement(*tree.root, [&](const Element& element) {
                found |= isAnyOf(element.name, "visual collision sensor light") && element.child("pose") &&
                         element.span.file != noFile &&
                         sources.locate(element.child("pose")->span) == read.where;
            });
        return found;
    };
    if (read.code == "frame-unknown" && isPoseOfLeaf())
        return {{std::min(read.severity, Severity::Warning), read.code, read.where, read.message}};
    if (isAnyOf(read.code, "frame-unknown frame-cycle include-cycle"))
        // urdfdom accepts a loop of joints beside the tree, and Gazebo then leaves those links out.
        problem.stopsLoading =
            read.severity == Severity::Error && !(read.code == "frame-cycle" && isIn(true));
    else if (read.code == "name-duplicate" && checker.isSim() && !checker.world.convertedRoot)
        problem = {{Severity::Error, read.code, read.where, read.message}, {}, {}, {}, true};
    // For an SDF value outside any sensor, the rules that imitate the parser decide whether it is an error.
    else if (isAnyOf(read.code, "value-invalid geometry-unsupported") && isIn(false) && !isIn(true) &&
             std::ranges::none_of(checker.sensors(),
                                  [&](const Sensor* sensor) { return holds(*sensor->written); }))
        problem.severity = std::min(problem.severity, Severity::Warning);
    return problem;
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
    // Gazebo never reads a converted file, so only the rules about the sensors' views apply to one.
    for (const CheckRule& rule : input.world->convertedRoot ? occlusionRules() : allRules())
        run(rule, checker);
    mergeRefusals(checker.problems);

    std::vector<Problem> problems;
    for (const Diagnostic& read : input.readerProblems) {
        if (std::ranges::any_of(checker.problems,
                                [&](const Problem& found) { return supersedes(found, read); }))
            continue;
        Problem& problem = problems.emplace_back(judged(read, checker));
        // If the reader and a parser rule report the same error, keep the reader's, whose code is the one
        // that every command shows.
        const auto same = std::ranges::find_if(checker.problems, [&](const Problem& found) {
            return isBareRefusal(found) && found.where == read.where && read.severity == Severity::Error;
        });
        if (same != checker.problems.end()) {
            problem.severity = Severity::Error;
            problem.stopsLoading = true;
            checker.problems.erase(same);
        }
    }
    Diagnostics seen;
    for (Problem& found : checker.problems)
        if (!seen.contains(found) &&
            !isRoadFile(found.where.file)) { // Rigsight generates a road's SDF to suit each target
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

int minorOfSdfVersion(std::string_view version) {
    return static_cast<int>(parseNumber(version.substr(version.find('.') + 1)).value_or(0));
}

std::string titleOf(const Diagnostic& problem) {
    static const std::vector<CheckRule> rules = allRules();
    if (const auto rule = std::ranges::find(rules, problem.code, &CheckRule::id); rule != rules.end())
        return rule->title;
    static const std::map<std::string_view, std::string> otherTitles{
        {"sensor-no-preview", "No preview"},
        {"sensors-hidden", "More sensors with other arguments"},
        {"value-invalid", "Invalid value"}};
    if (otherTitles.contains(problem.code))
        return otherTitles.at(problem.code);
    std::string words = replaceAll(problem.code, "-", " ");
    if (!words.empty())
        words.front() = static_cast<char>(std::toupper(words.front()));
    return words;
}

std::string withFieldLabels(std::string text, const Sensor& sensor) {
    std::vector<const Param*> params;
    for (const Param& param : kindOf(sensor).params)
        if (param.key.find('/') != std::string::npos && !param.label.empty())
            params.push_back(&param);
    // Replace longer keys first, since one key may be a prefix of another.
    std::ranges::sort(params, std::greater{}, [](const Param* param) { return param->key.size(); });
    for (const Param* param : params)
        text = replaceAll(text, param->key, inQuotes(param->label));
    return text;
}

} // namespace rigsight
