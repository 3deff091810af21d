#pragma once

// Unified diffs of texts and of unsaved changes.

#include <string>
#include <string_view>

namespace rigsight {

class SourceSet;

/// Returns a unified diff with three lines of context, as `patch` reads it. Empty when the texts are equal.
std::string unifiedDiff(std::string_view name, std::string_view before, std::string_view after);

/// Returns a unified diff of what saving would change, over all files.
std::string unsavedChanges(const SourceSet& sources);

} // namespace rigsight
