#pragma once

#include "core/text/xml/element.h"

#include <optional>

namespace rigsight {

/// One step of a path such as `camera[2]/image/width` or `plugin[ThermalSensor]/min_temp`.
struct PathStep {
    std::string name;
    size_t index = 0;     ///< Among the children that match; a path writes it from 1.
    std::string selector; ///< The `name` attribute, or its part after the last `::`.

    const Element* findIn(const Element& parent) const;
};

/// A place below an element. It may end in an attribute: `camera/save/@enabled`.
struct ElementPath {
    std::vector<PathStep> steps;
    std::string attribute;

    /// Empty for text that is not a path.
    static std::optional<ElementPath> parse(std::string_view text);
    /// Without indices and selectors.
    std::string tags() const;

    /// `root`, then the element of each step for as long as they exist.
    std::vector<const Element*> walk(const Element& root) const;
    const Element* findElement(const Element& root) const;
    const Value* findValue(const Element& root) const;
};

const Element* findElement(const Element& root, std::string_view path);
/// Empty when absent.
const std::string& textAt(const Element& root, std::string_view path);

/// For a path that the program itself spells.
ElementPath pathOf(std::string_view text);
/// The path from `root` down to `target`, which is below it.
ElementPath pathTo(const Element& root, const Element& target);

/// An empty element with a `name` attribute.
Element named(std::string tag, std::string name);

/// Sets a value in a tree that is being built, adding what is missing on the way.
void putValue(Element& root, const ElementPath& path, std::string text);
/// Removes a value from a tree that is being built, with the parents that it leaves empty.
void dropValue(Element& root, const ElementPath& path);

} // namespace rigsight
