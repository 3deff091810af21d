#include "core/base/text.h"
#include "core/text/yaml/yaml_edits.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

#include <gmock/gmock.h>
#include <random>

namespace rigsight {
namespace {

const FuzzedParser& parserNamed(const std::string& name) {
    return *std::ranges::find(fuzzedParsers(), name, &FuzzedParser::name);
}

/// Cuts the text short, drops a piece of it, or puts an extreme number into it.
std::string damaged(std::string text, std::mt19937& random) {
    const size_t at = random() % text.size();
    const std::array<const char*, 5> numbers{"-1", "4294967296", "1e308", "nan", "0"};
    switch (random() % 3) {
    case 0: return text.substr(0, at);
    case 1: return text.erase(at, 1 + random() % 12);
    default:
        return text.replace(std::min(text.find_first_of("0123456789", at), at + 40) % text.size(), 1,
                            numbers[random() % numbers.size()]);
    }
}

TEST(Parsers, ReadTheirSeedsAndRefuseDamageClearly) {
    std::mt19937 random(1);
    size_t refused = 0;
    for (const auto& seeds : fs::directory_iterator(projectFolder() / "tests/fuzz/seeds")) {
        const Scratch scratch;
        fs::copy(seeds, scratch.folder());
        const FuzzedParser& parser = parserNamed(seeds.path().filename());
        for (const auto& seed : fs::directory_iterator(seeds)) {
            const std::string name = seed.path().filename();
            const std::string whole = readFile(seed);
            for (int round = 0; round < 60; ++round) {
                const std::string text = damaged(whole, random);
                SCOPED_TRACE(text);
                try {
                    parser.parse(scratch.folder(), scratch.write(name, text));
                } catch (const Failure&) {
                    ++refused;
                }
            }
            EXPECT_NO_THROW(parser.parse(scratch.folder(), scratch.write(name, whole))) << seed;
        }
    }
    EXPECT_GT(refused, 300);
}

/// Returns the message with which the parser refuses one of its seeds, after a change to it.
std::string refusalOf(const std::string& parser, const std::string& seed, const std::string& from,
                      const std::string& to) {
    const Scratch scratch;
    const fs::path file = scratch.write(
        seed, replaceAll(readFile(projectFolder() / "tests/fuzz/seeds" / parser / seed), from, to));
    return failureOf([&] { parserNamed(parser).parse(scratch.folder(), file); }).message;
}

TEST(Parsers, YamlWithLoneCarriageReturnsIsEditedOnTheRightLine) {
    EXPECT_EQ(editYaml("a: 1\rb: 2\rc: 3\r", {"c"}, YamlChange::Set, "4"), "a: 1\nb: 2\nc: 4\n");
    EXPECT_EQ(moveInYaml("- a\r- b\r", {size_t{1}}, 0), "- b\n- a\n");
    EXPECT_EQ(editYaml("a:\r\n  b: 1", {"a"}, YamlChange::Remove), "");
}

TEST(Parsers, RefuseUnknownNamesHugeCountsAndRecursion) {
    using testing::HasSubstr;
    EXPECT_THAT(refusalOf("calibration", "kalibr.yaml", "cam0", "Cam0"), HasSubstr("has no camera 'cam0'"));
    EXPECT_THAT(refusalOf("gltf", "triangle.gltf", "5122", "512"), HasSubstr("componentType 512"));
    EXPECT_THAT(refusalOf("gltf", "triangle.gltf", R"("count": 3)", R"("count": 6148914691236517206)"),
                HasSubstr("past the end"));
    EXPECT_THAT(refusalOf("gltf", "triangle.gltf", "VEC3", ""), HasSubstr("has the type ''"));
    const Scratch scratch;
    const fs::path endless = scratch.write("Image.ros1", "Image[] inside");
    EXPECT_THAT(failureOf([&] { parserNamed("message").parse(scratch.folder(), endless); }).message,
                HasSubstr("is recursive"));
}

} // namespace
} // namespace rigsight
