#pragma once

// tinyxml2 keeps no byte offsets. This finds them, and leaves judging the XML to tinyxml2.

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

/// The token that starts at `offset`. Empty at the end of the text.
std::optional<XmlToken> xmlTokenAt(std::string_view text, size_t offset);

/// The name in a start, empty or end tag.
std::string_view tagName(std::string_view text, const XmlToken& tag);

/// The value of one of a tag's attributes, with its entities decoded. Empty when the tag has none of that
/// name.
std::string attributeIn(std::string_view text, const XmlToken& tag, const char* name);

/// What a piece of text or a CDATA section stands for.
std::string characterDataOf(std::string_view written);

/// The bytes between the quotes of each attribute of a tag, in order.
std::vector<ByteRange> attributeValueRanges(std::string_view text, const XmlToken& tag);

} // namespace rigsight
