#include "core/base/bytes.h"
#include "core/base/files/folders.h"
#include "core/base/numbers.h"
#include "core/base/random/rng.h"
#include "core/base/round_step.h"
#include "core/base/text.h"
#include "core/base/threads/run_program.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

using testing::ElementsAre;

TEST(Text, SplittingKeepsEmptyPiecesAndWordsHaveNone) {
    EXPECT_THAT(split(",a,,b,", ','), ElementsAre("", "a", "", "b", ""));
    EXPECT_THAT(splitWords(" a\t\r\nb  "), ElementsAre("a", "b"));
    EXPECT_TRUE(splitWords(" \n").empty());
    EXPECT_EQ(trim("\r\n a b\t"), "a b");
    EXPECT_EQ(join({"a", "", "b"}, "-"), "a--b");
}

TEST(Text, ReplacingDoesNotSearchWhatItHasWritten) {
    EXPECT_EQ(replaceAll("aaa", "a", "aa"), "aaaaaa");
    EXPECT_EQ(replaceAll("aaa", "aa", "b"), "ba");
}

TEST(Text, PercentEncodingRoundTripsAnyBytes) {
    EXPECT_EQ(percentEncoded("a b/é"), "a%20b%2F%C3%A9");
    EXPECT_EQ(percentDecoded("100%"), "100%");
    Rng rng(1);
    for (int round = 0; round < 200; ++round) {
        std::string bytes(rng.below(20), ' ');
        for (char& byte : bytes)
            byte = static_cast<char>(1 + rng.below(255));
        EXPECT_EQ(percentDecoded(percentEncoded(bytes)), bytes);
    }
}

TEST(Text, MessagesCountListAndSuggest) {
    EXPECT_EQ(counted(1, "frame"), "1 frame");
    EXPECT_EQ(counted(0, "frame"), "0 frames");
    EXPECT_EQ(listed({"a", "b", "c"}), "a, b, c");
    EXPECT_THAT(listed(std::vector<std::string>(17, "x")), testing::EndsWith("and 5 more"));
    EXPECT_EQ(didYouMean("camra", {"lidar", "camera"}), "; did you mean 'camera'?");
    EXPECT_EQ(didYouMean("sonar", {"lidar", "camera"}), "");
    EXPECT_EQ(inQuotes("a\nb").find('\n'), std::string::npos);
    EXPECT_LT(inQuotes(std::string(5000, 'x')).size(), 400);
}

TEST(Text, AShellReadsAQuotedWordBack) {
    for (const std::string word : {"plain", "two words", "it's", R"($HOME `id` "x" \)", "*"})
        EXPECT_EQ(runProgram({"sh", "-c", "printf %s " + shellQuoted(word)}).output, word);
    EXPECT_FALSE(runProgram({"sh", "-c", "exit 3"}).succeeded);
}

TEST(Numbers, WithSeventeenDigitsTheyRoundTripExactly) {
    Rng rng(2);
    for (int round = 0; round < 500; ++round) {
        const double mantissa = rng.between(-1, 1);
        const double value = mantissa * std::pow(10, rng.between(-20, 20));
        EXPECT_EQ(parseNumber(formatNumber(value, 17)), value);
    }
}

TEST(Numbers, ARoundStepIsOneTwoOrFiveTimesAPowerOfTen) {
    for (const auto& [least, step] : {std::pair{0.011, 0.02}, {1.0, 1.0}, {2.1, 5.0}, {501.0, 1000.0}})
        EXPECT_DOUBLE_EQ(roundStepFrom(least), step);
}

TEST(Folders, ListInNaturalOrderWithoutHiddenFiles) {
    const Scratch scratch;
    for (const char* name : {"a_10.png", "a_2.png", ".hidden", "sub/b.png", ".git/c.png"})
        scratch.write(name, "x");
    EXPECT_THAT(filesBelow(scratch.folder()),
                ElementsAre(scratch / "a_2.png", scratch / "a_10.png", scratch / "sub/b.png"));
    EXPECT_THAT(entriesOf(scratch.folder()),
                ElementsAre(scratch / "a_2.png", scratch / "a_10.png", scratch / "sub"));
    EXPECT_TRUE(isImageFile("photo.JPG"));
    EXPECT_FALSE(isImageFile("photo.jpg.txt"));
}

TEST(Bytes, AreLittleEndianAndReadingPastTheEndFails) {
    ByteWriter writer;
    writer.put<uint16_t>(0x0102).sized("ab");
    EXPECT_EQ(writer.bytes, std::string("\x02\x01\x02\0\0\0ab", 8));
    ByteReader reader(writer.bytes);
    EXPECT_EQ(reader.get<uint16_t>(), 0x0102);
    EXPECT_EQ(reader.sized(), "ab");
    EXPECT_EQ(failureOf([&] { reader.get<uint8_t>(); }).code, "dataset-damaged");
}

} // namespace
} // namespace rigsight
