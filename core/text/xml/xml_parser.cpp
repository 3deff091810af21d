#include "core/text/xml/xml_parser.h"

#include "core/base/text.h"
#include "core/text/source_set.h"
#include "core/text/xml/pasted_listing.h"
#include "core/text/xml/xml_printer.h"
#include "core/text/xml/xml_tokens.h"

#include <fmt/core.h>
#include <tinyxml2.h>

#include <algorithm>
#include <functional>

namespace rigsight {
namespace {

using Kind = XmlToken::Kind;

constexpr size_t maxXmlDepth = 90;
constexpr size_t maxXmlElements = 1'500'000;
constexpr size_t maxXmlAttributes = 1000; ///< The limit for one element.

class XmlParser {
public:
    XmlParser(const SourceSet& sources, FileId id, XmlOptions options)
        : file_(sources.file(id)),
          unnumbered_(withoutLineNumbers(file_.text())),
          text_(unnumbered_),
          id_(id),
          options_(options) {}

    std::vector<Element> parse() {
        if (trim(text_).empty())
            throw Failure({file_.path().string(), 1}, "file-empty", "the file is empty");
        tinyxml2::XMLDocument document;
        if (const std::string text = checkedText();
            document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS)
            throw Failure({file_.path().string(), std::max(1, document.ErrorLineNum())}, "xml-malformed",
                          document.ErrorID() == tinyxml2::XML_ERROR_PARSING_ATTRIBUTE
                              ? "an attribute is repeated, or lacks its value or its quotes"
                              : "a tag is malformed; in text, write '<' as '&lt;'");
        Element top;
        pairContent(document, top);
        std::erase_if(top.children, std::mem_fn(&Element::isComment));
        return std::move(top.children);
    }

private:
    [[noreturn]] void fail(size_t offset, const std::string& message,
                           const char* code = "xml-malformed") const {
        throw Failure({file_.path().string(), file_.lineAt(offset)}, code, message);
    }

    /// Checks nesting and limits, since tinyxml2 reports such errors without their cause. Returns text that
    /// tinyxml2 accepts, with the same line numbers: missing end tags are added, and declarations and text
    /// outside elements are blanked.
    std::string checkedText() const {
        std::string text;
        std::vector<XmlToken> open;
        size_t elements = 0;
        bool afterEllipsis = false;
        const bool fragment = isFragment();
        for (auto token = xmlTokenAt(text_, 0); token; token = xmlTokenAt(text_, token->range.end)) {
            const size_t at = token->range.begin;
            std::string piece(text_.substr(at, token->range.size()));
            if (token->kind == Kind::Unfinished)
                fail(at, piece.starts_with("<!--")
                             ? "this comment is never closed"
                             : "this tag is never finished; look for a missing '>' or quote");
            checkBytes(*token);
            if (token->kind == Kind::StartTag || token->kind == Kind::EmptyTag) {
                checkStart(*token, open.size(), ++elements);
                blankEllipses(piece);
            }
            if (token->kind == Kind::StartTag)
                open.push_back(*token);
            const bool stray = token->kind == Kind::EndTag && open.empty() && fragment;
            if (token->kind == Kind::EndTag && !stray)
                text += close(*token, open, afterEllipsis);
            afterEllipsis = token->kind == Kind::Text && isEllipsis(piece);
            if (stray || token->kind == Kind::Declaration || (token->kind == Kind::Text && open.empty()))
                std::ranges::replace_if(piece, [](char c) { return c != '\n'; }, ' ');
            text += piece;
        }
        if (elements == 0)
            fail(0, "the file holds no XML elements");
        // A whole file with unclosed elements has been truncated; in a fragment they are expected.
        if (!open.empty() && !fragment && !(options_.allowFragment && afterEllipsis))
            fail(open.back().range.begin, fmt::format("<{}> is never closed", shownName(open.back())));
        return text + closeDownTo(0, open);
    }

    /// Rejects bytes that are invalid in the file's encoding, except where they are harmless: in comments,
    /// and in manifests with their authors and descriptions.
    void checkBytes(const XmlToken& token) const {
        if (const auto stray = firstStrayByte(text_.substr(token.range.begin, token.range.size()));
            stray && token.kind != Kind::Comment && file_.path().filename() != "model.config" &&
            file_.path().filename() != "package.xml")
            fail(token.range.begin + stray->offset, stray->cause, "encoding-invalid");
    }

    bool isFragment() const {
        auto token = xmlTokenAt(text_, 0);
        while (token && token->kind != Kind::StartTag && token->kind != Kind::EmptyTag)
            token = xmlTokenAt(text_, token->range.end);
        return options_.allowFragment && token && tagName(text_, *token) != "sdf" &&
               tagName(text_, *token) != "robot";
    }

    /// Pops `open` down to `count` elements, and returns the end tags of those popped.
    std::string closeDownTo(size_t count, std::vector<XmlToken>& open) const {
        std::string tags;
        for (; open.size() > count; open.pop_back())
            tags += fmt::format("</{}>", tagName(text_, open.back()));
        return tags;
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

    /// Matches an end tag to its start tag. Returns the inner end tags that a preceding ellipsis omitted.
    std::string close(const XmlToken& tag, std::vector<XmlToken>& open, bool afterEllipsis) const {
        if (open.empty())
            fail(tag.range.begin, fmt::format("</{}> closes nothing", shownName(tag)));
        size_t count = open.size();
        while (count > 0 && tagName(text_, open[count - 1]) != tagName(text_, tag))
            --count;
        if (count == 0 || (count < open.size() && !afterEllipsis))
            fail(tag.range.begin, fmt::format("</{}> does not close <{}> from line {}", shownName(tag),
                                              shownName(open.back()), file_.lineAt(open.back().range.begin)));
        std::string skipped = closeDownTo(count, open);
        open.pop_back();
        return skipped;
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
        auto token = xmlTokenAt(text_, cursor_);
        for (; token && (token->kind != Kind::EndTag || element.name.empty());
             token = xmlTokenAt(text_, cursor_)) {
            cursor_ = token->range.end;
            const std::string_view run = trim(text_.substr(token->range.begin, token->range.size()));
            if (token->kind == Kind::StartTag || token->kind == Kind::EmptyTag) {
                if (!child)
                    fail(token->range.begin, "a tag is malformed");
                element.children.push_back(pairElement(*child, *token));
                child = child->NextSiblingElement();
            } else if (token->kind == Kind::Comment && options_.keepComments) {
                element.add(xmlComment(trim(run.substr(4, run.size() - 7)))).span = {id_, token->range};
            } else if ((token->kind == Kind::Text || token->kind == Kind::CData) && !run.empty()) {
                const auto begin = static_cast<size_t>(run.data() - text_.data());
                written = ByteRange{written ? written->begin : begin, begin + run.size()};
            }
        }
        if (token && tagName(text_, *token) == element.name) {
            element.content.end = token->range.begin;
            element.span.range.end = cursor_ = token->range.end;
        } else {
            element.span.range.end = element.content.end = text_.find_last_not_of(" \t\r\n", cursor_ - 1) + 1;
        }
        if (written)
            readText(node, *written, element);
    }

    void readText(const tinyxml2::XMLNode& node, ByteRange written, Element& element) const {
        std::string text;
        for (const tinyxml2::XMLNode* part = node.FirstChild(); part; part = part->NextSibling())
            if (part->ToText())
                text += part->Value();
        if (!node.FirstChildElement())
            element.children.clear(); // comments inside a text value are dropped
        element.value = literal(isEllipsis(text) ? "" : trim(text), written);
    }

    const SourceFile& file_;
    std::string unnumbered_;
    std::string_view text_;
    FileId id_;
    XmlOptions options_;
    size_t cursor_ = 0;
};

} // namespace

std::vector<Element> parseXml(const SourceSet& sources, FileId file, XmlOptions options) {
    return XmlParser(sources, file, options).parse();
}

} // namespace rigsight
