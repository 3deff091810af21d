#pragma once

#include "core/text/span.h"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace rigsight {

struct Joined;

/// One place that had a part in a value.
struct Origin {
    /// `Expression` is text whose value is computed. It ends a chain; all other kinds hand a value on as it
    /// is. `Omitted` is the empty place in a macro call where the argument could be given.
    enum class Kind { Literal, MacroArgument, Omitted, Property, Argument, YamlEntry, Expression };

    Kind kind = Kind::Literal;
    Span span;        ///< The text at that place.
    std::string name; ///< Of the argument, property or entry.
    /// For an expression that only strings other values together, as `${x} ${y} 0` does.
    std::shared_ptr<const Joined> joined;
};

struct Joined {
    struct Piece {
        ByteRange range; ///< In `text`.
        std::vector<Origin> origins;
    };

    std::string text;
    std::vector<Piece> pieces; ///< Those that were written somewhere else.
};

/// One run of a xacro macro. A call inside another macro runs as often as that one does.
struct MacroCall {
    std::string macro;
    Span span;
    std::shared_ptr<const MacroCall> outer;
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
    /// A wrapper that Rigsight has put round a fragment. Its `content` is where to add to that fragment.
    bool implied = false;
    std::shared_ptr<const MacroCall> call; ///< The run of the macro whose body holds it.

    bool isComment() const { return name == "!--"; }
    /// A fragment may stop short of its end tags.
    bool isLeftOpen() const { return !selfClosing && !implied && content.end == span.range.end; }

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

/// Calls `visit` for `element` and then for all below it, in the order of the file.
template <typename Node, typename Visit>
void forEachElement(Node& element, const Visit& visit) {
    visit(element);
    for (auto& child : element.children)
        forEachElement(child, visit);
}

/// The elements from `root` down to `target`, both included. Empty when it is not there.
std::vector<const Element*> chainTo(const Element& root, const Element& target);

} // namespace rigsight
