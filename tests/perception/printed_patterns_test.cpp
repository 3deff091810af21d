// Marker dictionaries, and the images, meshes and printed pages of markers and boards.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/optics/pinhole.h"
#include "core/perception/markers/patterns.h"
#include "core/perception/markers/quad_pose.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

TEST(MarkerDictionaries, AcceptOpenCvsSpellingsAndBoardsWithinLimits) {
    EXPECT_EQ(markerDictionaries().size(), 21U);
    EXPECT_EQ(Dictionary::named("DICT_ARUCO_ORIGINAL").name, "aruco_original");
    EXPECT_EQ(Dictionary::named("DICT_APRILTAG_36h11").ids, 587);
    EXPECT_EQ(Dictionary::named("aruco_7x7_250").cells, 9);
    EXPECT_EQ(Dictionary::named("chessboard_4x50").extent(), Vec2(2, 48));
    for (const char* name :
         {"chessboard_3x9", "chessboard_9x51", "chessboard_9", "chessboard_4.5x6", "4x4_60"})
        EXPECT_THAT(failureOf([&] { Dictionary::named(name); }).message, HasSubstr("is not a dictionary"))
            << name;
    EXPECT_TRUE(Dictionary::named("4x4_50").isOfFamily(Dictionary::named("4x4_1000")));
    EXPECT_FALSE(Dictionary::named("4x4_50").isOfFamily(Dictionary::named("5x5_50")));
    EXPECT_FALSE(Dictionary::named("tag36h10").isOfFamily(Dictionary::named("tag36h11")));
}

TEST(MarkerDictionaries, EachDecodesItsOwnLastMarker) {
    for (const Dictionary& dictionary : markerDictionaries()) {
        const Image<uint8_t> cells =
            patternOf({.dictionary = dictionary.name, .id = dictionary.ids - 1}).cells;
        Image<uint8_t> grey(cells.width() * 8, cells.height() * 8);
        for (int y = 0; y < grey.height(); ++y)
            for (int x = 0; x < grey.width(); ++x)
                grey.at(x, y) = cells.at(x / 8, y / 8);
        const std::vector<FoundQuad> found = findQuads(grey, dictionary, true);
        ASSERT_EQ(found.size(), 1U) << dictionary.name;
        EXPECT_EQ(found[0].id, dictionary.ids - 1);
        const Quad corners =
            refineQuad(grey, found[0].corners, dictionary.cells, Pinhole({99, 99, 99, 99, 49, 49}));
        EXPECT_LT((corners[1] - Vec2(grey.width() - 8.5, 7.5)).norm(), 0.05) << dictionary.name;
        EXPECT_EQ(failureOf([&] { cellsOf(dictionary, dictionary.ids); }).code, "value-invalid");
    }
}

TEST(PrintedPatterns, AreNamedAfterTheirKindFamilyAndId) {
    EXPECT_EQ((PatternSpec{.id = 5}.name()), "aruco_5");
    EXPECT_EQ((PatternSpec{"cube", "4x4_50", 6}.name()), "aruco_4x4_50_cube_6");
    EXPECT_EQ((PatternSpec{"marker", "tag16h5", 2}.name()), "apriltag_16h5_2");
    EXPECT_EQ((PatternSpec{"charuco", "original", 3}.name()), "charuco_9x6_aruco_3");
}

TEST(PrintedPatterns, AChessboardStartsBlackInsideAWhiteMargin) {
    const Pattern board = patternOf({.kind = "chessboard", .size = 0.02, .squares = {5, 4}});
    std::string cells;
    for (const uint8_t level : board.cells.pixels())
        cells += level == 0 ? '#' : '.';
    EXPECT_EQ(cells, "........#.#.#...#.#...#.#.#...#.#.........");
    EXPECT_TRUE(board.size().isApprox(Vec2(0.14, 0.12)));
    EXPECT_EQ(board.enlarged().width(), 7 * 64);
}

TEST(PrintedPatterns, ACubesFacesTakeConsecutiveIds) {
    const Pattern cube = patternOf({"cube", "4x4_50", 10});
    for (int face = 0; face < 6; ++face) {
        const Image<uint8_t> marker = cellsOf(Dictionary::named("4x4_50"), 10 + face);
        for (int cell = 0; cell < 36; ++cell)
            ASSERT_EQ(cube.cells.at(face % 3 * 8 + 1 + cell % 6, face / 3 * 8 + 1 + cell / 6), marker[cell])
                << face;
    }
}

TEST(PrintedPatterns, RefuseSizesAndBoardsOutsideTheLimits) {
    const auto refusalOf = [](const PatternSpec& spec) {
        return failureOf([&] { patternOf(spec); }).message;
    };
    EXPECT_DOUBLE_EQ(patternOf({.size = 0.001}).cellSize, 0.001 / 7);
    EXPECT_DOUBLE_EQ(patternOf({.size = 100}).cellSize, 100.0 / 7);
    EXPECT_THAT(refusalOf({.size = 0.00099}), HasSubstr("from 1 mm to 100 m"));
    EXPECT_THAT(refusalOf({.size = 100.1}), HasSubstr("from 1 mm to 100 m"));
    EXPECT_THAT(refusalOf({.kind = "chessboard", .squares = {3, 9}}), HasSubstr("from 4 to 50"));
    EXPECT_THAT(refusalOf({.kind = "chessboard", .squares = {9, 51}}), HasSubstr("from 4 to 50"));
    EXPECT_THAT(refusalOf({.dictionary = "chessboard_9x6"}), HasSubstr("has no markers"));
}

TEST(PrintedPatterns, ACubesMeshAndCollisionStandOnTheOrigin) {
    // Six cells of 10 mm, and one more on each side.
    const std::vector<FileContent> files = patternModelFiles({"cube", "4x4_50", 0, 0.06});
    ASSERT_EQ(files.size(), 5U);
    EXPECT_EQ(files[0].path, "meshes/aruco_4x4_50_cube_0_60mm.obj");
    Bounds bounds;
    for (const std::string_view line : split(files[0].bytes, '\n'))
        if (line.starts_with("v "))
            bounds.extend(Vec3(parseNumbers(line.substr(2)).value().data()));
    EXPECT_TRUE(bounds.isApprox(Bounds(Vec3(-0.04, -0.04, 0), Vec3(0.04, 0.04, 0.08))));
    EXPECT_THAT(files[3].bytes,
                testing::AllOf(HasSubstr("<pose>0 0 0.04 0 0 0<"), HasSubstr("<size>0.08 0.08 0.08<")));
}

TEST(PrintedPatterns, APdfIsAtTrueScaleAndItsTableLocatesEachObject) {
    const std::string pdf =
        printablePattern({.kind = "chessboard", .size = 0.0254, .squares = {7, 4}}, "b.pdf");
    EXPECT_THAT(pdf, HasSubstr("/MediaBox [0 0 841.890 595.276]")); // A4 in landscape
    // Nine by six inches, centred, at 72 points to the inch.
    EXPECT_THAT(pdf, HasSubstr("q 72.000000 0 0 -72.000000 96.9449 513.6378 cm\n1 1 1 1 re\n3 1 1 1 re\n"));
    const size_t table = std::stoul(pdf.substr(pdf.rfind("startxref\n") + 10));
    const std::vector<std::string_view> lines = split(std::string_view(pdf).substr(table), '\n');
    ASSERT_EQ(lines.at(0), "xref");
    for (size_t object = 1; object <= 5; ++object)
        EXPECT_EQ(pdf.substr(std::stoul(std::string(lines.at(2 + object))), 7),
                  std::to_string(object) + " 0 obj");
}

TEST(PrintedPatterns, APageGrowsForAPatternLargerThanA4) {
    EXPECT_THAT(printablePattern({.kind = "chessboard", .size = 0.125, .squares = {4, 6}}, "B.SVG"),
                testing::AllOf(HasSubstr(R"(width="770mm" height="1030mm")"),
                               HasSubstr(R"svg(translate(10 15) scale(125)" d="M1 1h1v1h-1zM3 1)svg")));
}

} // namespace
} // namespace rigsight
