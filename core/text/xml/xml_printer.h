#pragma once

#include "core/text/xml/element.h"

namespace rigsight {

struct XmlStyle {
    std::string margin;         ///< Before every line but the first.
    std::string indent = "  ";  ///< Added for each level.
    std::string lineEnd = "\n"; ///< Empty puts everything on one line.
    char quote = '"';
};

/// One element, with no line end after it.
std::string printXml(const Element& element, const XmlStyle& style = {});

/// With an XML declaration before it and a line end after.
std::string printXmlDocument(const Element& root);

/// `text` as it must be written in content or, with `quote`, in an attribute.
std::string escapeXml(std::string_view text, char quote = 0);

/// A node that prints as a comment.
Element xmlComment(std::string_view text);

} // namespace rigsight
