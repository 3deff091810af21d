#pragma once

// Edits to YAML text that leave its other lines, comments included, unchanged.

#include <string>
#include <variant>
#include <vector>

namespace rigsight {

/// A path of map keys and list indices, from the root.
using YamlPath = std::vector<std::variant<std::string, size_t>>;

enum class YamlChange { Set, Insert, Remove };

/// Returns `original` with the entry at `path` changed, and any lone CR as LF. `value` is YAML, and its later
/// lines are indented to fit. An edit inside `{…}` or `[…]` rewrites that whole collection. `original` must
/// be valid YAML, and every step of `path` but the last must exist.
std::string editYaml(const std::string& original, const YamlPath& path, YamlChange change,
                     const std::string& value = "");
/// Moves the list item at `path` to the index `to`. In a block list, its lines move unchanged, together with
/// the comments just above them.
std::string moveInYaml(const std::string& original, const YamlPath& path, size_t to);

} // namespace rigsight
