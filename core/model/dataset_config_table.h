#pragma once

// The settings of a recording, declared once. Reading, the window's form, the manifest and the manual all
// come from this table.

#include "core/base/units.h"

#include <vector>

namespace rigsight {

struct ConfigKey {
    enum class Type {
        Whole,
        Number,
        Range, ///< One number, or the lowest and the highest.
        WholeRange,
        Numbers, ///< As many as `count`.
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
    std::string initial; ///< As YAML; empty for none.
    std::string help;
    Unit unit = Unit::None;
    double min = 0, max = 1e6;
    std::vector<std::string>
        choices; ///< For `NumberByName`, the names that it may have; for `Folder`, the patterns of a file.
    size_t count = 0; ///< With `RangeByName`, so many numbers instead of a range.
};

struct ConfigSection {
    std::string path; ///< In the project file, such as `randomise/lights`.
    std::string title;
    std::string help;
    std::vector<ConfigKey> keys;

    /// It does nothing unless it is there.
    bool isOptional() const { return path != "record"; }
    std::string pathOf(const ConfigKey& key) const { return path + "/" + key.name; }
};

constexpr double maxRecordedFrames = 1'000'000;

const std::vector<ConfigSection>& configSections();
/// By its whole path; null when there is none.
const ConfigKey* findConfigKey(std::string_view path);
const ConfigSection* findConfigSection(std::string_view path);

} // namespace rigsight
