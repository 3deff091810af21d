#include "core/base/text.h"
#include "core/text/xml/xml_parser.h"
#include "core/text/xml/xml_printer.h"
#include "core/xacro/xacro.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

class Xacro : public testing::Test {
protected:
    /// Tags may write `x:` for `xacro:`. The result is on one line, without the root.
    std::string expand(const std::string& content, const XacroArguments& arguments = {}) {
        SourceSet sources;
        ResourceFinder finder({});
        const FileId file = sources.open(write("ws/src/a/robot/urdf/main.xacro", content));
        std::vector<Reference> references;
        std::string xml;
        for (const Element& child :
             expandXacro(parseXml(sources, file).front(), {sources, finder, arguments, problems, references})
                 .children)
            xml += printXml(child, {.lineEnd = "", .quote = '\''});
        return xml;
    }

    fs::path write(const std::string& name, const std::string& content) const {
        return scratch.write(
            name, "<r>" + replaceAll(replaceAll(content, "<x:", "<xacro:"), "</x:", "</xacro:") + "</r>");
    }

    Scratch scratch;
    Diagnostics problems;
};

TEST_F(Xacro, FollowsTheLanguage) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<x:property name='a' value='${b*2}'/><x:property name='b' value='007'/><e>${a}</e>", "<e>14</e>"},
        {"<x:property name='a' value='1_0'/><x:property name='a' default='2'/><e>${a*2}</e>",
         "<e>1_01_0</e>"},
        {"<x:property name='n' value='1'/><x:property name='n' value='${n+1}' lazy_eval='false'/><e>${n}</e>",
         "<e>2</e>"},
        {"<x:property name='t' value='true'/><e a='$${t} $$(x) $5 ${t}'/>", "<e a='${t} $(x) $5 True'/>"},
        {"<x:property name='b'><i>${v}</i></x:property><x:property name='v' value='3'/><x:insert_block "
         "name='b'/>",
         "<i>3</i>"},
        {"<x:macro name='m' params=\"a b:='x y' c:=${1 + 1} d:=^|4\"><e>${a} ${b} ${c} "
         "${d}</e></x:macro><x:m a='1'/>"
         "<x:property name='d' value='5'/><x:call macro='m' a='2' c='0'/>",
         "<e>1 x y 2 4</e><e>2 x y 0 5</e>"},
        {"<x:macro name='m' params='*one **all'><x:insert_block name='all'/><x:insert_block "
         "name='one'/></x:macro>"
         "<x:m><o k='${1}'/><wrap><p/><q/></wrap></x:m>",
         "<p/><q/><o k='1'/>"},
        {"<x:macro name='in'><e>${v}</e></x:macro><x:macro name='out' params='v'><x:in/></x:macro><x:out "
         "v='9'/>",
         "<e>9</e>"},
        {"<x:macro name='m'><x:property name='up' value='1' scope='parent'/></x:macro><x:m/><e>${up}</e>",
         "<e>1</e>"},
        {"<x:macro name='m' params='n'><x:if value='${n}'><e>${n}</e><x:m n='${n-1}'/></x:if></x:macro><x:m "
         "n='2'/>",
         "<e>2</e><e>1</e>"},
        {"<x:unless value='False'><a/></x:unless><x:if value='0'>${undefined}</x:if>", "<a/>"},
        {"<x:element xacro:name='${\"t\"*2}'><x:attribute name='k' value='${2**3}'/></x:element>",
         "<tt k='8'/>"},
        {"<x:arg name='n' default='2'/><x:arg name='n' default='3'/><e>${$(arg n)*2} $(eval n+1) $(optenv "
         "RIGSIGHT_UNSET a b)</e>",
         "<e>4 3 a b</e>"},
    };
    for (const auto& [content, expected] : cases)
        EXPECT_EQ(expand(content), expected);
    EXPECT_EQ(expand("<x:arg name='n' default='2'/><e>$(arg n)</e>", {{"n", "given"}}), "<e>given</e>");
}

TEST_F(Xacro, IncludesFromPackagesThatItFindsByItself) {
    scratch.write("ws/src/a/robot/package.xml", "<package><name>robot</name></package>");
    scratch.write("ws/src/b/some-clone/package.xml", "<package><name>parts</name></package>");
    scratch.write("ws/src/b/some-clone/c.yaml", "base: &b {rate: 30, on: yes}\ncam:\n  <<: *b\n  rate: 15\n  "
                                                "fov: !degrees 180\n  sizes: [1, '2', 1e3, 0.5]\n");
    write("ws/src/b/some-clone/p1.xacro",
          "<x:property name='p' value='1'/><x:macro name='m'><e>${p}</e></x:macro><first/>");
    write("ws/src/b/some-clone/p2.xacro", "<second/>");
    EXPECT_EQ(
        expand("<x:include filename='$(find parts)/p*.xacro' ns='n'/><x:n.m/><e>${n.p + 1}</e><x:include "
               "filename='gone' optional='true'/>"
               "<x:property name='y' value=\"${xacro.load_yaml('$(find parts)/c.yaml')}\"/><e>${y.cam.rate} "
               "${y['cam'][True]} ${y.cam.fov} ${y.cam.sizes}</e>"),
        "<first/><second/><e>1</e><e>2</e><e>15 True 3.141592653589793 [1, '2', '1e3', 0.5]</e>");
    EXPECT_TRUE(problems.empty());
}

TEST_F(Xacro, AMissingIncludeLeavesTheRest) {
    EXPECT_EQ(expand("<x:include filename='$(find absent)/a.xacro'/><x:its_macro/><kept/>"), "<kept/>");
    EXPECT_EQ(problems.size(), 3);
    EXPECT_FALSE(problems.hasErrors());
}

TEST_F(Xacro, FaultsNameTheirLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"\n<e>${nope}</e>", "'nope' is not defined"},
        {"\n<e>$(arg a)</e>", "--arg a=VALUE"},
        {"\n<x:property name='a' value='${a}'/>\n<e>${a}</e>", "in terms of itself"},
        {"<x:macro name='wheel'/>\n<x:whel/>", "did you mean 'wheel'"},
        {"<x:macro name='m' params='a'/>\n<x:m/>", "needs the parameter 'a'"},
        {"<x:macro name='m'/>\n<x:m a='1'/>", "has no parameter 'a'"},
        {"<x:macro name='m'/>\n<x:m><b/></x:m>", "no use for the block <b>"},
        {"\n<x:if value='maybe'/>", "not true, false or a whole number"},
        {"\n<x:include filename='main.xacro'/>", "includes itself"},
        {"<x:macro name='m'>\n<x:m/></x:macro><x:m/>", "nest deeper than the limit"},
        {"\n<x:macro name='m' params='n'><e/><x:if value='${n}'><x:m n='${n-1}'/><x:m "
         "n='${n-1}'/></x:if></x:macro><x:m n='60'/>",
         "more than the limit"},
        {"\n<x:macro name='m' params='s'><x:m s='${s}${s}'/></x:macro><x:m s='x'/>", "limit"},
    };
    for (const auto& fault : cases) {
        const Diagnostic failure = failureOf([&] { expand(fault.first); });
        EXPECT_EQ(failure.where.line, 2) << fault.first;
        EXPECT_THAT(failure.message, testing::HasSubstr(fault.second));
    }
}

} // namespace
} // namespace rigsight
