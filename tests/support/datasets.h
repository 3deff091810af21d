#pragma once

#include "core/model/recording/dataset_config.h"
#include "core/text/json.h"
#include "tests/support/worlds.h"

namespace rigsight {

/// Records into `scratch / folder`, and returns what it warned of.
Diagnostics recordInto(const Scratch& scratch, const Document& document,
                       const std::vector<ConfigChange>& changes, const std::string& folder = "out");

/// A world with that content, in a project that has `more` after its model.
Document openWithProject(const Scratch& scratch, const std::string& content, const std::string& more);

Json jsonIn(const Scratch& scratch, const std::string& name);
std::vector<Json> jsonLinesIn(const Scratch& scratch, const std::string& name);

/// Every file below a folder, hidden ones too, with a digest of its bytes.
std::map<std::string, std::string> contentsOf(const fs::path& folder);

} // namespace rigsight
