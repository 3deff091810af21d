#pragma once

// Finds or states requirements, and checks a model against them.

#include "core/analysis/requirements/coverage_result.h"
#include "core/document/document.h"

namespace rigsight {

/// Reads a requirement from the keys and values that a project would hold. Throws Failure.
Requirement statedRequirement(const std::map<std::string, std::string>& values, const Document& document);

/// Returns the document as part of the project beside it, if that has requirements. Unsaved edits are kept.
Document withProjectsRequirements(Document document);

/// Counts all sensors, or only the devices of those that are named. Throws Failure.
std::vector<CoverageResult> coverageResultsOf(const Document& document,
                                              const std::vector<Requirement>& requirements,
                                              const std::vector<std::string>& sensors,
                                              const Overrides& overrides);

} // namespace rigsight
