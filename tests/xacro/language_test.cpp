// Xacro's properties, conditions, macros, blocks and substitutions, as the xacro wiki defines them.

#include "tests/xacro/expansion.h"

namespace rigsight {
namespace {

using XacroProperties = XacroExpansion;
using XacroConditions = XacroExpansion;
using XacroMacros = XacroExpansion;
using XacroSubstitutions = XacroExpansion;

TEST_F(XacroProperties, TakeTheTypeThatTheirTextSpells) {
    for (const auto& [text, repr] : {std::pair{"-3", "-3"},
                                     {"2.50", "2.5"},
                                     {"1e3", "1000.0"},
                                     {"True", "True"},
                                     {"false", "False"},
                                     {"False", "False"},
                                     {"TRUE", "'TRUE'"},
                                     {"1 2", "'1 2'"},
                                     {"", "''"},
                                     {"'a b'", "'a b'"},
                                     {"${[1, 2]}", "[1, 2]"}})
        EXPECT_EQ(expand(replaceAll(R"(<x:property name='p' value="TEXT"/><e>${repr(p)}</e>)", "TEXT", text)),
                  replaceAll("<e>REPR</e>", "REPR", repr));
}

TEST_F(XacroProperties, AreEvaluatedOnceAtTheirFirstUse) {
    const std::string two = "<x:property name='a' value='1'/><x:property name='b' value='${a}'/>";
    EXPECT_EQ(expand(two + "<x:property name='a' value='2'/><e>${b}</e>"), "<e>2</e>");
    EXPECT_EQ(expand(two + "<e>${b}</e><x:property name='a' value='2'/><e>${b}</e>"), "<e>1</e><e>1</e>");
    EXPECT_EQ(expand("<x:property name='unused' value='${1/0}'/><e/>"), "<e/>");
    EXPECT_EQ(errorOf("<x:property name='unused' value='${1/0}' lazy_eval='false'/>"),
              "1: division by zero [xacro]");
}

TEST_F(XacroProperties, ADefaultAppliesOnlyWhileTheNameIsUndefined) {
    EXPECT_EQ(expand(R"(<x:property name='a' default='1'/><x:property name='a' default='2'/><e>${a}</e>
        <x:property name='a' remove='false' value='3'/><e>${a}</e>
        <x:property name='a' remove='true'/><x:property name='a' default='4'/><e>${a}</e>)"),
              "<e>1</e><e>3</e><e>4</e>");
}

TEST_F(XacroProperties, BelongToTheScopeThatTheyName) {
    const std::string macros = R"(<x:property name='p' value='top'/>
        <x:macro name='inner'><x:property name='p' value='set' SCOPE/><i>${p}</i></x:macro>
        <x:macro name='outer' params='p'><x:inner/><o>${p}</o></x:macro>
        <x:outer p='given'/><t>${p}</t>)";
    EXPECT_EQ(expand(replaceAll(macros, "SCOPE", "")), "<i>set</i><o>given</o><t>top</t>");
    EXPECT_EQ(expand(replaceAll(macros, "SCOPE", "scope='parent'")), "<i>set</i><o>set</o><t>top</t>");
    EXPECT_EQ(expand(replaceAll(macros, "SCOPE", "scope='global'")), "<i>given</i><o>given</o><t>set</t>");
}

TEST_F(XacroProperties, OneThatLeavesItsMacroIsEvaluatedInsideIt) {
    EXPECT_EQ(
        expand(
            R"(<x:macro name='m' params='n'><x:property name='out' value='${2*n}' scope='parent'/></x:macro>
        <x:m n='4'/><e>${out}</e>)"),
        "<e>8</e>");
}

TEST_F(XacroProperties, MayHoldFunctionsAndHideBuiltins) {
    EXPECT_EQ(expand(R"(<x:property name='k' value='3'/><x:property name='scaled' value='${lambda v: k*v}'/>
        <x:property name='max' value='9'/><e>${scaled(2)} ${max} ${python.max(1, 2)}</e>)"),
              "<e>6 9 2</e>");
}

TEST_F(XacroProperties, MistakesNameTheirLine) {
    EXPECT_EQ(errorOf("\n<x:property value='1'/>"), "2: <xacro:property> needs the attribute 'name' [xacro]");
    EXPECT_EQ(errorOf("<x:property name='2a' value='1'/>"),
              "1: '2a' cannot be the name of a property [xacro]");
    EXPECT_EQ(errorOf("<x:property name='__a' value='1'/>"),
              "1: '__a' cannot be the name of a property [xacro]");
    EXPECT_EQ(errorOf("<x:property name='a' value='1' default='2'/>"),
              "1: a property has either a value or a default [xacro]");
    EXPECT_EQ(errorOf("\n\n<x:property name='a' value='${b}'/>\n<e>${a}</e>"),
              "3: 'b' is not defined [xacro]");
    EXPECT_EQ(errorOf("<e\n\na='${1'/>"), "3: '${1' is never closed [xacro]");
    EXPECT_EQ(errorOf("<e>${'x' * 10**9}</e>"),
              "1: a string is longer than the limit of 4 MiB [limit-exceeded]");
}

TEST_F(XacroConditions, ChooseExactlyOneOfIfAndUnless) {
    const std::string branches = R"(<x:if value="TEST"><yes/></x:if><x:unless value="TEST"><no/></x:unless>)";
    for (const char* test : {"true", "True", "1", "-2", "${0.5}", "${[0]}", "${'a' in 'ab'}", "${'true'}"})
        EXPECT_EQ(expand(replaceAll(branches, "TEST", test)), "<yes/>") << test;
    for (const char* test : {"false", "False", "0", "${0.0}", "${[]}", "${None}", "${1 > 2}"})
        EXPECT_EQ(expand(replaceAll(branches, "TEST", test)), "<no/>") << test;
    EXPECT_EQ(errorOf("<x:if value='0.5'/>"),
              "1: the condition is '0.5', which is not true, false or a whole number [xacro]");
}

TEST_F(XacroConditions, ShareTheScopeAroundThemAndMayHoldText) {
    EXPECT_EQ(expand("<x:if value='1'><x:property name='p' value='2'/></x:if><e>${p}</e>"), "<e>2</e>");
    EXPECT_EQ(expand("<e><x:if value='1'>a</x:if><x:if value='0'>b</x:if><x:if value='1'>c</x:if></e>"),
              "<e>a c</e>");
    EXPECT_EQ(tree.children[0].value.origins.at(0).kind, Origin::Kind::Expression);
}

TEST_F(XacroMacros, ReadEverySpellingOfADefault) {
    EXPECT_EQ(expand(R"(<x:macro name='m' params="a=1 b := 2
          c:=$(optenv RIGSIGHT_UNSET x y) d:='' f:=${a + 1}">
        <e>${a}|${b}|${c}|${d}|${f}</e></x:macro><x:property name='a' value='10'/><x:m/>)"),
              "<e>1|2|x y||11</e>");
    EXPECT_EQ(expand("<x:macro name='m' params='a:=${1&lt;2} b:=5'><e>${a} ${b}</e></x:macro><x:m/>"),
              "<e>True 5</e>");
}

TEST_F(XacroMacros, ACaretForwardsTheCallersProperty) {
    const std::string definition = "<x:macro name='m' params='p:=^'><e>${p}</e></x:macro>";
    EXPECT_EQ(expand(definition + "<x:property name='p' value='${1+1}'/><x:m/><x:m p='3'/>"),
              "<e>2</e><e>3</e>");
    EXPECT_EQ(errorOf(definition + "<x:m/>"), "1: the macro 'm' needs the parameter 'p' [xacro]");
}

TEST_F(XacroMacros, ArgumentsAreEvaluatedInTheCallersScope) {
    EXPECT_EQ(expand(R"(<x:property name='a' value='1'/><x:property name='b' value='2'/>
        <x:macro name='m' params='a b'><e>${a} ${b}</e></x:macro><x:m a='${b}' b='${a}'/>)"),
              "<e>2 1</e>");
}

TEST_F(XacroMacros, BlocksAreTakenInOrderAndExpandedByTheCaller) {
    EXPECT_EQ(expand(R"(<x:property name='v' value='caller'/>
        <x:macro name='m' params='v *first *second'>
          <x:insert_block name='second'/><x:insert_block name='first'/><x:insert_block name='second'/>
        </x:macro>
        <x:m v='macro'><!-- not a block --><a>${v}</a><x:if value='1'><b/></x:if></x:m>)"),
              "<b/><a>caller</a><b/>");
}

TEST_F(XacroMacros, ABlockPassesThroughNestedCalls) {
    EXPECT_EQ(
        expand(R"(<x:macro name='joint' params='*origin'><j><x:insert_block name='origin'/></j></x:macro>
        <x:macro name='arm' params='*mount'><x:joint><x:insert_block name='mount'/></x:joint></x:macro>
        <x:arm><origin z='${1/4}'/></x:arm>)"),
        "<j><origin z='0.25'/></j>");
}

TEST_F(XacroMacros, TheLastDefinitionWinsAndAnInnerOneIsLocal) {
    EXPECT_EQ(expand(R"(<x:macro name='m'><old/></x:macro><x:m/><x:macro name='xacro:m'><new/></x:macro>
        <x:macro name='host'><x:macro name='m'><local/></x:macro><x:m/></x:macro>
        <x:host/><x:call macro="${'m'}"/>)"),
              "<old/><local/><new/>");
}

TEST_F(XacroMacros, MistakesNameTheMacro) {
    EXPECT_EQ(errorOf("<x:macro name='call'/>"), "1: 'call' cannot be the name of a macro [xacro]");
    EXPECT_EQ(errorOf("<x:macro name='a.b'/>"), "1: 'a.b' cannot be the name of a macro [xacro]");
    EXPECT_EQ(errorOf("<x:macro name='m' params='*o'/>\n<x:m/>"),
              "2: the macro 'm' needs the block '*o' [xacro]");
    EXPECT_EQ(errorOf("<x:insert_block name='o'/>"), "1: no block is named 'o' [xacro]");
    EXPECT_EQ(errorOf("<x:nowhere.m/>"), "1: no macro is named 'nowhere.m' [xacro]");
}

TEST_F(XacroMacros, AttributesAndCommentsReachTheResult) {
    EXPECT_EQ(expand("<e a='1' b='2'><x:attribute name='a' value='3'/></e><!-- ${kept} -->"),
              "<e b='2' a='3'/><!-- ${kept} -->");
    expand("", "<robot name='${1+1}' xmlns:xacro='x' xacro:targetNamespace='t'>");
    EXPECT_EQ(printXml(tree), R"(<robot name="2" xmlns="t"/>)");
}

TEST_F(XacroSubstitutions, ReadTheEnvironmentUnlessAnArgumentOverridesIt) {
    const Variable variable("RIGSIGHT_WHEELS", "4");
    const std::string both =
        "<e>$(env RIGSIGHT_WHEELS) $(optenv RIGSIGHT_WHEELS 2) [$(optenv RIGSIGHT_UNSET)]</e>";
    EXPECT_EQ(expand(both), "<e>4 4 []</e>");
    arguments = {{"$RIGSIGHT_WHEELS", "6"}};
    EXPECT_EQ(expand(both), "<e>6 6 []</e>");
}

TEST_F(XacroSubstitutions, AMissingInputListsTheOthers) {
    const Variable variable("RIGSIGHT_WHEELS", "4");
    arguments = {{"given", "1"}};
    EXPECT_EQ(errorOf("<x:arg name='d' default='1'/><e>$(env RIGSIGHT_UNSET) $(arg a) $(arg given) $(arg d) "
                      "$(env RIGSIGHT_WHEELS) $(arg b)</e>"),
              "1: the environment variable 'RIGSIGHT_UNSET' is not set. These also have no value: 'a', 'b' "
              "[xacro]");
    EXPECT_EQ(errorOf("<x:arg name='a'/><e>$(arg a)</e>"),
              "1: the argument 'a' has no value; give it with --arg a=VALUE [xacro]");
    EXPECT_THAT(errorOf("<e>$(arg a b)</e>"), testing::StartsWith("1: '$(arg a b)' is not one of $(arg)"));
}

TEST_F(XacroSubstitutions, NameFoldersAndEvaluateArguments) {
    EXPECT_EQ(expand("<e>$(cwd)</e>"), "<e>" + canonicalPath(".").string() + "</e>");
    EXPECT_EQ(expand("<e>${xacro.abs_filename('a/../b')}</e>"), "<e>" + (scratch / "b").string() + "</e>");
    arguments = {{"n", "3"}, {"on", "true"}};
    EXPECT_EQ(expand("<e>$(eval n * 2 if on == true else false) ${xacro.arg('n') * 2}</e>"), "<e>6 33</e>");
}

TEST_F(XacroSubstitutions, TokenizeSplitsAtAnySeparator) {
    EXPECT_EQ(expand("<e>${xacro.tokenize('a, b;c')}</e>"), "<e>['a', 'b', 'c']</e>");
    EXPECT_EQ(expand("<e>${xacro.tokenize('a||b|', sep='|', skip_empty=False)}</e>"),
              "<e>['a', '', 'b', '']</e>");
}

TEST_F(XacroSubstitutions, MessagesAreReportedAndFatalStops) {
    EXPECT_EQ(expand("<e>${xacro.message('n is', 2)}</e>\n<e>${xacro.warning('w')}${xacro.error('e')}</e>"),
              "<e/><e/>");
    EXPECT_THAT(textsOf(problems),
                testing::ElementsAre("main.xacro:1: note: the file says 'n is 2' [xacro-message]",
                                     "main.xacro:2: warning: the file says 'w' [xacro-message]",
                                     "main.xacro:2: warning: the file says 'e' [xacro-message]"));
    EXPECT_EQ(errorOf("<e>${xacro.fatal('no', 'arm')}</e>"), "1: no arm [xacro]");
    EXPECT_EQ(errorOf("<e>${xacro.other}</e>"), "1: a module has no member 'other' [xacro]");
}

TEST_F(XacroSubstitutions, EscapedTextExpandsToItself) {
    for (const std::string text : {"${a}", "$(find b)", "$5 and ${x} $(y)", "a$", "$$"}) {
        Element element{.name = "e"};
        element.set("a", text).add(xmlComment(text));
        element.add("inner", text);

        EXPECT_EQ(expand(printXml(escapeForXacro(element))),
                  printXml(element, {.lineEnd = "", .quote = '\''}));
    }
}

TEST(XacroDetection, GoesByExtensionNamespaceTagsOrAFragmentsExpressions) {
    const auto detects = [](const char* file, const std::string& text, bool fragment = false) {
        SourceSet sources;
        Element root = parseXml(sources, sources.add(file, text), {.keepComments = true}).front();
        root.implied = fragment;
        return isXacro(file, root);
    };
    EXPECT_TRUE(detects("a.xacro", "<r/>"));
    EXPECT_TRUE(detects("a.urdf", "<r xmlns:xacro='x'/>"));
    EXPECT_TRUE(detects("a.urdf", "<r><a><xacro:m/></a></r>"));
    EXPECT_FALSE(detects("a.urdf", "<r><a>${b}</a></r>"));
    EXPECT_TRUE(detects("a.urdf", "<r><a>${b}</a></r>", true));
    EXPECT_TRUE(detects("a.urdf", "<r><a b='$(arg c)'/></r>", true));
    EXPECT_FALSE(detects("a.urdf", "<r><!-- ${b} --><a>$5</a></r>", true));
}

} // namespace
} // namespace rigsight
