#pragma once

#include "core/analysis/coverage/coverage.h"
#include "core/analysis/figures.h"

namespace rigsight {

std::vector<TextTable> tablesOf(const CoverageStudy& study);
std::vector<Chart> chartsOf(const CoverageStudy& study);

/// What the map shows, in a line.
std::string captionOf(const VisibilityMap& map);
/// What each of its colours means.
std::vector<std::pair<Rgb8, std::string>> legendOf(const Coverage& coverage);

/// One page that needs no other file.
std::string htmlOf(const CoverageStudy& study, const std::string& modelName);

} // namespace rigsight
