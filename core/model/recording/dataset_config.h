#pragma once

// The dataset settings of a project file: its `record`, `randomise`, `render` and `detect` sections.

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/model/recording/dataset_config_table.h"

#include <map>
#include <optional>

namespace rigsight {

class Yaml;

struct ConfigValue {
    std::vector<double> numbers;    ///< In metres, radians, kelvin and seconds. A range always has two.
    std::vector<std::string> words; ///< Names, a map's keys, or a whole number's digits.
    SourceLocation where;
    std::string yaml; ///< The value as one line of YAML, in the units that it was written in.

    bool empty() const { return numbers.empty() && words.empty(); }
};

/// A key's path and its new value as YAML, or nullopt to remove it. A section's path takes `true` or `false`.
using ConfigChange = std::pair<std::string, std::optional<std::string>>;

/// What to record, randomise and detect. Settings are addressed by the paths in `dataset_config_table.h`,
/// such as `record/frames`. Invalid keys and values throw Failure.
class DatasetConfig {
public:
    /// Creates a configuration with only defaults. Relative paths in it are resolved against `folder`.
    explicit DatasetConfig(fs::path folder = {}) : folder_(std::move(folder)) {}
    /// Reads the configuration from the root node of a project file.
    DatasetConfig(fs::path folder, const Yaml& root);

    /// Applies one change. Setting a key turns its section on, and `frames` and `seconds` each remove the
    /// other.
    void change(const ConfigChange& change);

    /// Whether a key is stated, or a section is on.
    bool has(std::string_view path) const { return values_.contains(path); }
    bool randomises() const;

    /// Returns the value of a key, or its default when it is not stated. A key with neither gives an empty
    /// value.
    const ConfigValue& value(std::string_view path) const;
    double number(std::string_view path) const { return value(path).numbers.at(0); }
    uint64_t whole(std::string_view path) const { return std::stoull(word(path)); }
    std::pair<double, double> range(std::string_view path) const {
        return {number(path), value(path).numbers.at(1)};
    }
    const std::string& word(std::string_view path) const { return value(path).words.at(0); }
    fs::path folder(std::string_view path) const;
    const fs::path& baseFolder() const { return folder_; }

    /// Throws Failure at the key's line, or else its section's. The message is the path followed by `reason`.
    [[noreturn]] void refuse(std::string_view path, const std::string& reason) const;
    SourceLocation whereIs(std::string_view path) const;

private:
    void readGroup(const std::string& group, const Yaml& sections);
    void readSection(const ConfigSection& section, const Yaml& map);

    fs::path folder_;
    std::map<std::string, ConfigValue, std::less<>> values_;
};

/// Returns the fewest changes that turn `before` into `after`, with removals last.
std::vector<ConfigChange> changesBetween(const DatasetConfig& before, const DatasetConfig& after);

/// Whether a path is below `record`, `randomise`, `render` or `detect`.
bool isConfigPath(std::string_view path);

/// Formats `word` as an item of a YAML list, quoted only where necessary.
std::string yamlWord(const std::string& word);
std::string yamlList(const std::vector<std::string>& words);

} // namespace rigsight
