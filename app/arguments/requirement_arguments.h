#pragma once

// The options that state a requirement, which `coverage` and `mount` share.

#include "app/command_line.h"
#include "core/analysis/requirements/coverage_result.h"
#include "core/text/json.h"
#include <map>

namespace rigsight {

class Document;

class RequirementArguments {
public:
    /// Returns these options, followed by the verb's `own`.
    std::vector<Option> before(const std::vector<Option>& own);
    bool isStated() const;
    /// Returns the project beside the document's model in its place, if that has the requirements that are
    /// wanted.
    Document withItsProject(Document document) const;
    /// Returns the stated requirement, or else the project's that `--requirement` names, or else all of the
    /// project's. Throws UsageError or Failure.
    std::vector<Requirement> requirementsIn(const Document& document) const;

private:
    std::map<std::string, std::string> values_; ///< By the key in a project.
    std::string name_;
};

/// Returns the requirement, the verdict and its tables, for the terminal.
std::string plainTextOf(const CoverageResult& verdict);

} // namespace rigsight
