// Rigsight's own YAML files. Every mistake throws a Failure with its file and line.
#pragma once

#include "core/base/diagnostic.h"
#include "core/base/geometry.h"
#include "core/base/units.h"

#include <memory>

namespace YAML { // NOLINT(readability-identifier-naming)
class Node;
}

namespace rigsight {

class Yaml {
public:
    /// The whole file: a map whose `version` is from 1 to `newestVersion`.
    static Yaml parse(const std::string& text, const std::string& file, int newestVersion);

    /// A file of another program's, which states no version.
    static Yaml parseForeign(const std::string& text, const std::string& file);
    /// One value that stands in no file, such as a default or what a user has typed. Messages call it `name`.
    static Yaml parseValue(const std::string& text, const std::string& name);

    /// False for a key that is absent or has no value.
    explicit operator bool() const;
    bool isMap() const;
    bool isList() const;

    Yaml operator[](const std::string& key) const;
    /// The same, for one that must be there.
    Yaml need(const std::string& key) const;
    /// Refuses any other key, and one that comes twice.
    void allowOnly(const std::vector<std::string>& keys) const;
    // Both are empty when absent.
    std::vector<Yaml> items() const;
    std::vector<std::pair<std::string, Yaml>> entries() const;

    std::string text() const;
    std::string text(const std::string& fallback) const { return *this ? text() : fallback; }
    /// One of `choices`; the first when absent.
    std::string choice(const std::vector<std::string>& choices) const;
    bool flag(bool fallback) const;
    /// With or without a unit, as in `90deg`.
    double number(Unit unit, double min = -1e7, double max = 1e7) const;
    /// A list, or numbers between spaces: one for each of `units`.
    std::vector<double> numbers(const std::vector<Unit>& units) const;
    Vec3 point() const;
    /// x, y, z, roll, pitch and yaw.
    Pose pose() const;

    const SourceLocation& where() const { return where_; }
    /// `reason` follows the value's name.
    [[noreturn]] void refuse(const std::string& reason) const;

private:
    Yaml(const YAML::Node& node, std::string name, SourceLocation around);

    std::shared_ptr<const YAML::Node> node_;
    std::string name_;
    SourceLocation where_;
};

/// With lone carriage returns and no-break spaces made plain. Throws Failure.
YAML::Node loadYaml(std::string_view text, const std::string& file);

/// `text` as a YAML string that reads back the same.
std::string yamlQuoted(std::string_view text);

} // namespace rigsight
