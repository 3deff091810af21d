#include "core/document/draft.h"

#include "core/base/text.h"
#include "core/document/side_effects.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// In ROS's or the system's own folders, or in the cache of downloaded models.
bool isInstalled(const fs::path& file) {
    const std::string path = canonicalPath(file).string();
    return path.starts_with("/opt/ros/") || path.starts_with("/usr/share/") ||
           path.find("/.gz/fuel/") != std::string::npos || path.find("/.ignition/fuel/") != std::string::npos;
}

} // namespace

Draft::Draft(const Document& document, std::string label)
    : document_(document),
      sources_(document.sources()),
      snapshot_(document.snapshot()),
      edit_{std::move(label)} {}

void Draft::landOn(const std::vector<Landing>& landings, const std::string& subjectId,
                   const ElementPath& path, EditConsent consent) {
    std::optional<Diagnostic> refusal;
    for (const Landing& landing : landings) {
        if (landing.splices.empty())
            return;
        const SourceLocation where = sources_.locate(landing.splices.front().span);
        const auto refuse = [&](std::string code, std::string message) {
            if (!refusal)
                refusal = {Severity::Error, std::move(code), where, std::move(message)};
        };
        if (isInstalled(where.file)) {
            refuse("edit-installed", "the value is written in an installed package, which Rigsight never "
                                     "changes; edit a copy of it");
            continue;
        }
        if (!landing.expression.empty() && !consent.replaceExpression) {
            refuse("edit-computed", fmt::format("the value is computed by {}", inQuotes(landing.expression)));
            continue;
        }
        Edit step;
        step.addTogether(landing.splices);
        SourceSet edited = sources_;
        applyEdit(edited, step);
        Diagnostics problems;
        World changed;
        try {
            changed = readWorld(edited, document_.file(), document_.options(), problems);
        } catch (const Failure& failure) {
            refuse("edit-ineffective",
                   "the value cannot be written here, because then " + failure.diagnostic().message);
            continue;
        }
        if (const auto others = sideEffects(world(), changed, subjectId, path);
            !others.empty() && !consent.shared) {
            refuse("edit-shared", "the same text also feeds " + join(others, ", "));
            continue;
        }
        edit_.splices.insert(edit_.splices.end(), step.splices.begin(), step.splices.end());
        sources_ = std::move(edited);
        snapshot_ = {std::make_shared<const World>(std::move(changed)), std::move(problems)};
        return;
    }
    throw Failure(refusal.value());
}

std::vector<Diagnostic> Draft::newErrors() const {
    // Lines move under an edit, so errors are matched by what they say.
    std::map<std::string, int> known;
    for (const Diagnostic& problem : document_.snapshot().problems)
        ++known[problem.message];
    std::vector<Diagnostic> errors;
    for (const Diagnostic& problem : snapshot_.problems)
        if (problem.severity == Severity::Error && --known[problem.message] < 0)
            errors.push_back(problem);
    return errors;
}

} // namespace rigsight
