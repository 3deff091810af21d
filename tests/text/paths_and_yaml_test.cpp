#include "core/base/units.h"
#include "core/text/json.h"
#include "core/text/source_set.h"
#include "core/text/xml/element_path.h"
#include "core/text/xml/xml_parser.h"
#include "core/text/xml/xml_printer.h"
#include "core/text/yaml/yaml_edits.h"
#include "core/text/yaml/yaml_reader.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

Element parsedRoot(const std::string& text) {
    SourceSet sources;
    return parseXml(sources, sources.add("/t.xml", text)).front();
}

TEST(ElementPaths, SelectByIndexNameAndAttribute) {
    const Element root = parsedRoot(
        "<s><c><w>1</w></c><c on='yes'><w> 2 </w></c><plugin name='a::b::Label'><v>3</v></plugin></s>");
    EXPECT_EQ(textAt(root, "c/w"), "1");
    EXPECT_EQ(textAt(root, "c[2]/w"), "2");
    EXPECT_EQ(textAt(root, "c[2]/@on"), "yes");
    EXPECT_EQ(textAt(root, "plugin[Label]/v"), "3");
    EXPECT_EQ(findElement(root, "c[3]"), nullptr);
    forEachElement(
        root, [&](const Element& element) { EXPECT_EQ(pathTo(root, element).findElement(root), &element); });
}

TEST(ElementPaths, PuttingAddsParentsAndDroppingRemovesThoseLeftEmpty) {
    Element root{.name = "s"};
    putValue(root, pathOf("a/b/c"), "1");
    putValue(root, pathOf("a/d"), "2");
    EXPECT_EQ(printXml(root, {.lineEnd = ""}), "<s><a><b><c>1</c></b><d>2</d></a></s>");
    dropValue(root, pathOf("a/b/c"));
    EXPECT_EQ(printXml(root, {.lineEnd = ""}), "<s><a><d>2</d></a></s>");
}

TEST(XmlPrinter, UsersTextStaysText) {
    for (const std::string text : {"a<b>&c", "\"both' quotes", "]]>", "&amp;", "</s><x/>"}) {
        Element root{.name = "s"};
        root.set("name", text).add("value", text);
        root.add(xmlComment(text + " --> <y/>"));
        const Element read = parsedRoot(printXmlDocument(root));
        EXPECT_EQ(read.attribute("name"), text);
        EXPECT_EQ(read.childText("value"), text);
        EXPECT_EQ(read.children.size(), 1);
    }
}

TEST(YamlReader, ConvertsUnitsAndNamesTheLineOfAMistake) {
    const Yaml root = Yaml::parse("version: 1\nturn: 90deg\nat: [1, 20cm, 3]\nmode: fats\n", "p.yaml", 1);
    EXPECT_DOUBLE_EQ(root["turn"].number(Unit::Radian), pi / 2);
    EXPECT_TRUE(root["at"].point().isApprox(Vec3(1, 0.2, 3)));
    EXPECT_FALSE(root["absent"]);
    EXPECT_EQ(failureOf([&] { root["mode"].choice({"slow", "fast"}); }).where, (SourceLocation{"p.yaml", 4}));
    EXPECT_EQ(failureOf([&] { root["turn"].number(Unit::Radian, 0, 1); }).where.line, 2);
    EXPECT_EQ(failureOf([&] { root.allowOnly({"version", "turn", "mode"}); }).where.line, 3);
    EXPECT_THROW(Yaml::parse("version: 2\n", "p.yaml", 1), Failure);
}

TEST(YamlReader, QuotedTextReadsBackTheSame) {
    for (const std::string text : {"yes", "a: b # c", "\"\\", "two\nlines", "[1]", " padded ", "é"})
        EXPECT_EQ(Yaml::parseValue(yamlQuoted(text), "value").text(), text);
}

TEST(YamlEdits, LeaveOtherLinesAndCommentsAlone) {
    const std::string text = "# top\na: 1 # why\nlist:\n  - x\n  # about y\n  - y\n";
    EXPECT_EQ(editYaml(text, {"a"}, YamlChange::Set, "2"),
              "# top\na: 2 # why\nlist:\n  - x\n  # about y\n  - y\n");
    EXPECT_EQ(moveInYaml(text, {"list", size_t{1}}, 0),
              "# top\na: 1 # why\nlist:\n  # about y\n  - y\n  - x\n");
    const Yaml removed = Yaml::parseForeign(editYaml(text, {"list", size_t{0}}, YamlChange::Remove), "t");
    ASSERT_EQ(removed["list"].items().size(), 1);
    EXPECT_EQ(removed["list"].items()[0].text(), "y");
}

TEST(JsonText, NumbersLoseRoundingErrorAndMistakesNameTheirFile) {
    EXPECT_EQ(textOf(jsonNumbers(std::array{0.1 + 0.2, 2.0, 1e-17})), "[0.3,2,0]");
    EXPECT_EQ(failureOf([] { parseJson("{\n\"a\": ,}", "d.json"); }).where, (SourceLocation{"d.json", 2}));
    EXPECT_EQ(failureOf([] { parseJson("[1e999]", "d.json"); }).where.file, "d.json");
}

TEST(SourceSet, ASaveIsRefusedWhereAnotherProgramChangedTheFile) {
    const Scratch scratch;
    SourceSet sources;
    const FileId id = sources.open(scratch.write("a.sdf", "one\r\ntwo\r\n"));
    EXPECT_EQ(sources.file(id).lineAt(5), 2);
    EXPECT_EQ(sources.file(id).lineEnd(0), "\r\n");
    sources.replaceText(id, "mine");
    scratch.write("a.sdf", "theirs");
    EXPECT_THROW(sources.save(), Failure);
    EXPECT_EQ(scratch.read("a.sdf"), "theirs");
    sources.save(SourceSet::OnClash::Overwrite);
    EXPECT_EQ(scratch.read("a.sdf"), "mine");
    EXPECT_TRUE(sources.modifiedFiles().empty());
}

} // namespace
} // namespace rigsight
