#include "core/datasets/files/image_files.h"
#include "core/sensors/display/false_colour.h"
#include "core/sensors/output_channel.h"
#include "tests/support/program.h"
#include "tests/support/worlds.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

std::string cameraWithChannels(const std::string& names) {
    return rig(sensorXml("s", "camera", own("output", "<channels>" + names + "</channels>")));
}

TEST(OutputChannels, NormalsAreInTheOpticalFrameAndTheSkyIsBlack) {
    // The box's near face is turned by 30°, so its normal is (sin 30°, 0, -cos 30°).
    const Measurement measurement =
        measureWorld(prop("box", "3 0 0 0 0 0.5235988", boxOf("0.1 1 1")) + cameraWithChannels("normals"));
    const Image<Rgb8>& normals = imageOf<Rgb8>(measurement, "normals");
    EXPECT_NEAR(normals.at(50, 40).r, 127.5 * 1.5, 1);
    EXPECT_NEAR(normals.at(50, 40).g, 127.5, 1);
    EXPECT_NEAR(normals.at(50, 40).b, 127.5 * (1 - std::sqrt(0.75)), 1);
    EXPECT_EQ(normals.at(0, 0), (Rgb8{0, 0, 0}));
}

TEST(OutputChannels, ReachFilesAndBagsWithoutLoss) {
    const Scratch scratch;
    scratch.write("w.sdf", worldOf(wallAt(2) + cameraWithChannels("normals")));
    EXPECT_THAT(runRigsight(scratch, {"render", "w.sdf", "--out", "still"}).out,
                testing::HasSubstr("s_normals.png"));
    ASSERT_EQ(runRigsight(scratch, {"record", "w.sdf", "--frames", "1", "--format", "native,mcap", "--set",
                                    "record/images=jpeg", "--out", "data"})
                  .status,
              0);
    EXPECT_TRUE(isFile(scratch / "data/native/s/normals/000000.png"));
    EXPECT_THAT(runRigsight(scratch, {"play", "data/mcap", "--json"}).out,
                testing::HasSubstr("/s/normals\""));
}

TEST(OutputChannels, AnUnknownNameIsAnError) {
    const Scratch scratch;
    EXPECT_THAT(textsOf(openText(scratch, worldOf(cameraWithChannels("normal"))).snapshot().problems),
                testing::Contains(testing::HasSubstr("there is no channel named 'normal'")));
}

TEST(OutputChannels, AQuantityIsShownAndStoredByItsDescriptorAlone) {
    constexpr OutputChannel speed{.name = "speed",
                                  .type = OutputChannel::Type::Quantity,
                                  .unit = Unit::Pixel,
                                  .zeroIsInvalid = true,
                                  .palette = "white_hot"};
    Image<uint16_t> counts(3, 1);
    std::ranges::copy(std::array<uint16_t, 3>{0, 10, 30}, counts.data());
    const ImageReading reading{&speed, share(std::move(counts)), 0.5};
    const DisplayImage shown = falseColour(reading);
    EXPECT_EQ(shown.scale->low, 5);
    EXPECT_EQ(shown.scale->high, 15);
    EXPECT_EQ(shown.scale->unit, Unit::Pixel);
    EXPECT_GE((*shown.image)[2].g, 254);
    EXPECT_THAT(toPhysicalUnits(reading).as<float>().pixels()[0], testing::IsNan());
}

} // namespace
} // namespace rigsight
