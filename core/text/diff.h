#pragma once

#include <string>
#include <string_view>

namespace rigsight {

class SourceSet;

/// A unified diff with three lines of context, as `patch` reads it. Empty when the texts are equal.
std::string unifiedDiff(std::string_view name, std::string_view before, std::string_view after);

/// What saving would change, over all files.
std::string unsavedChanges(const SourceSet& sources);

} // namespace rigsight
