#pragma once

#include "core/base/units.h"
#include "core/model/settings.h"
#include "core/model/target.h"

#include <functional>
#include <limits>

namespace rigsight {

class Config;

/// For the settings that SDF lacks. The namespace ends in the version of their format.
constexpr std::string_view ownPrefix = "rigsight:";
constexpr std::string_view ownNamespace = "urn:rigsight:1";

/// `Pose` is x, y, z, roll, pitch and yaw.
enum class ParamType { Flag, Integer, Number, Text, Choice, Pose };

struct Choice {
    std::string value;
    std::string label;
    std::vector<std::string> aliases; ///< Other spellings that files use.
};

/// Where one dialect keeps a parameter, when that is not the usual place.
struct Spelling {
    Dialect dialect;
    std::string path; ///< Empty when the dialect cannot express it.
    double scale = 1; ///< The stored value is the written one times this.
};

/// One row of a sensor kind's table. Forms, validation, `set`, XML and the manual all come from it.
struct Param {
    std::string key; ///< What `set` calls it.
    std::string label;
    std::string group;
    ParamType type = ParamType::Number;
    Unit unit = Unit::None;
    Setting initial = 0.0;
    /// For a default that depends on other parameters; `initial` then says so in words.
    std::function<double(const Config&)> derive;
    /// For another way to state a value that is stored: the key and the value to write in this one's place.
    std::function<std::pair<std::string, double>(const Config&, double)> convert;
    /// Empty for a parameter that always has a say. The inspector hides the others until they have.
    std::function<bool(const Config&)> appliesWhen;
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    std::pair<double, double> slider; ///< The range worth dragging over; none when both are 0.
    std::vector<Choice> choices;
    std::string path; ///< Below the `<sensor>` element; empty when it is the key.
    std::vector<Spelling> spellings;
    /// Parameters that share this are written and removed together.
    std::string together;
    /// The key of a parameter that, once stated, leaves this one without effect.
    std::string overriddenBy;
    /// A key and a value that this parameter needs, written with it while that key has its default.
    std::pair<std::string, std::string> needs;
    bool alwaysExported = false;
    std::string help;

    /// Stored in an element that only Rigsight reads.
    bool isOwn() const { return path.find(ownPrefix) != std::string::npos; }
    const std::string& usualPath() const { return path.empty() ? key : path; }
    Spelling spellingFor(Dialect dialect) const;
    /// "from 1 to 16384 px", or empty when any value will do.
    std::string rangeText() const;
};

/// A value, or the reason why the text is not one.
struct ParsedSetting {
    std::optional<Setting> value;
    std::string problem;
};

/// Reads text as a file holds it.
ParsedSetting parseSetting(const Param& param, std::string_view text, double scale = 1);
/// Turns what a person typed, with units or not, into text for a file. Plain numbers keep their spelling.
std::string withoutUnits(const Param& param, std::string_view typed);
std::string formatSetting(const Setting& value);

} // namespace rigsight
