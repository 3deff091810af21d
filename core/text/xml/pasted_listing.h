#pragma once

// What clings to XML that was copied from a web page or a book.

#include <string>
#include <string_view>

namespace rigsight {

/// `text` with a column of line numbers turned to spaces, so that every offset stays true.
std::string withoutLineNumbers(std::string text);

/// Whether the text only says that something was left out: `...` or `…`, once or more.
bool isEllipsis(std::string_view text);

/// Turns to spaces any ellipsis that stands among the attributes of the tag.
void blankEllipses(std::string& tag);

} // namespace rigsight
