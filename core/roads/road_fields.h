#pragma once

#include "core/text/yaml/yaml_reader.h"

namespace rigsight {

/// One key of a road file. Reading, the window's form and the manual all come from these.
struct RoadField {
    /// A `Point` is x and y. A `Free` one is read by its section. A `List` holds maps of `items`.
    enum class Type { Length, Angle, Number, Choice, Flag, Point, Free, List };

    std::string key;
    Type type;
    std::string usual; ///< Empty when it must be given, or when its help says what it is.
    std::string help;
    double min = -1000, max = 1000;
    std::vector<std::string> choices;
    std::vector<RoadField> items;
    std::string example; ///< Of a list's item.

    Unit unit() const;
};

using RoadFields = std::vector<RoadField>;

RoadField lengthField(std::string key, std::string usual, std::string help, double min = 0.01,
                      double max = 1000);
RoadField choiceField(std::string key, std::string usual, std::vector<std::string> choices, std::string help);

/// At the top of the file, but for the version, the sections and `objectFields`.
const RoadFields& roadFields();
/// The lists of obstacles, signs and markings, which a road and each of its sections may have.
const RoadFields& objectFields();

/// Of a `drive` in a project's motion.
const RoadFields& driveFields();

/// A map in a road file, with the defaults and limits of its table. Each mistake throws Failure, with its
/// line.
class RoadEntry {
public:
    /// A key such as `tiles/size` is in a map below this one.
    RoadEntry(Yaml map, RoadFields fields, std::vector<std::string> otherKeys = {});

    const Yaml& yaml() const { return map_; }
    /// As it is written; it may be absent.
    Yaml operator[](const std::string& key) const;

    double number(const std::string& key) const;
    double number(const std::string& key, double otherwise) const {
        return (*this)[key] ? number(key) : otherwise;
    }
    std::string choice(const std::string& key) const;
    bool flag(const std::string& key) const;
    Vec2 point(const std::string& key) const;
    std::vector<RoadEntry> list(const std::string& key) const;

    /// At that key if it is written, and else at the map. `reason` follows the key's name.
    [[noreturn]] void refuse(const std::string& key, const std::string& reason) const;

private:
    const RoadField& field(const std::string& key) const;

    Yaml map_;
    RoadFields fields_;
};

/// As it could be typed on one line; empty when absent.
std::string flowTextOf(const Yaml& value);

} // namespace rigsight
