// What `--as` gives for Gazebo Classic, by its plugins' rules. The reference tests hold it against Gazebo
// Sim.

#include "tests/support/worlds.h"

namespace rigsight {
namespace {

FrameOptions as(const char* target) {
    return {.measure = {.as = findTarget(target)}};
}

TEST(AsClassic, DistortsInImageWidthsAndHeights) {
    // The dot is a quarter of the width from the middle: 25 px, times 1 + 2 (1/4)², is 28.1 px.
    const auto m = measureWorld(
        "<scene><background>0 0 0</background></scene>" +
            prop("dot", "4 -1 0 0 0 0", boxOf("0.001 0.04 0.08"), glowing("1 1 1")) +
            rig(sensorXml(
                "s", "camera",
                "<image><width>100</width><height>80</height></image><distortion><k1>2</k1></distortion>")),
        as("classic-ros1"));
    EXPECT_GT(imageOf<Rgb8>(m, "rgb").at(78, 40).r, 200);
    EXPECT_EQ(imageOf<Rgb8>(m, "rgb").at(75, 40).r, 0);
    EXPECT_THAT(
        numbersIn(m, "camera_info", "K"),
        testing::Pointwise(testing::DoubleNear(1e-9), {100.0, 0.0, 50.5, 0.0, 100.0, 40.5, 0.0, 0.0, 1.0}));
    EXPECT_THAT(numbersIn(m, "camera_info", "D"), testing::Each(0));
}

TEST(AsClassic, CutsDepthWhereThePluginDoesAndAddsNoiseOnlyToColour) {
    const std::string kinect = rig(sensorXml("s", "depth", "<noise><stddev>0.05</stddev></noise>",
                                             "<plugin name='k' filename='libgazebo_ros_openni_kinect.so'/>"));
    const Measurement near = measureWorld(wallAt(4, glowing("0.2 0.2 0.2")) + kinect, as("classic-ros1"));
    EXPECT_FLOAT_EQ(imageOf<float>(near, "depth")[0], 4);
    std::vector<double> levels;
    for (const Rgb8 pixel : imageOf<Rgb8>(near, "rgb").pixels()) {
        ASSERT_EQ(pixel.r, pixel.b);
        levels.push_back(pixel.r);
    }
    EXPECT_NEAR(statisticsOf(levels).deviation / (0.05 * 255), 1, 0.05);
    EXPECT_TRUE(std::isnan(imageOf<float>(measureWorld(wallAt(6) + kinect, as("classic-ros1")), "depth")[0]));
    EXPECT_FLOAT_EQ(imageOf<float>(measureWorld(wallAt(6) + kinect, as("classic-ros2")), "depth")[0], 6);
    EXPECT_EQ(imageOf<float>(measureWorld(wallAt(0.3) + kinect, as("classic-ros2")), "depth")[0], -INFINITY);
}

TEST(AsGazeboSim, MeasuresBaselinesFromTheFirstPlainCameraOfALink) {
    const auto m = measureWorld(
        rig(sensorXml("s", "depth") + sensorXml("colour", "camera", "", "<pose>0 0.02 0 0 0 0</pose>")),
        as("ionic"));
    EXPECT_NEAR(numbersIn(m, "camera_info", "P").at(3), -2, 1e-6);
}

TEST(AsAnyTarget, IsSilentForWhatItLacksAndDeafToRigsightsOwnSettings) {
    for (const auto& [target, type] :
         {std::pair{"classic-ros2", "thermal"}, {"jetty", "multicamera"}, {"fortress", "wideanglecamera"}})
        EXPECT_THAT(measureWorld(rig(sensorXml("s", type)), as(target)).silence,
                    testing::HasSubstr("gives nothing"));
    const auto m = measureWorld(
        wallAt(2) + rig(sensorXml("s", "depth", own("depth", "<model>kinect</model>"))), as("harmonic"));
    EXPECT_TRUE(std::ranges::all_of(imageOf<float>(m, "depth").pixels(),
                                    [](float metres) { return std::abs(metres - 2) < 1e-5; }));
}

} // namespace
} // namespace rigsight
