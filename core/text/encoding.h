#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rigsight {

/// How a text file is stored. Inside, all text is UTF-8 with no byte-order mark.
struct Encoding {
    std::string charset = "utf-8"; ///< In lower case.
    bool byteOrderMark = false;
};

struct DecodedText {
    std::string text;
    Encoding encoding;
};

/// Reads the bytes in the encoding that their byte-order mark or XML declaration states, or else as UTF-8. A
/// stray byte, one that the encoding does not allow, becomes a private-use character, so that encoding the
/// text gives the same bytes back. Throws Failure, naming `file`, for binary data or an unknown encoding.
DecodedText decodeText(std::string_view bytes, const std::string& file);
/// Characters that the encoding lacks become XML character references.
std::string encodeText(std::string_view text, const Encoding& encoding);

struct StrayByte {
    size_t offset;     ///< In the decoded text.
    std::string cause; ///< For an error message.
};
std::optional<StrayByte> firstStrayByte(std::string_view text);

bool isUtf8(std::string_view bytes);

} // namespace rigsight
