#pragma once

// The schema of road files, and validated access to their YAML maps.

#include "core/text/yaml/yaml_reader.h"

namespace rigsight {

/// One key of a road file. The parser, the window's form and the manual are all driven by these.
struct RoadField {
    /// A `Point` is x and y. A `Free` value is parsed by its section. A `List` holds maps with the keys in
    /// `items`.
    enum class Type { Length, Angle, Number, Choice, Flag, Point, Free, List };

    std::string key;
    Type type;
    /// The default value. Empty if the key is required, or if `help` describes the default.
    std::string usual;
    std::string help;
    double min = -1000, max = 1000;
    std::vector<std::string> choices;
    std::vector<RoadField> items;
    std::string example; ///< For a `List`, an example item as YAML.

    Unit unit() const;
};

using RoadFields = std::vector<RoadField>;

RoadField lengthField(std::string key, std::string usual, std::string help, double min = 0.01,
                      double max = 1000);
RoadField choiceField(std::string key, std::string usual, std::vector<std::string> choices, std::string help);

/// Returns the top-level keys of a road file, except `version`, `sections` and `objectFields`.
const RoadFields& roadFields();
/// The lists of obstacles, signs and markings, which a road and each of its sections may have.
const RoadFields& objectFields();

/// Returns the keys of a `drive` entry in a project's motion.
const RoadFields& driveFields();

/// A YAML map of a road file, read with the defaults and limits of its fields. Lengths are returned in
/// metres, and angles in radians. An invalid value throws Failure, with its line.
class RoadEntry {
public:
    /// A field key such as `tiles/size` names a key of a nested map. `otherKeys` are allowed too, but not
    /// validated.
    RoadEntry(Yaml map, RoadFields fields, std::vector<std::string> otherKeys = {});

    const Yaml& yaml() const { return map_; }
    /// Returns the raw value of a key, which may be absent.
    Yaml operator[](const std::string& key) const;

    double number(const std::string& key) const;
    double number(const std::string& key, double otherwise) const {
        return (*this)[key] ? number(key) : otherwise;
    }
    std::string choice(const std::string& key) const;
    bool flag(const std::string& key) const;
    Vec2 point(const std::string& key) const;
    std::vector<RoadEntry> list(const std::string& key) const;

    /// Throws Failure at the key's line, or at the map's if the key is absent. The message is the key
    /// followed by `reason`.
    [[noreturn]] void refuse(const std::string& key, const std::string& reason) const;

private:
    const RoadField& field(const std::string& key) const;

    Yaml map_;
    RoadFields fields_;
};

/// Returns a value as one line of flow-style YAML; empty if the value is absent.
std::string flowTextOf(const Yaml& value);

} // namespace rigsight
