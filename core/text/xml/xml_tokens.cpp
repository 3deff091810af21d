#include "core/text/xml/xml_tokens.h"

#include "core/base/text.h"

#include <tinyxml2.h>

namespace rigsight {
namespace {

constexpr size_t notFound = std::string_view::npos;

/// The offset of the `>` that closes a tag: the first outside quotes and square brackets.
size_t closingBracket(std::string_view text, size_t offset) {
    int depth = 0;
    for (size_t i = offset; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '>' && depth <= 0)
            return i;
        if (c == '[' || c == ']')
            depth += c == '[' ? 1 : -1;
        else if (c == '"' || c == '\'')
            i = std::min(text.find(c, i + 1), text.size());
    }
    return notFound;
}

} // namespace

std::optional<XmlToken> xmlTokenAt(std::string_view text, size_t offset) {
    using Kind = XmlToken::Kind;
    if (offset >= text.size())
        return std::nullopt;
    const std::string_view rest = text.substr(offset);
    if (rest.front() != '<')
        return XmlToken{Kind::Text, {offset, std::min(text.find('<', offset), text.size())}};

    const auto endingAt = [&](Kind kind, size_t close, size_t closeLength) {
        return close == notFound ? XmlToken{Kind::Unfinished, {offset, text.size()}}
                                 : XmlToken{kind, {offset, close + closeLength}};
    };
    if (rest.starts_with("<!--"))
        return endingAt(Kind::Comment, text.find("-->", offset + 4), 3);
    if (rest.starts_with("<![CDATA["))
        return endingAt(Kind::CData, text.find("]]>", offset), 3);
    if (rest.starts_with("<?"))
        return endingAt(Kind::Declaration, text.find("?>", offset + 2), 2);
    const size_t close = closingBracket(text, offset);
    if (rest.starts_with("<!"))
        return endingAt(Kind::Declaration, close, 1);
    if (trim(rest.substr(1, 64)).starts_with('/'))
        return endingAt(Kind::EndTag, close, 1);
    return endingAt(close != notFound && text[close - 1] == '/' ? Kind::EmptyTag : Kind::StartTag, close, 1);
}

std::string_view tagName(std::string_view text, const XmlToken& tag) {
    const std::string_view whole = text.substr(tag.range.begin, tag.range.size());
    const std::string_view rest = whole.substr(std::min(whole.find_first_not_of("</ \t\r\n"), whole.size()));
    return rest.substr(0, rest.find_first_of("</> \t\r\n"));
}

std::string attributeIn(std::string_view text, const XmlToken& tag, const char* name) {
    std::string alone(text.substr(tag.range.begin, tag.range.size()));
    if (tag.kind == XmlToken::Kind::StartTag)
        alone.insert(alone.size() - 1, "/");
    tinyxml2::XMLDocument document;
    const char* value = document.Parse(alone.c_str()) == tinyxml2::XML_SUCCESS
                            ? document.RootElement()->Attribute(name)
                            : nullptr;
    return value ? value : "";
}

std::string characterDataOf(std::string_view written) {
    tinyxml2::XMLDocument document;
    const std::string alone = "<a>" + std::string(written) + "</a>";
    const char* text =
        document.Parse(alone.c_str()) == tinyxml2::XML_SUCCESS ? document.RootElement()->GetText() : nullptr;
    return text ? text : "";
}

std::vector<ByteRange> attributeValueRanges(std::string_view text, const XmlToken& tag) {
    std::vector<ByteRange> ranges;
    for (size_t i = tag.range.begin; i < tag.range.end; ++i) {
        if (text[i] != '"' && text[i] != '\'')
            continue;
        const size_t close = std::min(text.find(text[i], i + 1), tag.range.end);
        ranges.push_back({i + 1, close});
        i = close;
    }
    return ranges;
}

} // namespace rigsight
