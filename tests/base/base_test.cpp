#include "core/base/geometry.h"
#include "core/base/numbers.h"
#include "core/base/random/gaussians.h"
#include "core/base/random/keyed_random.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "tests/support/scratch.h"

#include <random>

namespace rigsight {
namespace {

using testing::HasSubstr;

TEST(Numbers, ReadWhatFilesWriteAndNothingElse) {
    EXPECT_EQ(parseNumber(" +1.5e2\n"), 150);
    EXPECT_EQ(parseNumber(".5"), 0.5);
    for (const char* bad : {"", "1,5", "1.5m", "nan", "+-1", "1 2", "0x10"})
        EXPECT_FALSE(parseNumber(bad)) << bad;
    EXPECT_EQ(parseBool("True"), true);
    EXPECT_THAT(whyNotNumbers("1,5", 1), HasSubstr("decimal comma; write '1.5'"));
    EXPECT_THAT(whyNotNumbers("1, 2, 3", 3), HasSubstr("commas between"));
    EXPECT_EQ(formatNumber(0.1 + 0.2), "0.3");
    EXPECT_EQ(formatNumber(4294967295.0, 6), "4294967295");
}

TEST(Units, ConvertWhatPeopleType) {
    EXPECT_DOUBLE_EQ(*parseQuantity("90deg", Unit::Radian), pi / 2);
    EXPECT_DOUBLE_EQ(*parseQuantity("26 mm", Unit::Metre), 0.026);
    EXPECT_DOUBLE_EQ(*parseQuantity("37 °C", Unit::Kelvin), 310.15);
    EXPECT_FALSE(parseQuantity("90deg", Unit::Metre));
}

TEST(Poses, TurnAboutFixedAxesAndRoundTrip) {
    // Roll takes Y to Z, and the yaw that follows leaves Z alone.
    EXPECT_TRUE((poseAt({0, 0, 0}, {pi / 2, 0, pi / 2}) * Vec3::UnitY()).isApprox(Vec3::UnitZ()));
    EXPECT_TRUE(sensorFromOptical().isApprox(poseAt({0, 0, 0}, {-pi / 2, 0, -pi / 2})));
    std::mt19937 random(1);
    std::uniform_real_distribution<double> any(-4, 4);
    for (int i = 0; i < 200; ++i) {
        const Pose pose = poseAt({any(random), any(random), any(random)},
                                 {any(random), i % 4 == 0 ? pi / 2 : any(random), any(random)});
        EXPECT_TRUE(poseFromXyzRpy(xyzRpyOf(pose)).isApprox(pose, 1e-9));
    }
}

TEST(FileNames, AreSafeAndDistinct) {
    UniqueFileNames names;
    EXPECT_EQ(names.take("a::b"), "a__b");
    EXPECT_EQ(names.take("a__b"), "a__b_2");
    EXPECT_EQ(names.take("../x"), "_.._x");
}

TEST(Files, ReplacingKeepsPermissionsAndLinks) {
    const Scratch scratch;
    const auto mode = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(scratch.write("real", "old"), mode);
    fs::create_symlink("real", scratch / "link");
    replaceFiles({{scratch / "link", "new"}});
    EXPECT_TRUE(fs::is_symlink(scratch / "link"));
    EXPECT_EQ(scratch.read("real"), "new");
    EXPECT_EQ(fs::status(scratch / "real").permissions(), mode);
}

TEST(Files, SeveralAreReplacedAllOrNone) {
    const Scratch scratch;
    scratch.write("first", "old");
    scratch.write("folder/inside", "");
    fs::permissions(scratch.write("locked", "old"), fs::perms::owner_read);
    // One fails while being staged, one for its mode, and one only when it is moved into place.
    for (const char* second : {"missing/file", "locked", "folder"}) {
        EXPECT_EQ(
            failureOf([&] { replaceFiles({{scratch / "first", "new"}, {scratch / second, "new"}}); }).code,
            "file-unwritable");
        EXPECT_EQ(scratch.read("first"), "old") << second;
        EXPECT_EQ(std::distance(fs::directory_iterator(scratch.folder()), {}), 3)
            << "a temporary file was left";
    }
}

TEST(Gaussians, ARunHoldsTheSameDrawsAsSinglePairs) {
    std::array<float, gaussianRun> draws{};
    for (uint64_t first = 0; first < 400 * gaussianRun; first += gaussianRun) {
        fillGaussians(7, first, draws);
        for (size_t i = 0; i < draws.size(); i += 2) {
            const auto [one, other] = gaussianPair(mixKey(7, first + i));
            ASSERT_NEAR(draws[i], one, 1e-5);
            ASSERT_NEAR(draws[i + 1], other, 1e-5);
        }
    }
}

} // namespace
} // namespace rigsight
