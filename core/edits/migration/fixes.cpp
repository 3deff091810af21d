#include "core/edits/migration/fixes.h"

#include "core/base/threads/parallel.h"
#include "core/edits/draft/draft.h"
#include "core/edits/migration/migration.h"
#include "core/edits/migration/regression_guard.h"

namespace rigsight {
namespace {

void makeChange(Draft& draft, const Change& change, const Target& target) {
    const Place place{
        .entity = change.owner, .path = change.path, .inWorld = change.owner.kind == Entity::Kind::Nothing};
    switch (change.kind) {
    case Change::Kind::Set: return draft.set(place, change.text);
    case Change::Kind::Remove: return draft.remove(place);
    case Change::Kind::Add: return draft.add(place, change.child);
    case Change::Kind::Port: return portOne(draft, *draft.find(place), target);
    }
}

Edit unguardedFix(const Document& document, const Target& target, const Problem& problem,
                  EditConsent consent) {
    return Draft::make(document, problem.fix.title, consent, [&](Draft& draft) {
        for (const Splice& splice : problem.fix.splices)
            if (draft.isInInstalledFile(splice.span))
                throw Failure(problem.where, "edit-ineffective",
                              "this is written in an installed package, which Rigsight never changes");
        if (!problem.fix.splices.empty())
            draft.splice(problem.fix.splices);
        for (const Change& change : problem.fix.changes)
            makeChange(draft, change, target);
        if (!problem.fix.remark.empty())
            draft.remark(problem.fix.remark);
    });
}

} // namespace

std::vector<Problem> problemsOf(const Document& document, const Target& target) {
    return checkWorld({document.snapshot().world, document.sources(), document.snapshot().problems, target,
                       document.assets().get()});
}

Edit applyFix(const Document& document, const Target& target, const Problem& problem, EditConsent consent) {
    Edit edit = unguardedFix(document, target, problem, consent);
    RegressionGuard(document, target, RegressionGuard::Work::Fixing).admit(document, edit, problem.code);
    return edit;
}

Edit fixAll(const Document& document, const Target& target, const std::function<bool(const Problem&)>& wanted,
            EditConsent consent, Diagnostics& report) {
    Document now = document.textOnly();
    Edit whole{"Fix problems"};
    // The attempts left for each problem, keyed by its message because edits move lines.
    std::map<std::string, int> tries;
    std::vector<Problem> problems = problemsOf(now, target);
    std::optional<RegressionGuard> guard;
    for (size_t next = 0; next < problems.size(); ++next) {
        throwIfCancelled();
        const Problem problem = problems[next];
        const auto alike = static_cast<int>(std::ranges::count(problems, problem.message, &Problem::message));
        if (problem.fix.title.empty() || !wanted(problem) ||
            tries.try_emplace(problem.message, alike).first->second-- <= 0)
            continue;
        try {
            const Edit step = unguardedFix(now, target, problem, consent);
            if (!guard)
                guard.emplace(now, target, RegressionGuard::Work::Fixing);
            guard->admit(now, step, problem.code);
            now.apply(step);
            std::ranges::copy(step.splices, std::back_inserter(whole.splices));
            report.note(problem.where, "fixed", problem.code + " is fixed: " + problem.fix.title);
            std::ranges::copy(step.remarks, std::back_inserter(whole.remarks));
            problems = problemsOf(now, target);
            next = SIZE_MAX; // wraps to 0, to restart from the first problem
        } catch (const Failure& failure) {
            report.warning(failure.diagnostic().where, failure.diagnostic().code,
                           problem.code + " is not fixed: " + failure.diagnostic().message);
        }
    }
    whole.laterFiles = std::make_shared<const SourceSet>(now.sources());
    return whole;
}

} // namespace rigsight
