#pragma once

// The schema of the dataset settings, declared once. The parser, the window's form, the manifest and the
// manual are all driven by this table.

#include "core/base/units.h"

#include <optional>
#include <vector>

namespace rigsight {

struct ConfigKey {
    enum class Type {
        Whole,
        Number,
        Range, ///< One number, or the lowest and the highest.
        WholeRange,
        Numbers, ///< A list of `count` numbers.
        Choice,
        Name,
        Names,
        Folder,
        NumberByName,
        RangeByName
    };

    std::string name;
    std::string label;
    Type type = Type::Number;
    std::string initial; ///< The default value, as YAML; empty for none.
    std::string help;
    Unit unit = Unit::None;
    double min = 0, max = 1e6;
    /// The allowed values of a `Choice`, the allowed names of a `NumberByName`, or the file name patterns of
    /// a `Folder` that names a file.
    std::vector<std::string> choices;
    /// The length of a `Numbers` list. With `RangeByName`, a count above 0 gives each name that many numbers
    /// instead of a range.
    size_t count = 0;
};

struct ConfigSection {
    std::string path; ///< The section's path in the project file, such as `randomise/lights`.
    std::string title;
    std::string help;
    std::vector<ConfigKey> keys;

    /// Whether the section takes effect only when the project file has it.
    bool isOptional() const { return path != "record"; }
    std::string pathOf(const ConfigKey& key) const { return path + "/" + key.name; }
};

constexpr double maxRecordedFrames = 1'000'000;

const std::vector<ConfigSection>& configSections();
/// Finds a key by its full path, such as `record/frames`; null when there is none.
const ConfigKey* findConfigKey(std::string_view path);
const ConfigSection* findConfigSection(std::string_view path);
/// Returns the usual extent of a key's numbers, for a slider; nullopt if they have none.
std::optional<std::pair<double, double>> usualRangeOf(std::string_view path);

} // namespace rigsight
