#pragma once

// The smallest changes to a file's text that change its XML, in the style of the text around them.

#include "core/text/edit.h"
#include "core/text/xml/element.h"

namespace rigsight {

/// Equal to the eight digits with which a converted angle is written.
bool nearlyEqual(double a, double b);

/// Changes the text at `span`, which reads as `current`. In a list of numbers, those that keep their
/// value keep their spelling, be it an expression.
std::vector<Splice> replaceValue(const SourceSet& sources, const Span& span, std::string_view current,
                                 std::string_view text);
/// Gives an element that has no text its first.
Splice fillElement(const Element& element, std::string_view text);
Splice addAttribute(const SourceSet& sources, const Element& element, std::string_view name,
                    std::string_view text);
Splice removeAttribute(const SourceSet& sources, const Element& element, std::string_view name);

/// Adds `child` as the last child of `parent`.
Splice appendChild(const SourceSet& sources, const Element& parent, const Element& child);
/// Adds `child` as the first child of `parent`.
Splice prependChild(const SourceSet& sources, const Element& parent, const Element& child);
/// Adds `xml`, which is already indented below its first line, as the next sibling of the element at `span`.
Splice insertAfter(const SourceSet& sources, const Span& span, std::string_view xml);
/// Removes the element at `span`, and its line when nothing else stands there.
Splice removeElement(const SourceSet& sources, const Span& span);
/// True when `parent` holds nothing but `child` and white space: no other element, text or comment.
bool holdsOnly(const SourceSet& sources, const Element& parent, const Element& child);

} // namespace rigsight
