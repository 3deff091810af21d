#pragma once

// The description of one sensor parameter, and the parsing and formatting of its values.

#include "core/base/units.h"
#include "core/model/settings.h"
#include "core/model/target.h"

#include <functional>
#include <limits>

namespace rigsight {

class Config;

/// The XML prefix and namespace of the settings that SDF lacks. The namespace ends in their format's version.
constexpr std::string_view ownPrefix = "rigsight:";
constexpr std::string_view ownNamespace = "urn:rigsight:1";

/// A `Pose` is x, y and z in metres, then roll, pitch and yaw in radians.
enum class ParamType { Flag, Integer, Number, Text, Choice, Pose };

struct Choice {
    std::string value;
    std::string label;
    std::vector<std::string> aliases; ///< Other spellings that files use.
};

/// Where one dialect stores a parameter, when that is not the usual path.
struct Spelling {
    Dialect dialect;
    std::string path; ///< Empty when the dialect cannot express it.
    double scale = 1; ///< The stored value is the written one times this.
};

/// One row of a sensor kind's table. Forms, validation, `set`, XML and the manual all come from it.
struct Param {
    std::string key; ///< The name that `rigsight set` uses.
    std::string label;
    std::string group;
    ParamType type = ParamType::Number;
    Unit unit = Unit::None;
    Setting initial = 0.0;
    /// Computes a default that depends on other parameters; `initial` then describes it in words.
    std::function<double(const Config&)> derive;
    /// Set if this parameter is only another way to state stored ones. Returns the values to write instead.
    std::function<Settings(const Config&, double)> convert;
    /// Whether the parameter has any effect; empty if it always has. The inspector hides it while this is
    /// false.
    std::function<bool(const Config&)> appliesWhen;
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    std::pair<double, double> slider; ///< The slider's range; there is no slider when both are 0.
    std::vector<Choice> choices;
    std::string path; ///< The path below the `<sensor>` element; empty when it equals the key.
    std::vector<Spelling> spellings;
    /// A group name. Parameters of one group are written and removed together.
    std::string together;
    /// The key of a parameter that, once stated, leaves this one without effect.
    std::string overriddenBy;
    /// The key and value of another parameter that this one depends on. They are written along with this one,
    /// if that key still has its default.
    std::pair<std::string, std::string> needs;
    bool alwaysExported = false;
    std::string help;

    /// Whether it is stored in an element that only Rigsight reads.
    bool isOwn() const { return path.find(ownPrefix) != std::string::npos; }
    const std::string& usualPath() const { return path.empty() ? key : path; }
    Spelling spellingFor(Dialect dialect) const;
    /// Returns text such as "from 1 to 16384 px", or an empty string if the value has no lower limit.
    std::string rangeText() const;
};

/// A value, or the reason why the text is not one.
struct ParsedSetting {
    std::optional<Setting> value;
    std::string problem;
};

/// Parses text as a file holds it, without units. A number is multiplied by `scale`.
ParsedSetting parseSetting(const Param& param, std::string_view text, double scale = 1);
/// Converts what a user typed, with or without units, to text for a file. Plain numbers keep their spelling.
std::string withoutUnits(const Param& param, std::string_view typed);
std::string formatSetting(const Setting& value);

} // namespace rigsight
