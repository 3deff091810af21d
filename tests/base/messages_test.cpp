// Diagnostics, and the wording of text, numbers and units for files and messages.

#include "core/base/geometry.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "tests/support/scratch.h"

#include <locale>

namespace rigsight {
namespace {

TEST(DiagnosticLists, KeepTheirOrderAndDropDuplicates) {
    Diagnostics problems;
    problems.note({}, "n", "first");
    problems.warning({"a.sdf"}, "w", "second");
    problems.note({}, "n", "first");
    EXPECT_FALSE(problems.hasErrors());
    Diagnostics more;
    more.error({"a.sdf", 1}, "e", "third");
    EXPECT_FALSE(problems.contains(more[0]));
    problems.add(more);
    EXPECT_TRUE(problems.hasErrors());
    EXPECT_THAT(textsOf(problems),
                testing::ElementsAre("rigsight: note: first [n]", "a.sdf: warning: second [w]",
                                     "a.sdf:1: error: third [e]"));
}

TEST(DiagnosticLists, AnyExceptionBecomesADiagnostic) {
    const Failure failure({"f", 2}, "own", "cause");
    EXPECT_STREQ(failure.what(), "f:2: error: cause [own]");
    EXPECT_EQ(diagnosticOf(failure), failure.diagnostic());
    EXPECT_EQ(diagnosticOf(std::bad_alloc()).code, "out-of-memory");
    EXPECT_EQ(diagnosticOf(std::logic_error("odd")).text(), "rigsight: error: odd [internal]");
}

TEST(Wording, CharacterClassesAreAsciiOnly) {
    for (int byte = 0; byte < 256; ++byte) {
        const auto c = static_cast<char>(byte);
        EXPECT_EQ(isAsciiLetter(c), std::isalpha(c, std::locale::classic())) << byte;
        EXPECT_EQ(isAsciiDigit(c), std::isdigit(c, std::locale::classic())) << byte;
        EXPECT_EQ(toLower({&c, 1})[0], std::tolower(c, std::locale::classic())) << byte;
    }
}

TEST(Wording, LongTextIsCutBetweenCharacters) {
    const std::string full(160, 'x');
    EXPECT_EQ(inQuotes(full), "'" + full + "'");
    EXPECT_EQ(inQuotes(full + "y"), "'" + full + "...'");
    EXPECT_EQ(inQuotes(full.substr(1) + "é"), "'" + full.substr(1) + "...'");
    EXPECT_EQ(listed(std::vector<std::string>(12, "x")), "x, x, x, x, x, x, x, x, x, x, x, x");
    EXPECT_EQ(listed(std::vector<std::string>(13, "x")), "x, x, x, x, x, x, x, x, x, x, x, x and 1 more");
}

TEST(Wording, ASuggestionAllowsOneMistakeInFourLetters) {
    EXPECT_EQ(didYouMean("abcdefXX", {"abcdefgh"}), "; did you mean 'abcdefgh'?");
    EXPECT_EQ(didYouMean("abcdeXX", {"abcdefg"}), "");
    EXPECT_EQ(didYouMean("IUM", {"imu"}), "; did you mean 'imu'?");
    EXPECT_EQ(didYouMean("width", {"widths", "image/width"}), "; did you mean 'image/width'?");
    EXPECT_EQ(didYouMean("cat", {"bat", "hat"}), "; did you mean 'bat'?");
}

TEST(Wording, FieldsEscapesAndFileNamesAreSafe) {
    EXPECT_EQ(asOneField("a b\tc,d;e\u00A0é"), "a_b_c_d_e_é");
    EXPECT_EQ(percentDecoded("%41%00%4g%4"), "A%00%4g%4");
    EXPECT_EQ(percentEncoded("aZ9-._~+"), "aZ9-._~%2B");
    UniqueFileNames names({"taken", "taken_2"});
    EXPECT_EQ(names.take("taken"), "taken_3");
    EXPECT_EQ(names.take(""), "_");
    EXPECT_EQ(names.take("-a b\n?"), "_-a b__");
    EXPECT_EQ(names.take(std::string(200, 'x')).size(), 150);
}

TEST(NumberText, IsParsedWholeOrNotAtAll) {
    EXPECT_EQ(parseEntire<int>("-12"), -12);
    EXPECT_EQ(parseEntire<int>("ff", 16), 255);
    for (const char* text : {"", "1x", " 1", "256"})
        EXPECT_FALSE(parseEntire<uint8_t>(text)) << text;
    EXPECT_EQ(parseNumber("-inf"), -HUGE_VAL);
    EXPECT_EQ(parseNumbers(" 1\n-2.5 "), (std::vector{1.0, -2.5}));
    EXPECT_FALSE(parseNumbers("1 inf"));
    EXPECT_EQ(parseBool(" 1 "), true);
    EXPECT_EQ(parseBool("0"), false);
    EXPECT_EQ(parseBool("FALSE"), false);
    EXPECT_EQ(parseBool("yes"), std::nullopt);
}

TEST(NumberText, AMistakeIsExplained) {
    EXPECT_TRUE(hasDecimalComma("1 0,5"));
    for (const char* text : {"1 0.5", "1, 5", "1 ,5", "1,2,3", "a,b"})
        EXPECT_FALSE(hasDecimalComma(text)) << text;
    EXPECT_EQ(whyNotNumbers("0,5 1 2", 3), "has a decimal comma; write '0.5 1 2'");
    EXPECT_EQ(whyNotNumbers("inf", 1), "is not a finite number");
    EXPECT_EQ(whyNotNumbers("1", 3), "has 1 number where 3 are needed");
    EXPECT_EQ(whyNotNumbers("1 x", 2), "is not 2 numbers");
}

TEST(NumberText, LargeCoordinatesKeepTheirDecimals) {
    EXPECT_EQ(formatNumber(-0.0), "0");
    EXPECT_EQ(formatNumber(1e15), "1e+15");
    EXPECT_EQ(formatNumber(1.0 / 3), "0.333333333333");
    EXPECT_EQ(formatNumbers(std::array{999.123456, 1000.123456, -5400000.123456}, 6),
              "999.123 1000.1235 -5400000.1235");
}

TEST(UnitSuffixes, EachHasItsFactor) {
    using enum Unit;
    const std::vector<std::tuple<const char*, Unit, double>> cases{
        {"2m", Metre, 2},          {"2 cm", Metre, 0.02},     {"2KM", Metre, 2000},
        {"2um", Micrometre, 2e-6}, {"2µm", Millimetre, 2e-6}, {"2", Millimetre, 2},
        {"2rad", Radian, 2},       {"180°", Radian, pi},      {"2K", Kelvin, 2},
        {"-3C", Kelvin, 270.15},   {"3C", Millikelvin, 3},    {"50mK", Millikelvin, 0.05},
        {"2Hz", Hertz, 2},         {"2fps", Hertz, 2},        {"2px", Pixel, 2},
        {"2s", Millisecond, 2},    {"2ms", Second, 0.002},    {"2us", Second, 2e-6},
        {"2µs", Second, 2e-6},
    };
    for (const auto& [text, unit, value] : cases)
        EXPECT_DOUBLE_EQ(parseQuantity(text, unit).value(), value) << text;
    EXPECT_FALSE(parseQuantity("2m", None));
    EXPECT_FALSE(parseQuantity("m", Metre));
}

TEST(UnitSuffixes, ASubUnitIsStoredInItsBaseUnit) {
    using enum Unit;
    const std::vector<std::tuple<Unit, std::string, std::string, double>> cases{
        {None, "", "", 1},
        {Metre, "m", "m", 1},
        {Radian, "rad", "°", 180 / pi},
        {Kelvin, "K", "K", 1},
        {Hertz, "Hz", "Hz", 1},
        {Pixel, "px", "px", 1},
        {Millimetre, "m", "mm", 1e3},
        {Micrometre, "m", "µm", 1e6},
        {Second, "s", "s", 1},
        {Millisecond, "s", "ms", 1e3},
        {Millikelvin, "K", "mK", 1e3},
    };
    for (const auto& [unit, stored, shown, shownPerStored] : cases) {
        EXPECT_EQ(symbolOf(unit), stored);
        EXPECT_EQ(shownSymbolOf(unit), shown);
        EXPECT_DOUBLE_EQ(toShown(2, unit), 2 * shownPerStored);
        EXPECT_DOUBLE_EQ(fromShown(shownPerStored, unit), 1);
    }
}

TEST(NumberText, RoundingErrorIsLeftOutOfPoses) {
    EXPECT_EQ(xyzRpyOf(poseAt({1e-13, 1e-11, 0}, {0, 0, 2 * pi})),
              (std::array<double, 6>{0, 1e-11, 0, 0, 0, 0}));
    EXPECT_THAT(numbersOf({0.1 + 0.2, 4e-10, 6e-10}), testing::ElementsAre(0.3, 0, 1e-9));
    EXPECT_EQ(localOriginNear({31.9, 32.1, -100}), Vec3(0, 64, -128));
}

} // namespace
} // namespace rigsight
