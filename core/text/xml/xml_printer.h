#pragma once

// Prints Element trees as XML text.

#include "core/text/xml/element.h"

namespace rigsight {

struct XmlStyle {
    std::string margin;         ///< The prefix of every line but the first.
    std::string indent = "  ";  ///< The indentation added for each level.
    std::string lineEnd = "\n"; ///< An empty line ending puts everything on one line.
    char quote = '"';
};

/// Prints one element and its descendants, with no final line ending.
std::string printXml(const Element& element, const XmlStyle& style = {});

/// Prints a whole document, with an XML declaration and a final line ending.
std::string printXmlDocument(const Element& root);

/// Escapes `text` for an element's content or, given `quote`, for an attribute in those quotes.
std::string escapeXml(std::string_view text, char quote = 0);

/// A node that prints as a comment.
Element xmlComment(std::string_view text);

} // namespace rigsight
