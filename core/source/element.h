#pragma once

#include "core/source/span.h"

#include <string>
#include <string_view>
#include <vector>

namespace rigsight {

/// One place that had a part in a value.
struct Origin {
    /// `Expression` is text whose value is computed. It ends a chain; all other kinds hand a value on as it
    /// is.
    enum class Kind { Literal, MacroArgument, Property, Argument, YamlEntry, Expression };

    Kind kind = Kind::Literal;
    Span span;        ///< The text at that place.
    std::string name; ///< Of the argument, property or entry.
};

/// Text as readers see it: entities decoded and, in an element, the ends trimmed.
struct Value {
    std::string text;
    /// From the place where the value is used to the place where it was written. Empty when absent.
    std::vector<Origin> origins;
};

struct Attribute {
    std::string name;
    Value value;
};

/// A node of the tree that readers see, tied to the bytes that it came from.
struct Element {
    std::string name;
    std::vector<Attribute> attributes;
    Value value;
    std::vector<Element> children;

    Span span;         ///< From the `<` of the start tag to the `>` of the end tag.
    ByteRange content; ///< Between the tags. In `<a/>` it is empty and sits at the `/`.
    bool selfClosing = false;
    bool fromXacro = false; ///< Text written into it will be expanded.

    const Element* child(std::string_view childName) const;
    std::vector<const Element*> childrenNamed(std::string_view childName) const;
    const Value* findAttribute(std::string_view attributeName) const;
    /// Empty when absent.
    const std::string& attribute(std::string_view attributeName) const;
    /// Empty when absent.
    const std::string& childText(std::string_view childName) const;

    // For building trees to print. Each `add` returns the new child, valid until the next.
    Element& add(Element newChild);
    Element& add(std::string childName, std::string text = {});
    Element& set(std::string_view attributeName, std::string text);
};

} // namespace rigsight
