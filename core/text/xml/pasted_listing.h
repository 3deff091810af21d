#pragma once

// Handles the line numbers and ellipses in XML that was copied from a web page or a book.

#include <string>
#include <string_view>

namespace rigsight {

/// Replaces a column of line numbers with spaces, so that all byte offsets stay valid.
std::string withoutLineNumbers(std::string text);

/// Whether the text only marks an omission: `...` or `…`, once or more.
bool isEllipsis(std::string_view text);

/// Replaces any ellipsis among the attributes of the tag with spaces.
void blankEllipses(std::string& tag);

} // namespace rigsight
