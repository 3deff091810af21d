#pragma once

// Converts text files between their encoding on disk and UTF-8, without losing invalid bytes.

#include <optional>
#include <string>
#include <string_view>

namespace rigsight {

/// How a text file is stored on disk. In memory, all text is UTF-8 with no byte-order mark.
struct Encoding {
    std::string charset = "utf-8"; ///< In lower case.
    bool byteOrderMark = false;
};

struct DecodedText {
    std::string text;
    Encoding encoding;
};

/// Decodes bytes in the encoding that their byte-order mark or XML declaration states, or else as UTF-8. A
/// stray byte, one that is invalid in the encoding, is escaped with a private-use character, so that
/// `encodeText` gives the same bytes back. Throws Failure, naming `file`, for binary data or an unknown
/// encoding.
DecodedText decodeText(std::string_view bytes, const std::string& file);
/// The inverse of `decodeText`. Characters that the encoding lacks become XML character references.
std::string encodeText(std::string_view text, const Encoding& encoding);

struct StrayByte {
    size_t offset;     ///< The byte offset in the decoded text.
    std::string cause; ///< A description for an error message.
};
/// Finds the first invalid byte in text from `decodeText`; nullopt when there is none.
std::optional<StrayByte> firstStrayByte(std::string_view text);

bool isUtf8(std::string_view bytes);

} // namespace rigsight
