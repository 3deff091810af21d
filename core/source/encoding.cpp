#include "core/source/encoding.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

namespace rigsight {
namespace {

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

bool isSurrogate(char32_t unit) {
    return unit >= 0xD800 && unit < 0xE000;
}

/// Takes one character off the front. Empty, with one byte taken, where the bytes are not UTF-8.
std::optional<char32_t> takeUtf8(std::string_view& text) {
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    const auto length = static_cast<size_t>(std::countl_one(lead));
    if (length == 0)
        return lead;
    if (length == 1 || length > 4 || text.size() < length - 1)
        return std::nullopt;
    char32_t character = lead & (0x7FU >> length);
    for (const char next : text.substr(0, length - 1)) {
        if ((static_cast<unsigned char>(next) & 0xC0U) != 0x80)
            return std::nullopt;
        character = character << 6U | (static_cast<unsigned char>(next) & 0x3FU);
    }
    if (character < smallest[length] || character > 0x10FFFF || isSurrogate(character))
        return std::nullopt;
    text.remove_prefix(length - 1);
    return character;
}

std::optional<std::string> decodeUtf16(std::string_view bytes, bool bigEndian) {
    if (bytes.size() % 2 != 0)
        return std::nullopt;
    const auto unitAt = [&](size_t i) -> char32_t {
        return static_cast<unsigned char>(bytes[i + (bigEndian ? 0 : 1)]) * 256U +
               static_cast<unsigned char>(bytes[i + (bigEndian ? 1 : 0)]);
    };
    std::string text;
    for (size_t i = 0; i < bytes.size(); i += 2) {
        char32_t character = unitAt(i);
        if (isSurrogate(character)) {
            i += 2;
            if (character >= 0xDC00 || i >= bytes.size() || unitAt(i) < 0xDC00 || unitAt(i) >= 0xE000)
                return std::nullopt;
            character = 0x10000 + ((character - 0xD800) << 10U) + (unitAt(i) - 0xDC00);
        }
        appendUtf8(text, character);
    }
    return text;
}

void appendUtf16(std::string& bytes, char32_t character, bool bigEndian) {
    if (character >= 0x10000) {
        appendUtf16(bytes, 0xD800 + ((character - 0x10000) >> 10U), bigEndian);
        character = 0xDC00 + (character & 0x3FFU);
    }
    const auto high = static_cast<char>(character >> 8U);
    const auto low = static_cast<char>(character & 0xFFU);
    bytes.append({bigEndian ? high : low, bigEndian ? low : high});
}

Encoding detectEncoding(std::string_view bytes) {
    using Kind = Encoding::Kind;
    if (bytes.starts_with("\xFF\xFE"))
        return {Kind::Utf16Little, true};
    if (bytes.starts_with("\xFE\xFF"))
        return {Kind::Utf16Big, true};
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0))
        return {bytes[0] == 0 ? Kind::Utf16Big : Kind::Utf16Little, false};
    if (!isUtf8(bytes))
        return {Kind::Latin1, false};
    if (bytes.starts_with(utf8Mark))
        return {Kind::Utf8, true};
    // Plain ASCII that declares Latin-1 must get new characters in Latin-1 too.
    const std::string declaration = toLower(bytes.substr(0, std::min<size_t>(bytes.find("?>"), 100)));
    const bool ascii =
        std::ranges::all_of(bytes, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
    const bool declared =
        declaration.starts_with("<?xml") && declaration.find("iso-8859-1") != std::string::npos;
    return {ascii && declared ? Kind::Latin1 : Kind::Utf8, false};
}

} // namespace

bool isUtf8(std::string_view bytes) {
    while (!bytes.empty())
        if (!takeUtf8(bytes))
            return false;
    return true;
}

void appendUtf8(std::string& text, char32_t character) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    const unsigned trailing = 1U + (character >= 0x800 ? 1U : 0U) + (character >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xFF80U >> trailing) | (character >> (6 * trailing)));
    for (unsigned i = trailing; i-- > 0;)
        text += static_cast<char>(0x80U | ((character >> (6 * i)) & 0x3FU));
}

std::optional<DecodedText> decodeText(std::string_view bytes) {
    DecodedText decoded{.encoding = detectEncoding(bytes)};
    const auto [kind, marked] = decoded.encoding;
    if (kind == Encoding::Kind::Utf8) {
        decoded.text = bytes.substr(marked ? utf8Mark.size() : 0);
    } else if (kind == Encoding::Kind::Latin1) {
        for (const char c : bytes)
            appendUtf8(decoded.text, static_cast<unsigned char>(c));
    } else if (auto text = decodeUtf16(bytes.substr(marked ? 2 : 0), kind == Encoding::Kind::Utf16Big)) {
        decoded.text = std::move(*text);
    } else {
        return std::nullopt;
    }
    if (decoded.text.find('\0') != std::string::npos)
        return std::nullopt;
    return decoded;
}

std::string encodeText(std::string_view text, Encoding encoding) {
    if (encoding.kind == Encoding::Kind::Utf8)
        return std::string(encoding.byteOrderMark ? utf8Mark : "").append(text);
    const bool bigEndian = encoding.kind == Encoding::Kind::Utf16Big;
    std::string bytes;
    if (encoding.byteOrderMark)
        appendUtf16(bytes, 0xFEFF, bigEndian);
    while (!text.empty()) {
        const char32_t character = takeUtf8(text).value_or(0xFFFD);
        if (encoding.kind != Encoding::Kind::Latin1)
            appendUtf16(bytes, character, bigEndian);
        else if (character < 0x100)
            bytes += static_cast<char>(character);
        else
            bytes += fmt::format("&#{};", static_cast<unsigned>(character));
    }
    return bytes;
}

} // namespace rigsight
