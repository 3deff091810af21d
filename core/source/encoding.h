#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rigsight {

/// How a text file is stored. Inside, all text is UTF-8 with no byte-order mark.
struct Encoding {
    enum class Kind { Utf8, Utf16Little, Utf16Big, Latin1 };

    Kind kind = Kind::Utf8;
    bool byteOrderMark = false;
};

struct DecodedText {
    std::string text;
    Encoding encoding;
};

/// Empty for bytes that are not text. Encoding the result gives the same bytes back.
std::optional<DecodedText> decodeText(std::string_view bytes);
/// Characters that Latin-1 lacks become XML character references.
std::string encodeText(std::string_view text, Encoding encoding);

bool isUtf8(std::string_view bytes);
void appendUtf8(std::string& text, char32_t character);

} // namespace rigsight
