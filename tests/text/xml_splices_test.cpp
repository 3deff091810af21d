// Edits to XML text change as few bytes as they can, and match the formatting around them.

#include "core/text/source_set.h"
#include "core/text/xml/element_path.h"
#include "core/text/xml/xml_parser.h"
#include "core/text/xml/xml_splices.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

/// A parsed file whose methods return its text after one edit.
struct SplicedXml {
    explicit SplicedXml(const std::string& text)
        : root(parseXml(sources, sources.add("a.xml", text), {.allowFragment = true}).front()) {}

    std::string after(std::vector<Splice> splices) const {
        SourceSet copy = sources;
        Edit edit;
        edit.addTogether(std::move(splices));
        applyEdit(copy, edit);
        return copy.file(0).text();
    }

    /// `current` is what the written value evaluates to.
    std::string withValue(const char* path, const char* current, const char* text) const {
        return after(replaceValue(sources, pathOf(path).findValue(root)->origins.at(0).span, current, text));
    }

    std::string appended(const Element& child = {.name = "n"}) const {
        return after({appendChild(sources, root, child)});
    }
    std::string prepended() const { return after({prependChild(sources, root, {.name = "n"})}); }
    std::string without(const char* path) const {
        return after({removeElement(sources, findElement(root, path)->span)});
    }

    SourceSet sources;
    Element root;
};

TEST(ValueSplices, UnchangedNumbersKeepTheirSpelling) {
    EXPECT_EQ(SplicedXml("<r><p>1.0  2.00\n3e0</p></r>").withValue("p", "1 2 3", "1 5 3"),
              "<r><p>1.0  5\n3e0</p></r>");
    EXPECT_EQ(SplicedXml("<r><p>1.0 <!-- y --> 2.0</p></r>").withValue("p", "1 2", "7 8"),
              "<r><p>7 <!-- y --> 8</p></r>");
    EXPECT_EQ(SplicedXml("<r><p>1.0 2.0</p></r>").withValue("p", "1 2", "1 2.000000001"),
              "<r><p>1.0 2.000000001</p></r>");
}

TEST(ValueSplices, AnExpressionStaysWhileItsValueIsNearlyTheSame) {
    const SplicedXml file("<r a='0.0 ${pi / 2} $(arg z)'/>");
    EXPECT_EQ(file.withValue("@a", "0 1.5707963267949 3", "1 1.57079633 3"), "<r a='1 ${pi / 2} $(arg z)'/>");
    EXPECT_EQ(file.withValue("@a", "0 1.5707963267949 3", "0 1.5708 3"), "<r a='0.0 1.5708 $(arg z)'/>");
    EXPECT_TRUE(nearlyEqual(100.000004, 100));
    EXPECT_FALSE(nearlyEqual(100.000006, 100));
}

TEST(ValueSplices, WordsAroundAnExpressionOfSeveralNumbersAreMatchedFromTheEnds) {
    const SplicedXml file("<r a='1.0 ${yz} 4.0 5.0'/>");
    EXPECT_EQ(file.withValue("@a", "1 2 3 4 5", "9 2 3 8 5"), "<r a='9 ${yz} 8 5.0'/>");
    EXPECT_EQ(file.withValue("@a", "1 2 3 4 5", "1 2 7 4 5"), "<r a='1 2 7 4 5'/>");
}

TEST(ValueSplices, AnyOtherValueIsReplacedWhole) {
    EXPECT_EQ(SplicedXml("<r><p>1.0 2.0</p></r>").withValue("p", "1 2", "1 2 3"), "<r><p>1 2 3</p></r>");
    EXPECT_EQ(SplicedXml("<r><p><![CDATA[1.0 2]]></p></r>").withValue("p", "1 2", "1 3"),
              "<r><p>1 3</p></r>");
    EXPECT_EQ(SplicedXml("<r><p>1<!-- -->0 2</p></r>").withValue("p", "10 2", "10 3"), "<r><p>10 3</p></r>");
    EXPECT_EQ(SplicedXml("<r><p> a </p></r>").withValue("p", "a", "<'>"), "<r><p> &lt;'&gt; </p></r>");
    EXPECT_EQ(SplicedXml("<r a='x'/>").withValue("@a", "x", R"('")"), R"(<r a='&apos;"'/>)");
    EXPECT_EQ(SplicedXml(R"(<r a="'x y'"/>)").withValue("@a", "x y", R"(z")"), R"(<r a="'z&quot;'"/>)");
}

TEST(ValueSplices, AnEmptyElementIsFilled) {
    for (const char* text : {"<r/>", "<r></r>"}) {
        const SplicedXml file(text);
        EXPECT_EQ(file.after({fillElement(file.root, "a&b")}), "<r>a&amp;b</r>");
    }
}

TEST(AttributeSplices, ANewOneTakesTheNearestQuote) {
    for (const auto& [before, after] : {std::pair{"<r/>", R"(<r n="v"/>)"},
                                        {"<r a='1' />", "<r a='1' n='v' />"},
                                        {"<r a='1' b=\"2\"\n></r>", "<r a='1' b=\"2\" n=\"v\"\n></r>"}}) {
        const SplicedXml file(before);
        EXPECT_EQ(file.after({addAttribute(file.sources, file.root, "n", "v")}), after);
    }
}

TEST(AttributeSplices, RemovingTakesTheSpaceBeforeIt) {
    SplicedXml file("<r a='1'\n   b = 'b' c='3'><e d='4'/></r>");
    EXPECT_EQ(file.after({removeAttribute(file.sources, file.root, "b")}), "<r a='1' c='3'><e d='4'/></r>");
    file.root.attributes.push_back(file.root.children[0].attributes[0]); // as <xacro:attribute> does
    EXPECT_EQ(failureOf([&] { removeAttribute(file.sources, file.root, "d"); }).code, "edit-ineffective");
}

TEST(ChildSplices, ALastChildMatchesItsSiblings) {
    Element nested = named("n", "x");
    nested.add("m");
    EXPECT_EQ(SplicedXml("<r a='1'>\r\n\t<b/>  \r\n</r>").appended(nested),
              "<r a='1'>\r\n\t<b/>  \r\n\t<n name='x'>\r\n\t\t<m/>\r\n\t</n>\r\n</r>");
    EXPECT_EQ(SplicedXml("<r>\n   <a>\n       <b/>\n   </a> <!-- c -->\n</r>").appended(),
              "<r>\n   <a>\n       <b/>\n   </a> <!-- c -->\n   <n/>\n</r>");
    EXPECT_EQ(SplicedXml("<r><a/> </r>").appended(nested), R"(<r><a/><n name="x"><m/></n> </r>)");
}

TEST(ChildSplices, AnEmptyParentIsOpenedUp) {
    for (const char* text : {" <r/>", " <r></r>", " <r>\n </r>"}) {
        EXPECT_EQ(SplicedXml(text).appended(), " <r>\n   <n/>\n </r>") << text;
        EXPECT_EQ(SplicedXml(text).prepended(), " <r>\n   <n/>\n </r>") << text;
    }
    const SplicedXml file("<r>\n    <a/>\n</r>");
    EXPECT_EQ(file.after({appendChild(file.sources, file.root.children[0], {.name = "n"})}),
              "<r>\n    <a>\n        <n/>\n    </a>\n</r>");
}

TEST(ChildSplices, AFirstChildOrASiblingGetsItsOwnLineWhereOthersHaveOne) {
    const SplicedXml lines("<r> \n  <a/> \n  <b/>\n</r>");
    const SplicedXml oneLine("<r><a/><b/></r>");
    EXPECT_EQ(lines.prepended(), "<r> \n  <n/>\n  <a/> \n  <b/>\n</r>");
    EXPECT_EQ(oneLine.prepended(), "<r><n/><a/><b/></r>");
    EXPECT_EQ(lines.after({insertAfter(lines.sources, lines.root.children[0].span, "<n/>")}),
              "<r> \n  <a/> \n  <n/>\n  <b/>\n</r>");
    EXPECT_EQ(oneLine.after({insertAfter(oneLine.sources, oneLine.root.children[0].span, "<n/>")}),
              "<r><a/><n/><b/></r>");
}

TEST(ChildSplices, AChildOfAnImpliedWrapperGoesBesideTheFragment) {
    SplicedXml file("  <a/>\n");
    file.root.implied = true;
    file.root.content = {6, 6};
    EXPECT_EQ(file.appended(), "  <a/>\n  <n/>\n");
    file.root.content = {2, 2};
    EXPECT_EQ(file.appended(), "  <n/>\n  <a/>\n");
}

TEST(ChildSplices, RemovingTakesTheLineOnlyWhenNothingElseIsOnIt) {
    EXPECT_EQ(SplicedXml("<r>\r\n  <a/> \r\n  <b/>\r\n</r>").without("a"), "<r>\r\n  <b/>\r\n</r>");
    EXPECT_EQ(SplicedXml("<r>\n  <a/><b/>\n</r>").without("a"), "<r>\n  <b/>\n</r>");
    EXPECT_EQ(SplicedXml("<r>\n  <a/><b/>\n</r>").without("b"), "<r>\n  <a/>\n</r>");
    EXPECT_EQ(SplicedXml("<r>\n  <a/></r>").without("a"), "<r></r>");
}

TEST(ChildSplices, AnOnlyChildHasNothingBesideItButSpace) {
    for (const auto& [text, only] : {std::pair{"<r>\n <a/> </r>", true},
                                     {"<r><a/><b/></r>", false},
                                     {"<r><a/><!-- c --></r>", false},
                                     {"<r>x<a/></r>", false}}) {
        const SplicedXml file(text);
        EXPECT_EQ(holdsOnly(file.sources, file.root, file.root.children[0]), only) << text;
    }
}

} // namespace
} // namespace rigsight
