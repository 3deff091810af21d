#pragma once

// A validating reader for Rigsight's own YAML files. Every error throws a Failure with its file and line.

#include "core/base/diagnostic.h"
#include "core/base/geometry.h"
#include "core/base/units.h"

#include <memory>

namespace YAML { // NOLINT(readability-identifier-naming)
class Node;
}

namespace rigsight {

/// A YAML node, with its name and source location for error messages.
class Yaml {
public:
    /// Parses a whole file, which must be a map whose `version` is from 1 to `newestVersion`.
    static Yaml parse(const std::string& text, const std::string& file, int newestVersion);

    /// Parses another program's file, which needs no `version`.
    static Yaml parseForeign(const std::string& text, const std::string& file);
    /// Parses one value that is in no file, such as a default or user input. Messages call it `name`.
    static Yaml parseValue(const std::string& text, const std::string& name);

    /// False for a key that is absent or has no value.
    explicit operator bool() const;
    bool isMap() const;
    bool isList() const;

    Yaml operator[](const std::string& key) const;
    /// Like `operator[]`, but throws when the key is absent or has no value.
    Yaml need(const std::string& key) const;
    /// Throws if the map has a key that is not in `keys`, or a duplicate key.
    void allowOnly(const std::vector<std::string>& keys) const;
    // The items of a list and the entries of a map. Both are empty when the node is absent.
    std::vector<Yaml> items() const;
    std::vector<std::pair<std::string, Yaml>> entries() const;

    std::string text() const;
    std::string text(const std::string& fallback) const { return *this ? text() : fallback; }
    /// Returns the value, which must be one of `choices`; the first choice when the node is absent.
    std::string choice(const std::vector<std::string>& choices) const;
    bool flag(bool fallback) const;
    /// Reads a number with an optional suffix, as in `90deg`, converted to `unit`. Throws outside `min` to
    /// `max`.
    double number(Unit unit, double min = -1e7, double max = 1e7) const;
    /// Reads one number for each of `units`, from a list or from numbers separated by spaces.
    std::vector<double> numbers(const std::vector<Unit>& units) const;
    /// Reads x, y and z, and returns them in metres.
    Vec3 point() const;
    /// Reads x, y, z, roll, pitch and yaw, in metres and radians unless they have suffixes.
    Pose pose() const;

    const SourceLocation& where() const { return where_; }
    /// Throws Failure at this node's line. The message is the node's name followed by `reason`.
    [[noreturn]] void refuse(const std::string& reason) const;

private:
    Yaml(const YAML::Node& node, std::string name, SourceLocation around);

    std::shared_ptr<const YAML::Node> node_;
    std::string name_;
    SourceLocation where_;
};

/// Parses YAML with yaml-cpp, after converting line endings to LF and no-break spaces to spaces. Throws
/// Failure.
YAML::Node loadYaml(std::string_view text, const std::string& file);

/// Quotes and escapes `text` as a YAML string that reads back unchanged.
std::string yamlQuoted(std::string_view text);

} // namespace rigsight
