// Changes to a YAML file that leave its other lines, comments included, as they are.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace rigsight {

/// Keys of maps and places in lists, from the top.
using YamlPath = std::vector<std::variant<std::string, size_t>>;

enum class YamlChange { Set, Insert, Remove };

/// `value` is YAML, and its later lines are indented to suit. Within `{…}` or `[…]`, the whole of those is
/// written again. `text` must be valid, and the path lead somewhere but for its last step.
std::string editYaml(const std::string& text, const YamlPath& path, YamlChange change,
                     const std::string& value = "");
/// Moves the item of a list at `path` to another place in it. In a block, its lines go as they are, with the
/// comments just above them.
std::string moveInYaml(const std::string& text, const YamlPath& path, size_t to);

} // namespace rigsight
