#pragma once

// A minimal XML tokeniser that finds byte offsets, which tinyxml2 does not keep. Validation is left to
// tinyxml2.

#include "core/text/span.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigsight {

struct XmlToken {
    enum class Kind { StartTag, EmptyTag, EndTag, Text, CData, Comment, Declaration, Unfinished };

    Kind kind;
    ByteRange range;
};

/// Returns the token that starts at `offset`; nullopt at the end of the text.
std::optional<XmlToken> xmlTokenAt(std::string_view text, size_t offset);

/// The name in a start, empty or end tag.
std::string_view tagName(std::string_view text, const XmlToken& tag);

/// The value of one of a tag's attributes, with its entities decoded. Empty when the tag has none of that
/// name.
std::string attributeIn(std::string_view text, const XmlToken& tag, const char* name);

/// Decodes a text token or a CDATA section to its character data.
std::string characterDataOf(std::string_view written);

/// The bytes between the quotes of each attribute of a tag, in order.
std::vector<ByteRange> attributeValueRanges(std::string_view text, const XmlToken& tag);

} // namespace rigsight
