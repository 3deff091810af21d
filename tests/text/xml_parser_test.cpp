// Parsing XML: tokens, source positions, fragments, pasted listings and limits. Also printing and paths.

#include "core/text/source_set.h"
#include "core/text/xml/element_path.h"
#include "core/text/xml/pasted_listing.h"
#include "core/text/xml/xml_parser.h"
#include "core/text/xml/xml_printer.h"
#include "core/text/xml/xml_tokens.h"
#include "tests/support/scratch.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::vector<Element> rootsOf(const std::string& text, XmlOptions options = {}, const char* file = "a.xml") {
    SourceSet sources;
    return parseXml(sources, sources.add(file, text), options);
}

std::string reprinted(const std::string& text, XmlOptions options = {}) {
    std::string xml;
    for (const Element& root : rootsOf(text, options))
        xml += printXml(root, {.lineEnd = "", .quote = '\''});
    return xml;
}

std::string xmlErrorOf(const std::string& text, XmlOptions options = {}) {
    const Diagnostic failure = failureOf([&] { rootsOf(text, options); });
    return fmt::format("{}: {} [{}]", failure.where.line, failure.message, failure.code);
}

TEST(XmlTokens, CoverTheTextWithoutGaps) {
    using enum XmlToken::Kind;
    const std::vector<std::pair<XmlToken::Kind, std::string>> pieces{
        {Declaration, "<?xml a='>'?>"},
        {Declaration, "<!DOCTYPE r [<!ENTITY e 'v'>]>"},
        {StartTag, R"(<r a='/>' b="'">)"},
        {Text, " 1 > 0 "},
        {Comment, "<!--> <x/> -->"},
        {CData, "<![CDATA[</r>]]>"},
        {EmptyTag, "<e\n/>"},
        {EndTag, "< /r >"},
        {Unfinished, "<last a='>"},
    };
    std::string text;
    for (const auto& piece : pieces)
        text += piece.second;
    size_t at = 0;
    for (const auto& [kind, written] : pieces) {
        const XmlToken token = xmlTokenAt(text, at).value();
        EXPECT_EQ(token.kind, kind) << written;
        EXPECT_EQ(token.range, (ByteRange{at, at + written.size()})) << written;
        at += written.size();
    }
    EXPECT_FALSE(xmlTokenAt(text, at));
}

TEST(XmlTokens, GiveNamesAttributesAndCharacterData) {
    const std::string text = R"(<gz:a x="1&amp;2" y=''>)";
    const XmlToken tag = xmlTokenAt(text, 0).value();
    EXPECT_EQ(tagName(text, tag), "gz:a");
    EXPECT_THAT(attributeValueRanges(text, tag), testing::ElementsAre(ByteRange{9, 16}, ByteRange{21, 21}));
    EXPECT_EQ(attributeIn(text, tag, "x"), "1&2");
    EXPECT_EQ(attributeIn(text, tag, "z"), "");
    EXPECT_EQ(characterDataOf("&#65;&lt;"), "A<");
    EXPECT_EQ(characterDataOf("<![CDATA[&lt;]]>"), "&lt;");
}

TEST(XmlParsing, ElementsKnowTheirTagsAndContent) {
    const Element root = rootsOf("<r> <a/> <b> x </b></r>").front();
    EXPECT_EQ(root.span.range, (ByteRange{0, 23}));
    EXPECT_EQ(root.content, (ByteRange{3, 19}));
    EXPECT_TRUE(root.value.origins.empty());
    EXPECT_TRUE(root.children[0].selfClosing);
    EXPECT_EQ(root.children[0].content, (ByteRange{6, 6}));
    EXPECT_EQ(root.children[1].span.range, (ByteRange{9, 19}));
    EXPECT_EQ(root.children[1].value.origins.at(0).span.range, (ByteRange{13, 14}));
    EXPECT_FALSE(root.children[1].isLeftOpen());
    EXPECT_TRUE(root.span.contains(root.children[1].span));
    EXPECT_FALSE(root.children[1].span.contains(root.span));
    EXPECT_FALSE(root.span.contains({1, {3, 4}}));
}

TEST(XmlParsing, CommentsAreKeptOnRequestButNotInsideValues) {
    const std::string text = "<!-- top --><r><!--  note  --><v>1 <!-- c -->2</v></r>";
    EXPECT_EQ(reprinted(text), "<r><v>1 2</v></r>");
    EXPECT_EQ(reprinted(text, {.keepComments = true}), "<r><!-- note --><v>1 2</v></r>");
}

TEST(XmlParsing, ProseAroundTheElementsIsIgnored) {
    EXPECT_EQ(reprinted("Add this:\n<a/>\nand then\n<?xml version='1.0'?><b/> done"), "<a/><b/>");
}

TEST(XmlParsing, AFragmentMayLackEndTagsOrHaveExtraOnes) {
    const XmlOptions fragment{.allowFragment = true};
    EXPECT_EQ(reprinted("<a/></link><b><c>1</c>\n", fragment), "<a/><b><c>1</c></b>");
    const Element open = rootsOf("<b><c/>\n", fragment).front();
    EXPECT_TRUE(open.isLeftOpen());
    EXPECT_EQ(open.span.range, (ByteRange{0, 7}));
    EXPECT_EQ(xmlErrorOf("<sdf>\n<b/>", fragment), "1: <sdf> is never closed [xml-malformed]");
    EXPECT_EQ(xmlErrorOf("<robot>\n<b>", fragment), "2: <b> is never closed [xml-malformed]");
    EXPECT_EQ(reprinted("<robot><b/>\n...", fragment), "<robot><b/></robot>");
}

TEST(XmlParsing, AnEllipsisStandsForWhatAListingLeavesOut) {
    EXPECT_EQ(reprinted("<a x='...' ... y='1'><b>…</b><c><d> ... </a>"),
              "<a x='...' y='1'><b/><c><d/></c></a>");
    for (const char* text : {"...", " [...]\n", "… …", "...."})
        EXPECT_TRUE(isEllipsis(text)) << text;
    for (const char* text : {"", "..", "a...", "../..."})
        EXPECT_FALSE(isEllipsis(text)) << text;
}

TEST(XmlParsing, LineNumbersBecomeSpacesAndValuesStay) {
    EXPECT_EQ(withoutLineNumbers("9 <a>\n10: 1 2\n11 | <b/>\n12.</a>"), "  <a>\n    1 2\n     <b/>\n   </a>");
    EXPECT_EQ(withoutLineNumbers("1 <a>\n1 2\n0.5\n2x\n2"), "  <a>\n1 2\n0.5\n2x\n ");
    EXPECT_EQ(withoutLineNumbers("1 <a>\n53 x\n52 y"), "  <a>\n53 x\n   y");
    EXPECT_EQ(withoutLineNumbers("<a>\n1 2 3\n</a>"), "<a>\n1 2 3\n</a>");
    EXPECT_EQ(withoutLineNumbers("1 no tags"), "1 no tags");
    EXPECT_EQ(reprinted("1 <a>\n2   <b>5</b>\n3 </a>"), "<a><b>5</b></a>");
}

TEST(XmlParsing, LimitsApplyJustPastTheirBounds) {
    std::string nested;
    for (int level = 0; level < 90; ++level)
        nested = fmt::format("<a>{}</a>", nested);
    EXPECT_EQ(rootsOf(nested).size(), 1);
    EXPECT_EQ(xmlErrorOf("<a>" + nested + "</a>"),
              "1: elements nest deeper than the limit of 90 [limit-exceeded]");
    std::string tag = "<a";
    for (int i = 0; i < 1000; ++i)
        tag += fmt::format(" n{}=''", i);
    EXPECT_EQ(rootsOf(tag + "/>").front().attributes.size(), 1000);
    EXPECT_EQ(xmlErrorOf(tag + " more=''/>"),
              "1: the element has more than the limit of 1000 attributes [limit-exceeded]");
}

TEST(XmlParsing, MistakesHaveTheirOwnMessages) {
    EXPECT_EQ(xmlErrorOf(""), "1: the file is empty [file-empty]");
    EXPECT_EQ(xmlErrorOf("<a>\n<b x='1' x='2'/></a>"),
              "2: an attribute is repeated, or lacks its value or its quotes [xml-malformed]");
    EXPECT_EQ(xmlErrorOf("<a>\n<b x='1'\n<c/></a>"),
              "2: <b> is never finished; look for a missing '>' or quote [xml-malformed]");
    EXPECT_EQ(xmlErrorOf("<a>\n<1/></a>"),
              "2: a tag is malformed; in text, write '<' as '&lt;' [xml-malformed]");
    EXPECT_EQ(xmlErrorOf("<a>...\n</b>"), "2: </b> does not close <a> from line 1 [xml-malformed]");
}

TEST(XmlParsing, AnInvalidByteIsHarmlessOnlyInCommentsAndManifests) {
    const std::string inValue = decodeText("<a>\n\n\xE9</a>", "f").text;
    EXPECT_EQ(
        xmlErrorOf(inValue),
        "3: the byte 0xE9 is not valid in the file's encoding; save the file as UTF-8 [encoding-invalid]");
    EXPECT_EQ(rootsOf(inValue, {}, "model.config").size(), 1);
    EXPECT_EQ(rootsOf(inValue, {}, "package.xml").size(), 1);
    EXPECT_EQ(reprinted(decodeText("<a><!-- \xE9 --></a>", "f").text), "<a/>");
}

TEST(XmlPrinting, FollowsTheStyle) {
    Element root = named("a", R"(it's "x")");
    root.add("b").add("c", "1 < 2");
    EXPECT_EQ(printXml(root, {" ", "\t", "\r\n", '\''}),
              "<a name='it&apos;s \"x\"'>\r\n \t<b>\r\n \t\t<c>1 &lt; 2</c>\r\n \t</b>\r\n </a>");
    EXPECT_EQ(printXmlDocument(named("a", "\"")), "<?xml version=\"1.0\"?>\n<a name=\"&quot;\"/>\n");
    EXPECT_EQ(escapeXml("'&\">"), "'&amp;\"&gt;");
    EXPECT_EQ(printXml(xmlComment("a---b")), "<!-- a- - -b -->");
}

TEST(XmlPaths, OnlyWellFormedOnesAreParsed) {
    for (const char* text :
         {"", "a/", "/a", "1a", "a b", "a[0]", "a[1.5]", "a[1000001]", "a[]", "a[1", "@a/b", "a/@"})
        EXPECT_FALSE(ElementPath::parse(text)) << text;
    const ElementPath path = pathOf("_gz:a-1.b[3]/plugin[Imu]/@on");
    EXPECT_THAT(path.steps, testing::ElementsAre(testing::FieldsAre("_gz:a-1.b", 2U, ""),
                                                 testing::FieldsAre("plugin", 0U, "Imu")));
    EXPECT_EQ(path.tags(), "_gz:a-1.b/plugin/@on");
}

TEST(XmlPaths, AWalkStopsAtTheFirstStepWithNoMatch) {
    const Element root = rootsOf("<r><p name='MyImu'/><p name='Imu'><v/></p></r>").front();
    const Element* imu = &root.children[1];
    EXPECT_THAT(pathOf("p[Imu]/absent/v").walk(root), testing::ElementsAre(&root, imu));
    EXPECT_THAT(chainTo(root, imu->children[0]), testing::ElementsAre(&root, imu, imu->child("v")));
    EXPECT_TRUE(chainTo(*imu, root).empty());
    EXPECT_EQ(pathOf("p/@absent").findValue(root), nullptr);
    EXPECT_EQ(textAt(root, "absent/v"), "");
}

TEST(XmlPaths, PuttingNamesANewElementAndDroppingKeepsOneWithAttributes) {
    Element root{.name = "r"};
    const auto printed = [&] { return printXml(root, {.lineEnd = "", .quote = '\''}); };
    putValue(root, pathOf("p[Imu]/v"), "1");
    putValue(root, pathOf("p[Imu]/@on"), "no");
    putValue(root, pathOf("p[Imu]/@on"), "yes");
    dropValue(root, pathOf("p/absent"));
    EXPECT_EQ(printed(), "<r><p name='Imu' on='yes'><v>1</v></p></r>");
    dropValue(root, pathOf("p/v"));
    dropValue(root, pathOf("p/@on"));
    EXPECT_EQ(printed(), "<r><p name='Imu'/></r>");
}

} // namespace
} // namespace rigsight
