#pragma once

// Builds minimal text splices that edit XML in place and match the formatting of the surrounding text.

#include "core/text/edit.h"
#include "core/text/xml/element.h"

namespace rigsight {

/// Whether two numbers agree to eight significant digits, the precision of a converted angle in a file.
bool nearlyEqual(double a, double b);

/// Replaces the value at `span`, which evaluates to `current`, with `text`. In a list of numbers, the
/// unchanged ones keep their spelling, even if they are expressions.
std::vector<Splice> replaceValue(const SourceSet& sources, const Span& span, std::string_view current,
                                 std::string_view text);
/// Inserts text into an element that has none.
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
/// Removes the element at `span`, and its line when nothing else is on it.
Splice removeElement(const SourceSet& sources, const Span& span);
/// True when `parent` holds nothing but `child` and white space: no other element, text or comment.
bool holdsOnly(const SourceSet& sources, const Element& parent, const Element& child);

} // namespace rigsight
