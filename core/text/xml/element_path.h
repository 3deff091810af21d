#pragma once

// XPath-like paths that find, set and remove values in an Element tree.

#include "core/text/xml/element.h"

#include <optional>

namespace rigsight {

/// One step of a path such as `camera[2]/image/width` or `plugin[ThermalSensor]/min_temp`.
struct PathStep {
    std::string name;
    /// The index among the matching children, from 0. The text of a path counts from 1.
    size_t index = 0;
    /// Matches the `name` attribute, or its part after a `::`. Empty matches any.
    std::string selector;

    /// Returns the matching child of `parent`, or null.
    const Element* findIn(const Element& parent) const;
};

/// A path relative to an element. It may end in an attribute: `camera/save/@enabled`.
struct ElementPath {
    std::vector<PathStep> steps;
    std::string attribute;

    /// Returns nullopt for text that is not a valid path.
    static std::optional<ElementPath> parse(std::string_view text);
    /// Returns the path as text, without indices and selectors.
    std::string tags() const;

    /// Returns `root`, then the element of each step, up to the first step that has no match.
    std::vector<const Element*> walk(const Element& root) const;
    /// Returns null when a step has no match, as `findValue` does.
    const Element* findElement(const Element& root) const;
    const Value* findValue(const Element& root) const;
};

/// Returns the element at `path`, or null. The path must be well formed.
const Element* findElement(const Element& root, std::string_view path);
/// Returns the text at `path`, or an empty string when it is absent. The path must be well formed.
const std::string& textAt(const Element& root, std::string_view path);

/// Parses a path that is known to be well formed, such as a literal. Use `ElementPath::parse` for user input.
ElementPath pathOf(std::string_view text);
/// The path from `root` down to `target`, which is below it.
ElementPath pathTo(const Element& root, const Element& target);

/// An empty element with a `name` attribute.
Element named(std::string tag, std::string name);

/// Sets a value in a tree that is being built, creating any missing elements along the path.
void putValue(Element& root, const ElementPath& path, std::string text);
/// Removes a value from a tree that is being built, with the parents that it leaves empty.
void dropValue(Element& root, const ElementPath& path);

} // namespace rigsight
