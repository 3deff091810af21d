#include "core/text/encoding.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <iconv.h>
#include <memory>

namespace rigsight {
namespace {

/// An invalid byte is kept as U+10FFFD, the last private-use character, followed by two hexadecimal digits.
constexpr std::string_view strayMark = "\U0010FFFD";
constexpr size_t strayLength = strayMark.size() + 2;

/// Converts between charsets with iconv. `substitute` removes what cannot be converted from the front of the
/// input, and returns the output to use for it.
std::string convert(std::string_view input, const std::string& from, const std::string& to,
                    const std::function<std::string(std::string_view&)>& substitute) {
    const auto nameOf = [](const std::string& name) { return name == "latin-1" ? "latin1" : name.c_str(); };
    iconv_t opened = ::iconv_open(nameOf(to), nameOf(from));
    if (std::bit_cast<intptr_t>(opened) == -1)
        throw Failure({}, "encoding-unknown",
                      fmt::format("the encoding {} is not known; save the file as UTF-8", inQuotes(from)));
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, ::iconv_close);

    std::string output;
    for (std::array<char, 16384> buffer; !input.empty();) {
        char* in = const_cast<char*>(input.data());
        char* out = buffer.data();
        size_t inLeft = input.size();
        size_t outLeft = buffer.size();
        const bool invalid = ::iconv(opened, &in, &inLeft, &out, &outLeft) == SIZE_MAX && errno != E2BIG;
        output.append(buffer.data(), out);
        input = {in, inLeft};
        if (invalid)
            output += substitute(input);
    }
    return output;
}

std::string keepStrayByte(std::string_view& input) {
    const auto byte = static_cast<unsigned char>(input.front());
    input.remove_prefix(1);
    return fmt::format("{}{:02X}", strayMark, byte);
}

std::string characterReference(std::string_view& input) {
    const size_t length =
        std::clamp<size_t>(std::countl_one(static_cast<unsigned char>(input.front())), 1, input.size());
    unsigned character = 0;
    for (const char byte : convert(input.substr(0, length), "utf-8", "utf-32be", keepStrayByte))
        character = character << 8U | static_cast<unsigned char>(byte);
    input.remove_prefix(length);
    return fmt::format("&#{};", character);
}

std::string byteOrderMarkOf(const std::string& charset) {
    return convert("\uFEFF", "utf-8", charset, characterReference);
}

Encoding statedEncoding(std::string_view bytes) {
    for (const auto& [mark, charset] :
         {std::pair{"\xEF\xBB\xBF", "utf-8"}, {"\xFF\xFE", "utf-16le"}, {"\xFE\xFF", "utf-16be"}})
        if (bytes.starts_with(mark))
            return {charset, true};
    const std::string declaration =
        bytes.starts_with("<?xml") ? toLower(bytes.substr(0, bytes.find('>'))) : "";
    const size_t start = declaration.find_first_of("\"'", declaration.find("encoding")) + 1;
    const std::string charset = declaration.substr(start, declaration.find_first_of("\"'", start) - start);
    // A declaration that can be read a byte at a time is not in UTF-16, whatever it says.
    return start == 0 || charset.empty() || charset.starts_with("utf") ? Encoding() : Encoding{charset};
}

} // namespace

DecodedText decodeText(std::string_view bytes, const std::string& file) try {
    const Encoding encoding = statedEncoding(bytes);
    bytes.remove_prefix(encoding.byteOrderMark ? byteOrderMarkOf(encoding.charset).size() : 0);
    DecodedText decoded{convert(bytes, encoding.charset, "utf-8", keepStrayByte), encoding};
    if (decoded.text.find('\0') != std::string::npos)
        throw Failure({}, "file-not-text", "the file holds binary data, or UTF-16 with no byte-order mark");
    return decoded;
} catch (const Failure& failure) {
    throw Failure({file, 1}, failure.diagnostic().code, failure.diagnostic().message);
}

std::string encodeText(std::string_view text, const Encoding& encoding) {
    std::string bytes = encoding.byteOrderMark ? byteOrderMarkOf(encoding.charset) : "";
    const auto add = [&](std::string_view run) {
        bytes += encoding.charset == "utf-8" ? std::string(run)
                                             : convert(run, "utf-8", encoding.charset, characterReference);
    };
    for (size_t at = 0; (at = text.find(strayMark)) != std::string_view::npos;) {
        add(text.substr(0, at));
        bytes += percentDecoded("%" + std::string(text.substr(at + strayMark.size(), 2)));
        text.remove_prefix(std::min(text.size(), at + strayLength));
    }
    add(text);
    return bytes;
}

std::optional<StrayByte> firstStrayByte(std::string_view text) {
    const size_t at = text.find(strayMark);
    if (at == std::string_view::npos)
        return std::nullopt;
    return StrayByte{at,
                     fmt::format("the byte 0x{} is not valid in the file's encoding; save the file as UTF-8",
                                 text.substr(at + strayMark.size(), 2))};
}

bool isUtf8(std::string_view bytes) {
    return convert(bytes, "utf-8", "utf-8", keepStrayByte).size() == bytes.size();
}

} // namespace rigsight
