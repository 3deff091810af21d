#include "core/document/draft.h"

namespace rigsight {

Draft::Draft(const Document& document, std::string label)
    : document_(document),
      sources_(document.sources()),
      snapshot_(document.snapshot()),
      edit_{std::move(label)} {}

void Draft::add(std::vector<Splice> splices) {
    if (splices.empty())
        return;
    Edit step;
    step.addTogether(std::move(splices));
    applyEdit(sources_, step);
    edit_.splices.insert(edit_.splices.end(), step.splices.begin(), step.splices.end());
    Diagnostics problems;
    World world = readWorld(sources_, document_.file(), document_.options(), problems);
    snapshot_ = {std::make_shared<const World>(std::move(world)), std::move(problems)};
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
