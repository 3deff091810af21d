// Reading YAML with messages that name the line, and editing its text in place.

#include "core/text/encoding.h"
#include "core/text/yaml/yaml_edits.h"
#include "core/text/yaml/yaml_reader.h"
#include "tests/support/scratch.h"

#include <fmt/format.h>

#include <random>

namespace rigsight {
namespace {

Yaml yamlFileOf(const std::string& text) {
    return Yaml::parseForeign(text, "p.yaml");
}

std::string yamlErrorOf(const std::function<void()>& job) {
    const Diagnostic failure = failureOf(job);
    return fmt::format("{}: {} [{}]", failure.where.line, failure.message, failure.code);
}

TEST(YamlValues, AnAbsentOrEmptyKeyGivesItsDefault) {
    const Yaml root = yamlFileOf("empty:\nname: x\nflag: off\n");
    for (const char* key : {"empty", "absent"}) {
        EXPECT_FALSE(root[key]["deeper"]);
        EXPECT_EQ(root[key].text("usual"), "usual");
        EXPECT_EQ(root[key].choice({"first", "second"}), "first");
        EXPECT_TRUE(root[key].flag(true));
        EXPECT_TRUE(root[key].items().empty());
        EXPECT_TRUE(root[key].entries().empty());
    }
    EXPECT_EQ(root.need("name").text("usual"), "x");
    EXPECT_FALSE(root["flag"].flag(true));
}

TEST(YamlValues, NumbersMayBeAListOrWordsAndIncludeTheirLimits) {
    const Yaml root = yamlFileOf("pose: 1 2 30cm 0 0 90deg\nn: 5\n");
    EXPECT_TRUE(root["pose"].pose().isApprox(poseAt({1, 2, 0.3}, {0, 0, pi / 2})));
    EXPECT_EQ(root["n"].number(Unit::None, 5, 5), 5);
    EXPECT_EQ(yamlErrorOf([&] { root["n"].number(Unit::Metre, 6, 7); }),
              "2: n is '5', which is not a number from 6 to 7 m [value-invalid]");
    EXPECT_EQ(yamlErrorOf([&] { root["n"].number(Unit::None, 0, 4); }),
              "2: n is '5', which is not a number from 0 to 4 [value-invalid]");
    EXPECT_EQ(yamlErrorOf([&] { root["pose"].point(); }),
              "1: pose must be a list of 3 numbers [value-invalid]");
}

TEST(YamlValues, AValueOfTheWrongShapeIsNamed) {
    const Yaml root = yamlFileOf("word: x\nlist:\n  - 1\n  - [2]\n");
    EXPECT_EQ(yamlErrorOf([&] { root["word"].items(); }), "1: word must be a list [value-invalid]");
    EXPECT_EQ(yamlErrorOf([&] { root["word"].flag(false); }),
              "1: word must be true or false [value-invalid]");
    EXPECT_EQ(yamlErrorOf([&] { root["word"].entries(); }),
              "1: word must hold keys with values [value-invalid]");
    EXPECT_EQ(yamlErrorOf([&] { root["word"]["k"]; }),
              "1: word must hold keys with values, such as 'k: …' [value-invalid]");
    EXPECT_EQ(yamlErrorOf([&] { root["word"].allowOnly({"a", "b"}); }),
              "1: word must hold keys with values: a, b [value-invalid]");
    EXPECT_EQ(yamlErrorOf([&] { root["list"].items()[1].text(); }),
              "4: this entry of list must be one value [value-invalid]");
    EXPECT_EQ(yamlErrorOf([&] { root.need("size"); }),
              "1: the file needs a value for 'size' [value-invalid]");
}

TEST(YamlValues, AnUnknownOrRepeatedKeyIsNamed) {
    const Yaml root = yamlFileOf("size: 1\ncolor:\n  - red\n");
    EXPECT_EQ(yamlErrorOf([&] { root.allowOnly({"size", "colour"}); }),
              "2: the file cannot have 'color'; did you mean 'colour'? [key-unknown]");
    EXPECT_EQ(yamlErrorOf([&] { root.allowOnly({"size", "mass"}); }),
              "2: the file cannot have 'color'; it can have size, mass [key-unknown]");
    EXPECT_EQ(yamlErrorOf([] { yamlFileOf("a: 1\nb: 2\na: 3").entries(); }),
              "3: a key is repeated: 'a' [value-invalid]");
}

TEST(YamlFiles, MustStateAVersionThatIsKnown) {
    EXPECT_TRUE(Yaml::parse("version: 2", "p.yaml", 2).isMap());
    EXPECT_EQ(yamlErrorOf([] { Yaml::parse("a: 1\nversion: 3", "p.yaml", 2); }),
              "2: version 3 is from a later Rigsight; this one reads up to 2 [version-unknown]");
    for (const char* text : {"a: 1", "[1]", ""})
        EXPECT_EQ(yamlErrorOf([&] { Yaml::parse(text, "p.yaml", 2); }),
                  "1: the file must state its format, as in 'version: 2' [version-unknown]");
}

TEST(YamlFiles, PastedSpacesAndLineEndingsAreReadAndTabsAreExplained) {
    const Yaml root = yamlFileOf("a:\r\u00A0\u00A0b: 1\r\nc: 2");
    EXPECT_EQ(root["a"]["b"].text(), "1");
    EXPECT_EQ(root["c"].where().line, 3);
    EXPECT_THAT(yamlErrorOf([] { yamlFileOf("a:\n  b: 1\n\tc: 2\n"); }),
                testing::EndsWith("it must be indented with spaces, not tabs [yaml-malformed]"));
    EXPECT_THAT(yamlErrorOf([] { yamlFileOf("a: 1\nb: c: d\n"); }),
                testing::StartsWith("2: this is not valid YAML"));
    EXPECT_EQ(yamlErrorOf([] { Yaml::parseValue("[1", "size"); }),
              "0: size is '[1', which is not valid YAML [value-invalid]");
    EXPECT_EQ(failureOf([] { yamlFileOf(decodeText("a: \xE9", "f").text)["a"].text(); }).code,
              "encoding-invalid");
}

TEST(YamlBlockEdits, SettingReplacesAllOfAnEntrysLines) {
    EXPECT_EQ(editYaml("a:\n- 1\n\n# c\n- 2\n\n# next\nb: 3\n", {"a"}, YamlChange::Set, "0"),
              "a: 0\n\n# next\nb: 3\n");
    EXPECT_EQ(editYaml("a:\n  b: 1\n", {"a", "b"}, YamlChange::Set, "\nc: 1\nd: 2"),
              "a:\n  b:\n    c: 1\n    d: 2\n");
    EXPECT_EQ(editYaml("- a: 1\n  b: 2\n", {size_t{0}, "a"}, YamlChange::Set, "5"), "- a: 5\n  b: 2\n");
    EXPECT_EQ(editYaml("-\n  a: 1\n- x\n", {size_t{0}}, YamlChange::Set, "y"), "- y\n- x\n");
}

TEST(YamlBlockEdits, ACommentStaysButAHashInQuotesIsNotOne) {
    EXPECT_EQ(editYaml("a: 'x #1'   # why\n", {"a"}, YamlChange::Set, "2"), "a: 2   # why\n");
    EXPECT_EQ(editYaml("a: 'x #1'\n", {"a"}, YamlChange::Set, "2"), "a: 2\n");
}

TEST(YamlBlockEdits, ANewEntryFollowsTheLastAndKeepsTheLineEndings) {
    EXPECT_EQ(editYaml("a:\n   b: 1\n# end\nc: 2\n", {"a", "n"}, YamlChange::Set, "3"),
              "a:\n   b: 1\n   n: 3\n# end\nc: 2\n");
    EXPECT_EQ(editYaml("a: 1 # c\r\nb: 2\r\n", {"a"}, YamlChange::Set, "3"), "a: 3 # c\r\nb: 2\r\n");
    EXPECT_EQ(editYaml("a: 1\r\nb: 2", {"c"}, YamlChange::Set, "3"), "a: 1\r\nb: 2\r\nc: 3");
}

TEST(YamlBlockEdits, RemovingTheFirstKeyOfAListItemKeepsTheItem) {
    EXPECT_EQ(editYaml("- a: 1\n- b: 2\n  # c\n  c: 3\n", {size_t{1}, "b"}, YamlChange::Remove),
              "- a: 1\n  # c\n- c: 3\n");
}

TEST(YamlFlowEdits, RewriteOnlyTheCollectionThatHoldsTheEntry) {
    const std::string text = "a:   1\nm: {x: 1, l: [1, 2]} # c\n";
    EXPECT_EQ(editYaml(text, {"m", "x"}, YamlChange::Remove), "a:   1\nm: {l: [1, 2]} # c\n");
    EXPECT_EQ(editYaml(text, {"m", "l", size_t{1}}, YamlChange::Set, "7"),
              "a:   1\nm: {x: 1, l: [1, 7]} # c\n");
    EXPECT_EQ(editYaml("{a: 1}", {"b"}, YamlChange::Set, "[2]"), "{a: 1, b: [2]}\n");
}

TEST(YamlListEdits, AgreeWithAVectorInBlockAndFlowStyle) {
    std::mt19937 random(5);
    for (const bool block : {true, false}) {
        const auto written = [&](const std::vector<int>& list) {
            return block ? fmt::format("l:\n  - {}\nz: 0\n", fmt::join(list, "\n  - "))
                         : fmt::format("l: [{}]\nz: 0\n", fmt::join(list, ", "));
        };
        for (int round = 0; round < 20; ++round) {
            const std::vector<int> list{1, 2, 3, 4};
            const size_t from = random() % 4;
            const size_t to = random() % 4;
            const size_t gap = random() % 5;
            std::vector<int> changed = list;
            changed.insert(changed.begin() + static_cast<int>(gap), 9);
            EXPECT_EQ(editYaml(written(list), {"l", gap}, YamlChange::Insert, "9"), written(changed));
            changed = list;
            changed.erase(changed.begin() + static_cast<int>(from));
            EXPECT_EQ(editYaml(written(list), {"l", from}, YamlChange::Remove), written(changed));
            changed.insert(changed.begin() + static_cast<int>(to), list[from]);
            EXPECT_EQ(moveInYaml(written(list), {"l", from}, to), written(changed));
        }
    }
}

TEST(YamlListEdits, MovingToTheEndAddsNoLineEnding) {
    EXPECT_EQ(moveInYaml("- a\n- b", {size_t{0}}, 1), "- b\n- a");
    EXPECT_EQ(moveInYaml("- a\r\n- b", {size_t{0}}, 1), "- b\r\n- a");
}

} // namespace
} // namespace rigsight
