// Where each expanded value was written, which edits rely on, and how a fragment or a lone macro is expanded.

#include "core/xacro/xacro_inputs.h"
#include "tests/xacro/expansion.h"

namespace rigsight {
namespace {

class XacroOrigins : public XacroExpansion {
protected:
    /// The origins of the first element's text, each as `kind name=source text`.
    std::vector<std::string> originsOf(const std::string& content) {
        const std::array kinds{"literal",  "parameter", "omitted",   "property",
                               "argument", "yaml",      "expression"};
        expand(content);
        std::vector<std::string> chain;
        for (const Origin& origin : tree.children.at(0).value.origins)
            chain.push_back(std::string(kinds.at(static_cast<size_t>(origin.kind)))
                                .append(" ")
                                .append(origin.name)
                                .append("=")
                                .append(textIn(origin.span)));
        return chain;
    }
};

TEST_F(XacroOrigins, LeadFromTheUseToTheLiteral) {
    EXPECT_THAT(originsOf(R"(<x:arg name='hz' default='30'/><x:property name='rate' value='$(arg hz)'/>
        <x:macro name='m' params='r'><e>${r}</e></x:macro><x:m r='${rate}'/>)"),
                testing::ElementsAre("literal =${r}", "parameter r=${rate}", "property rate=$(arg hz)",
                                     "argument hz=30"));
    EXPECT_THAT(originsOf("<x:arg name='hz' default='30'/><e>${$(arg hz)}</e>"),
                testing::ElementsAre("literal =${$(arg hz)}", "argument hz=30"));
    EXPECT_THAT(originsOf("<e>$${a}</e>"), testing::ElementsAre("literal =$${a}"));
}

TEST_F(XacroOrigins, EndAtWhatIsComputedOrGivenByTheUser) {
    EXPECT_THAT(originsOf("<x:property name='a' value='1'/><x:property name='b' value='${a+1}'/><e>${b}</e>"),
                testing::ElementsAre("literal =${b}", "expression b=${a+1}"));
    arguments = {{"hz", "5"}};
    EXPECT_THAT(originsOf("<x:arg name='hz' default='30'/><e>$(arg hz)</e>"),
                testing::ElementsAre("expression =$(arg hz)"));
}

TEST_F(XacroOrigins, AnOmittedArgumentMarksWhereItCouldBeInserted) {
    const std::string definition = "<x:macro name='m' params='a:=1 b:=22'><e>${b}</e></x:macro>";
    for (const std::string call : {"<x:m/>", "<x:m a='3'/>"}) {
        EXPECT_THAT(originsOf(definition + call),
                    testing::ElementsAre("literal =${b}", "omitted b=", "parameter b=22"));
        EXPECT_EQ(sources.file(0).text().substr(tree.children[0].value.origins[1].span.range.begin),
                  "/></robot>");
    }
}

TEST_F(XacroOrigins, AConcatenationKeepsThoseOfItsPieces) {
    EXPECT_THAT(originsOf("<x:property name='x' value='1.50'/><e>0 ${x} ${2*x}</e>"),
                testing::ElementsAre("expression =0 ${x} ${2*x}"));
    const auto& joined = tree.children[0].value.origins[0].joined;
    ASSERT_TRUE(joined);
    EXPECT_EQ(joined->text, "0 1.5 3.0");
    ASSERT_EQ(joined->pieces.size(), 1);
    EXPECT_EQ(joined->pieces[0].range, (ByteRange{2, 5}));
    EXPECT_EQ(textIn(joined->pieces[0].origins.back().span), "1.50");
}

TEST_F(XacroOrigins, AnElementKnowsTheCallsThatMadeIt) {
    expand(R"(<x:macro name='in' params='*b'><made/><x:insert_block name='b'/></x:macro>
        <x:macro name='out'><x:in><block/></x:in></x:macro><x:out/><plain/>)");
    const auto& call = tree.child("made")->call;
    EXPECT_EQ(call->macro, "in");
    EXPECT_EQ(textIn(call->outer->span), "<xacro:out/>");
    EXPECT_EQ(tree.child("block")->call, call->outer);
    EXPECT_EQ(tree.child("plain")->call, nullptr);
    EXPECT_TRUE(tree.child("plain")->fromXacro);
    EXPECT_EQ(textIn(tree.child("made")->span), "<made/>");
}

class XacroFragments : public XacroExpansion {
protected:
    XacroFragments() { openedByUser = true; }

    /// A `<robot>` with no name and no link is only part of a robot.
    std::string expandPart(const std::string& content) { return expand(content, "<robot>"); }
};

TEST_F(XacroFragments, AnUndefinedNameKeepsItsSpellingAndAnUndefinedValueIsEmpty) {
    EXPECT_EQ(expandPart("<e name='${prefix}_eye' link='$(arg base)' xyz='${x} 0 1' rate='${a * b}' "
                         "type='${type}' turn='${pi > 3}'/>"),
              "<e name='prefix_eye' link='base' xyz='0 0 1' rate='' type='type' turn='True'/>");
    EXPECT_THAT(needs.undefined, testing::ElementsAre("prefix", "base", "x", "a", "b", "type"));
    EXPECT_EQ(textsOf(problems).at(0), "main.xacro:1: warning: 'prefix' has no value, so a stand-in is used; "
                                       "give it as an argument [value-undefined]");
    EXPECT_EQ(errorOf("<e>${prefix}</e>"), "1: 'prefix' is not defined [xacro]");
}

TEST_F(XacroFragments, ArgumentsSupplyUndefinedNames) {
    arguments = {{"a", "2"}, {"max", "5"}};
    EXPECT_EQ(expandPart("<e>${a * max} ${min(1, 2)}</e>"), "<e>10 1</e>");
    EXPECT_TRUE(problems.empty());
}

TEST_F(XacroFragments, AnErrorIsForgivenOnlyWhereAPlaceholderCausedIt) {
    EXPECT_EQ(expandPart("<e>${config['rate']}</e>"), "<e/>");
    EXPECT_EQ(failureOf([&] { expandPart("<e>${1/0}</e>"); }).message, "division by zero");
}

TEST_F(XacroFragments, AnUndefinedConditionTakesTheFirstBranchOnly) {
    EXPECT_EQ(expandPart("<x:if value='${gpu}'><a/></x:if><x:unless value='${gpu}'><b/></x:unless>"), "<a/>");
    EXPECT_EQ(expandPart("<x:unless value='${gpu}'><b/></x:unless><x:if value='${gpu}'><a/></x:if>"), "<b/>");
}

TEST_F(XacroFragments, TheArgumentsThatWereMetAreListedWithTheirDefaults) {
    arguments = {{"loose", "1"}};
    expand("<x:arg name='a'/><x:arg name='a' default='2'/><x:arg name='a' default='3'/><e>$(arg loose) "
           "$(optenv RIGSIGHT_UNSET 4)</e>");
    EXPECT_THAT(needs.arguments,
                testing::ElementsAre(testing::FieldsAre("a", "2"), testing::FieldsAre("loose", ""),
                                     testing::FieldsAre("$RIGSIGHT_UNSET", "4")));
}

constexpr const char* twoMacros = R"(<material name='grey'/>
    <x:macro name='helper' params='name size'><h name='${name}'/></x:macro>
    <x:macro name='camera' params='name rate:=30 *mount'>
      <c name='${name}' rate='${rate}'><x:insert_block name='mount'/></c>
    </x:macro>)";

TEST_F(XacroFragments, AFileOfMacrosListsItsOwnMacros) {
    write("other.xacro", "<x:macro name='foreign'/>");
    expand(std::string("<x:include filename='other.xacro'/>") + twoMacros);
    EXPECT_THAT(textsOf(problems), testing::ElementsAre("main.xacro:1: note: the file only defines macros; "
                                                        "name one to call: camera, helper [macro-uncalled]"));
    EXPECT_THAT(needs.macros.at("camera"),
                testing::ElementsAre(testing::FieldsAre("name", ""), testing::FieldsAre("rate", "30")));
    expand("<x:include filename='other.xacro'/>");
    EXPECT_TRUE(needs.macros.contains("foreign"));
    expand(std::string("<link name='l'/>") + twoMacros);
    EXPECT_TRUE(needs.macros.empty());
}

TEST_F(XacroFragments, ArgumentsChooseTheMacroThatFitsBestAndATieGoesToTheLast) {
    arguments = {{"name", "${eye}"}};
    EXPECT_EQ(expand(twoMacros), "<material name='grey'/><c name='${eye}' rate='30'><origin/></c>");
    EXPECT_EQ(needs.called, "camera");
    arguments["size"] = "1";
    expand(twoMacros);
    EXPECT_EQ(needs.called, "helper");
}

TEST_F(XacroFragments, ANamedMacroIsCalledWithPlaceholders) {
    macro = "helper";
    EXPECT_EQ(expand(twoMacros), "<material name='grey'/><h name='name'/>");
    EXPECT_THAT(needs.undefined, testing::ElementsAre("name", "size"));
    macro = "lidar";
    EXPECT_EQ(errorOf(twoMacros), "1: no macro is named 'lidar'; the file has camera, helper [xacro]");
    EXPECT_EQ(errorOf(""), "1: no macro is named 'lidar'; the file has none [xacro]");
}

TEST(XacroInputs, AreFoundInEveryBranchWithTheValuesThatConditionsTest) {
    SourceSet sources;
    sources.add("broken.xacro", "<xacro:arg name='lost");
    sources.add("a.xacro", R"~(<robot>
        <e a='$(arg late)'>$(env HOST) $(optenv MODE a b) $(arg ${computed}) $(cwd)</e>
        <xacro:arg name='late' default='True'/><xacro:arg name='lidar' default='small'/>
        <xacro:if value="${'$(arg lidar)' == 'big'}"/>
        <xacro:unless value="${model in ('small', 'tiny')}"/>
        <xacro:if value="${colour == 'red'}"/></robot>)~");
    using testing::ElementsAre;
    using testing::FieldsAre;
    using testing::IsEmpty;
    using testing::Optional;
    EXPECT_THAT(xacroInputsIn(sources),
                ElementsAre(FieldsAre("$HOST", std::nullopt, IsEmpty()),
                            FieldsAre("$MODE", Optional(std::string("a b")), IsEmpty()),
                            FieldsAre("late", Optional(std::string("True")), ElementsAre("false")),
                            FieldsAre("lidar", Optional(std::string("small")), ElementsAre("big", "tiny"))));
    EXPECT_THAT(xacroInputsIn(sources, {{"lidar", "big"}}).back().alternatives, ElementsAre("small", "tiny"));
}

} // namespace
} // namespace rigsight
