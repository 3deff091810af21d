// Xacro's includes and namespaces, and the YAML files that `load_yaml` reads.

#include "tests/xacro/expansion.h"

namespace rigsight {
namespace {

using XacroIncludes = XacroExpansion;

TEST_F(XacroIncludes, AreRelativeToTheFileThatIsBeingExpanded) {
    write("parts/arm.xacro", "<arm in='$(dirname)'/><x:include filename='hand.xacro'/>");
    write("parts/hand.xacro", "<near/>");
    write("hand.xacro", "<far/>");
    EXPECT_EQ(expand("<x:include filename='parts/arm.xacro'/><x:include filename='hand.xacro'/>"),
              "<arm in='" + canonicalPath(scratch / "parts/.").string() + "'/><near/><far/>");
    ASSERT_EQ(references.size(), 3);
    EXPECT_EQ(references[1].uri, "hand.xacro");
    EXPECT_EQ(references[1].file, scratch / "parts/hand.xacro");
    EXPECT_EQ(textIn(references[0].span), "parts/arm.xacro");
    EXPECT_EQ(sources.locate(tree.children[1].span).file, scratch / "parts/hand.xacro");
}

TEST_F(XacroIncludes, InAMacroFallBackToTheMacrosOwnFolder) {
    write("parts/macro.xacro", "<x:macro name='m'><x:include filename='body.xacro'/></x:macro>");
    write("parts/body.xacro", "<beside_macro/>");
    const std::string content = "<x:include filename='parts/macro.xacro'/><x:m/>";
    EXPECT_EQ(expand(content), "<beside_macro/>");
    write("body.xacro", "<beside_caller/>");
    EXPECT_EQ(expand(content), "<beside_caller/>");
}

TEST_F(XacroIncludes, FindAPackageByEachSpelling) {
    scratch.write("packages/kit/package.xml", "<package><name>kit</name></package>");
    write("packages/kit/a.xacro", "<a/>");
    for (const std::string package : {"$(find kit)", "$(find-pkg-share kit)", "package://kit"})
        EXPECT_EQ(expand(replaceAll("<x:include filename='KIT/a.xacro'/>", "KIT", package)), "<a/>")
            << package;
}

TEST_F(XacroIncludes, ANamespaceKeepsItsNamesApart) {
    write("inner.xacro", "<x:property name='p' value='deep'/><x:macro name='m'><e>${p}</e></x:macro>");
    write("kit.xacro", R"(<x:property name='p' value='kit'/><x:include filename='inner.xacro' ns='in'/>
        <x:property name='exported' value='${p}' scope='parent'/>
        <x:macro name='m'><x:property name='result' value='${p}' scope='parent'/></x:macro>)");
    const std::string include = "<x:property name='p' value='top'/><x:include filename='kit.xacro' ns='k'/>";
    EXPECT_EQ(expand(include + "<e>${p} ${k.p} ${exported}</e><x:k.in.m/>"), "<e>top kit kit</e><e>deep</e>");
    EXPECT_EQ(expand(include + "<x:k.m/><e>${result}</e>"), "<e>kit</e>");
    EXPECT_EQ(errorOf(include + "<x:m/>"), "1: no macro is named 'm' [xacro]");
}

TEST_F(XacroIncludes, BringTheirXmlNamespacesWithoutReplacingTheRoots) {
    write("a.xacro", "", "<robot name='other' xmlns:gz='theirs' xmlns:drake='d' xmlns:xacro='x'>");
    expand("<x:include filename='a.xacro'/>", "<robot xmlns:gz='mine'>");
    EXPECT_EQ(printXml(tree), R"(<robot xmlns:gz="mine" xmlns:drake="d"/>)");
}

TEST_F(XacroIncludes, AFileMayIncludeItselfUnderACondition) {
    write("count.xacro", R"(<x:if value='${n}'><e/><x:property name='n' value='${n-1}' lazy_eval='false'/>
        <x:include filename='count.xacro'/></x:if>)");
    const std::string start = "<x:property name='n' value='COUNT'/><x:include filename='count.xacro'/>";
    expand(replaceAll(start, "COUNT", "19"));
    EXPECT_EQ(tree.children.size(), 19);
    EXPECT_THAT(errorOf(replaceAll(start, "COUNT", "20")), testing::EndsWith("includes itself [xacro]"));
}

TEST_F(XacroIncludes, WhatIsMissingIsAWarningAndAnUnresolvedReference) {
    EXPECT_EQ(expand("<x:include filename='none*.xacro'/>\n<x:include filename='gone.xacro' "
                     "optional='false'/>\n<x:m/>\n<e>$(find absent)/a.stl</e>"),
              "<e>package://absent/a.stl</e>");
    EXPECT_THAT(textsOf(problems),
                testing::ElementsAre(
                    "main.xacro:2: warning: cannot find the included file 'gone.xacro' [include-not-found]",
                    "main.xacro:3: warning: no macro is named 'm'; it may be in a file that is missing "
                    "[include-not-found]",
                    "main.xacro:4: warning: cannot find the package 'absent'; add its folder as a search "
                    "path [package-not-found]"));
    ASSERT_EQ(references.size(), 2);
    EXPECT_EQ(references[0].file, "");
    EXPECT_EQ(references[1].uri, "package://absent");
}

TEST_F(XacroIncludes, AnErrorNamesTheIncludedFile) {
    const fs::path file = write("a.xacro", "\n\n<e>${nope}</e>");
    EXPECT_EQ(failureOf([&] { expand("<x:include filename='a.xacro'/>"); }).where, (SourceLocation{file, 3}));
}

class XacroYaml : public XacroExpansion {
protected:
    /// Loads `yaml` as the property `y`, and returns the text of `expression`.
    std::string valueIn(const std::string& yaml, const std::string& expression = "repr(y)") {
        scratch.write("c.yaml", yaml);
        expand(R"(<x:property name='y' value="${load_yaml('c.yaml')}"/><e>${)" + expression + "}</e>");
        return tree.children.at(0).value.text;
    }
};

TEST_F(XacroYaml, ScalarsHaveTheTypesOfYamlOnePointOne) {
    for (const auto& [text, repr] : {std::pair{"yes", "True"},
                                     {"On", "True"},
                                     {"TRUE", "True"},
                                     {"no", "False"},
                                     {"off", "False"},
                                     {"false", "False"},
                                     {"~", "None"},
                                     {"-12", "-12"},
                                     {"1_000", "1000"},
                                     {"010", "8"},
                                     {"-010", "-8"},
                                     {"09", "'09'"},
                                     {"0x1F", "31"},
                                     {"-0x10", "-16"},
                                     {"0.50", "0.5"},
                                     {"1.0e+3", "1000.0"},
                                     {"1.0e3", "'1.0e3'"},
                                     {".inf", "inf"},
                                     {"-.inf", "-inf"},
                                     {".NaN", "nan"},
                                     {"1.2.3", "'1.2.3'"},
                                     {"'1'", "'1'"},
                                     {"!!str 1", "'1'"},
                                     {"!!float 1", "1.0"},
                                     {"!!int '7'", "7"},
                                     {"!radians pi/2", "1.5707963267948966"},
                                     {"!degrees 2*45", "1.5707963267948966"}})
        EXPECT_EQ(valueIn("v: " + std::string(text), "repr(y.v)"), repr) << text;
}

TEST_F(XacroYaml, CollectionsKeepTheirOrder) {
    EXPECT_EQ(valueIn("b: [1, {c: 2}]\na:\n  - x\n3: {}"), "{'b': [1, {'c': 2}], 'a': ['x'], 3: {}}");
    EXPECT_EQ(valueIn("a: {b: 2}", "xacro.dotify(y).a.b"), "2");
}

TEST_F(XacroYaml, OwnKeysWinOverMergedOnesAndEarlierMapsOverLater) {
    EXPECT_EQ(
        valueIn("p: &p {a: 1, b: 1}\nq: &q {b: 2, c: 2}\nm: {a: 0, <<: [*p, *q]}", "y.m.a, y.m.b, y.m.c"),
        "(0, 1, 2)");
}

TEST_F(XacroYaml, AValueKnowsItsBytesInTheYamlFile) {
    for (const auto& [key, written] : {std::pair{"rate", "30.0"}, {"frame", "eye"}}) {
        valueIn("rate: 30.0\nframe: 'eye'\n", "y." + std::string(key));
        const Origin& last = tree.children[0].value.origins.back();
        EXPECT_EQ(last.kind, Origin::Kind::YamlEntry);
        EXPECT_EQ(last.name, key);
        EXPECT_EQ(textIn(last.span), written);
    }
    valueIn(R"(escaped: "a\x41")", "y.escaped");
    EXPECT_EQ(tree.children[0].value.origins.back().kind, Origin::Kind::Expression);
    ASSERT_EQ(references.size(), 1);
    EXPECT_EQ(textIn(references[0].span), "c.yaml");
    EXPECT_EQ(references[0].file, scratch / "c.yaml");
}

TEST_F(XacroYaml, AMissingOrMalformedFileIsAnError) {
    EXPECT_THAT(errorOf("\n<e>${load_yaml('none.yaml')}</e>"),
                testing::StartsWith("2: cannot find the YAML file"));
    const Diagnostic failure = failureOf([&] { valueIn("a: 1\nb: c: d\n"); });
    EXPECT_EQ(failure.code, "yaml-malformed");
    EXPECT_EQ(failure.where, (SourceLocation{scratch / "c.yaml", 2}));
}

TEST(XacroYamlPaths, AreOnlyWholeLiterals) {
    EXPECT_THAT(yamlPathsIn(R"(load_yaml('a') load_yaml( "bc" ))"),
                testing::ElementsAre(ByteRange{11, 12}, ByteRange{27, 29}));
    for (const char* text : {"load_yaml(name)", "load_yaml('a' + b)", "load_yaml('a", "load_yaml("})
        EXPECT_TRUE(yamlPathsIn(text).empty()) << text;
}

} // namespace
} // namespace rigsight
