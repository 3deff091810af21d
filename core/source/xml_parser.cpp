#include "core/source/xml_parser.h"

#include "core/base/text.h"
#include "core/source/source_set.h"
#include "core/source/xml_tokens.h"

#include <fmt/core.h>
#include <tinyxml2.h>

namespace rigsight {
namespace {

using Kind = XmlToken::Kind;

class XmlParser {
public:
    XmlParser(const SourceSet& sources, FileId id) : file_(sources.file(id)), text_(file_.text()), id_(id) {}

    std::vector<Element> parse() {
        if (trim(text_).empty())
            throw Failure({file_.path().string(), 1}, "file-empty", "the file is empty");
        tinyxml2::XMLDocument document;
        if (const std::string text = checkedText();
            document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS)
            throw Failure({file_.path().string(), std::max(1, document.ErrorLineNum())}, "xml-malformed",
                          std::string(causeOf(document.ErrorID())));
        Element top;
        pairContent(document, top);
        return std::move(top.children);
    }

private:
    [[noreturn]] void fail(size_t offset, const std::string& message,
                           const char* code = "xml-malformed") const {
        throw Failure({file_.path().string(), file_.lineAt(offset)}, code, message);
    }

    static std::string_view causeOf(tinyxml2::XMLError error) {
        if (error == tinyxml2::XML_ERROR_PARSING_ATTRIBUTE)
            return "an attribute is repeated, or lacks its value or its quotes";
        return "a tag is malformed; in text, write '<' as '&lt;'";
    }

    /// Checks nesting and limits, which tinyxml2 reports without the cause. Returns the text with what
    /// tinyxml2 needlessly refuses blanked out: late declarations and text outside all elements.
    std::string checkedText() const {
        std::string text(text_);
        std::vector<XmlToken> open;
        size_t elements = 0;
        for (auto token = xmlTokenAt(text_, 0); token; token = xmlTokenAt(text_, token->range.end)) {
            const size_t at = token->range.begin;
            if (token->kind == Kind::Unfinished)
                fail(at, text_.substr(at).starts_with("<!--")
                             ? "this comment is never closed"
                             : "this tag is never finished; look for a missing '>' or quote");
            if (token->kind == Kind::StartTag || token->kind == Kind::EmptyTag)
                checkStart(*token, open.size(), ++elements);
            if (token->kind == Kind::StartTag)
                open.push_back(*token);
            if (token->kind == Kind::EndTag)
                close(*token, open);
            if (token->kind == Kind::Declaration || (token->kind == Kind::Text && open.empty()))
                for (size_t i = at; i < token->range.end; ++i)
                    text[i] = text[i] == '\n' ? '\n' : ' ';
        }
        if (!open.empty())
            fail(open.back().range.begin, fmt::format("<{}> is never closed", shownName(open.back())));
        if (elements == 0)
            fail(0, "the file holds no XML elements");
        return text;
    }

    void checkStart(const XmlToken& tag, size_t depth, size_t count) const {
        const size_t at = tag.range.begin;
        const auto values = attributeValueRanges(text_, tag);
        if (depth >= maxXmlDepth)
            fail(at, fmt::format("elements nest deeper than the limit of {}", maxXmlDepth), "limit-exceeded");
        if (count > maxXmlElements)
            fail(at, fmt::format("the file has more than the limit of {} elements", maxXmlElements),
                 "limit-exceeded");
        if (values.size() > maxXmlAttributes)
            fail(at, fmt::format("the element has more than the limit of {} attributes", maxXmlAttributes),
                 "limit-exceeded");
        // A '<' outside quotes means that this tag has swallowed the next one.
        const size_t lastQuote = values.empty() ? at : values.back().end;
        const size_t firstQuote = values.empty() ? tag.range.end : values.front().begin;
        if (text_.find('<', at + 1) < firstQuote || text_.find('<', lastQuote + 1) < tag.range.end)
            fail(at, fmt::format("<{}> is never finished; look for a missing '>' or quote", shownName(tag)));
    }

    void close(const XmlToken& tag, std::vector<XmlToken>& open) const {
        if (open.empty())
            fail(tag.range.begin, fmt::format("</{}> closes nothing", shownName(tag)));
        if (tagName(text_, open.back()) != tagName(text_, tag))
            fail(tag.range.begin, fmt::format("</{}> does not close <{}> from line {}", shownName(tag),
                                              shownName(open.back()), file_.lineAt(open.back().range.begin)));
        open.pop_back();
    }

    std::string_view shownName(const XmlToken& tag) const { return tagName(text_, tag).substr(0, 80); }

    Value literal(std::string_view text, ByteRange range) const {
        return {std::string(text), {{Origin::Kind::Literal, {id_, range}}}};
    }

    Element pairElement(const tinyxml2::XMLElement& node, const XmlToken& tag) {
        Element element{
            .name = node.Name(), .span = {id_, tag.range}, .selfClosing = tag.kind == Kind::EmptyTag};
        const tinyxml2::XMLAttribute* attribute = node.FirstAttribute();
        for (const ByteRange range : attributeValueRanges(text_, tag)) {
            if (!attribute)
                fail(range.begin, "a tag holds a stray quote");
            element.attributes.push_back({attribute->Name(), literal(attribute->Value(), range)});
            attribute = attribute->Next();
        }
        const size_t contentStart = element.selfClosing ? tag.range.end - 2 : tag.range.end;
        element.content = {contentStart, contentStart};
        if (!element.selfClosing)
            pairContent(node, element);
        return element;
    }

    /// Walks the tokens up to the end tag of `element` in step with tinyxml2's children.
    void pairContent(const tinyxml2::XMLNode& node, Element& element) {
        const tinyxml2::XMLElement* child = node.FirstChildElement();
        std::optional<ByteRange> written;
        while (const auto token = xmlTokenAt(text_, cursor_)) {
            cursor_ = token->range.end;
            if (token->kind == Kind::EndTag) {
                element.content.end = token->range.begin;
                element.span.range.end = token->range.end;
                break;
            }
            if (token->kind == Kind::StartTag || token->kind == Kind::EmptyTag) {
                if (!child)
                    fail(token->range.begin, "a tag is malformed");
                element.children.push_back(pairElement(*child, *token));
                child = child->NextSiblingElement();
            } else if (token->kind == Kind::Text || token->kind == Kind::CData) {
                const std::string_view run = trim(file_.slice(token->range));
                const auto begin = static_cast<size_t>(run.data() - text_.data());
                if (!run.empty())
                    written = ByteRange{written ? written->begin : begin, begin + run.size()};
            }
        }
        if (!written)
            return;
        std::string text;
        for (const tinyxml2::XMLNode* part = node.FirstChild(); part; part = part->NextSibling())
            if (part->ToText())
                text += part->Value();
        element.value = literal(trim(text), *written);
    }

    const SourceFile& file_;
    std::string_view text_;
    FileId id_;
    size_t cursor_ = 0;
};

} // namespace

std::vector<Element> parseXml(const SourceSet& sources, FileId file) {
    return XmlParser(sources, file).parse();
}

} // namespace rigsight
