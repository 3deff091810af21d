#include "core/base/threads/parallel.h"
#include "core/render/assets/assets.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

const std::string wallAtTwoMetres =
    prop("wall", "2.5 0 0 0 0 0", boxOf("1 20 20"), "<material><emissive>0.2 0.2 0.2</emissive></material>");
const std::string depthRig = rig(sensorXml("s", "depth_camera"));

std::pair<double, double> meanAndDeviation(const std::vector<double>& values) {
    const Eigen::Map<const Eigen::ArrayXd> all(values.data(), static_cast<Eigen::Index>(values.size()));
    return {all.mean(), std::sqrt((all - all.mean()).square().mean())};
}

TEST(Depth, AWallTwoMetresAheadReadsTwoMetresEverywhere) {
    const auto m = measureWorld(wallAtTwoMetres + depthRig);
    EXPECT_THAT(imageOf<float>(m, "depth").pixels(), testing::Each(testing::FloatNear(2, 1e-6F)));
    // The top left pixel's centre is 49.5 columns and 39.5 rows from the axis.
    EXPECT_TRUE(m.get<CloudReading>("points").points->at(0, 0).isApprox(Vec3f(-0.99F, -0.79F, 2), 1e-6F));
}

TEST(Depth, IsMinusInfinityTooNearAndPlusInfinityTooFar) {
    const auto m = measureWorld(
        wallAtTwoMetres + prop("speck", "0.3 0 0 0 0 0", boxOf("0.01 0.05 0.05"), coloured("1 0 0 1")) +
        rig(sensorXml(
            "s", "rgbd_camera",
            "<clip><near>0.5</near></clip><depth_camera><clip><far>1.9</far></clip></depth_camera>")));
    EXPECT_EQ(imageOf<float>(m, "depth").at(50, 40), -infinity);
    EXPECT_EQ(imageOf<float>(m, "depth").at(5, 5), infinity);
    EXPECT_EQ(imageOf<Rgb8>(m, "rgb").at(50, 40), imageOf<Rgb8>(m, "rgb").at(5, 5))
        << "the image clips the speck away";
    EXPECT_TRUE(m.get<CloudReading>("points").points->at(5, 5).hasNaN());
}

TEST(Depth, LooksOutOfItsOwnHousing) {
    const auto visual = [](const std::string& name, const std::string& x, const std::string& size) {
        return "<visual name='" + name + "'><pose>" + x + " 0 0 0 0 0</pose><geometry>" + boxOf(size) +
               "</geometry></visual>";
    };
    const auto m = measureWorld(wallAtTwoMetres +
                                rig(visual("around", "0", "1 1 1") + visual("glass", "0.05", "0.01 1 1") +
                                    sensorXml("s", "depth_camera")));
    EXPECT_FLOAT_EQ(imageOf<float>(m, "depth").at(50, 40), 2);
}

TEST(Depth, AFaceIsInvisibleFromBehindUnlessDoubleSided) {
    const Scratch scratch;
    const std::string facingAway =
        scratch.write("card.obj", "v 0 -1 -1\nv 0 1 -1\nv 0 0 1\nf 1 2 3\n").string();
    for (const std::string& shape : {"<mesh><uri>" + facingAway + "</uri></mesh>",
                                     std::string("<plane><normal>1 0 0</normal></plane>")}) {
        const auto centre = [&](const std::string& pose, const std::string& look) {
            return imageOf<float>(measureWorld(prop("card", pose, shape, look) + depthRig), "depth")
                .at(50, 40);
        };
        EXPECT_EQ(centre("1 0 0 0 0 0", ""), infinity);
        EXPECT_FLOAT_EQ(centre("1 0 0 0 0 3.141592653589793", ""), 1);
        EXPECT_FLOAT_EQ(
            centre("1 0 0 0 0 0",
                   "<material><diffuse>1 1 1</diffuse><double_sided>true</double_sided></material>"),
            1);
    }
}

TEST(Depth, SeesOnlyWhatItsMaskAllows) {
    const std::string scene = wallAtTwoMetres + prop("ghost", "1.5 0 0 0 0 0", boxOf("1 1 1"),
                                                     "<visibility_flags>4</visibility_flags>");
    for (const auto& [mask, depth] : {std::pair{"6", 1.0F}, {"3", 2.0F}})
        EXPECT_FLOAT_EQ(imageOf<float>(measureWorld(scene + rig(sensorXml("s", "depth",
                                                                          std::string("<visibility_mask>") +
                                                                              mask + "</visibility_mask>"))),
                                       "depth")
                            .at(50, 40),
                        depth);
}

TEST(Noise, HasTheStatedMeanAndDeviation) {
    const std::string scene =
        wallAtTwoMetres +
        rig(sensorXml("s", "rgbd_camera", "<noise><mean>0.05</mean><stddev>0.02</stddev></noise>"));
    const auto noisy = measureWorld(scene);
    const auto clean = measureWorld(scene, {.measure = {.noise = false}});
    std::vector<double> depth;
    std::vector<double> green;
    for (size_t i = 0; i < 8000; ++i) {
        depth.push_back(imageOf<float>(noisy, "depth")[i] - 2);
        green.push_back((imageOf<Rgb8>(noisy, "rgb")[i].g - imageOf<Rgb8>(clean, "rgb")[i].g) / 255.0);
    }
    for (const auto& errors : {depth, green})
        EXPECT_THAT(meanAndDeviation(errors),
                    testing::Pair(testing::DoubleNear(0.05, 0.001), testing::DoubleNear(0.02, 0.0006)));
}

TEST(Noise, DependsOnSeedAndFrameButNotOnThreads) {
    const Document rover = openToRender(projectFolder() / "models/rover");
    const auto image = [&](int threads, uint64_t seed, uint64_t frame) {
        const ThreadLimit limit(threads);
        const Measurement m = measure(rover, "camera", {seed, frame});
        return std::string(reinterpret_cast<const char*>(imageOf<Rgb8>(m, "rgb").data()),
                           size_t{640} * 480 * 3);
    };
    const std::string first = image(1, 5, 0);
    EXPECT_TRUE(first == image(2, 5, 0));
    EXPECT_FALSE(first == image(2, 6, 0));
    EXPECT_FALSE(first == image(2, 5, 1));
}

TEST(Formats, GreyIsLuminanceAndBayerIsAMosaic) {
    const auto inFormat = [](const std::string& format) {
        return measureWorld("<scene><background>1 0 0</background></scene>" +
                            rig(sensorXml("s", "camera", "<image><format>" + format + "</format></image>")));
    };
    const double grey = 1.055 * std::pow(0.2126, 1 / 2.4) - 0.055;
    EXPECT_NEAR(imageOf<uint8_t>(inFormat("L8"), "rgb")[0], 255 * grey, 0.6);
    EXPECT_NEAR(imageOf<uint16_t>(inFormat("L_INT16"), "rgb")[0], 65535 * grey, 1);
    const auto mosaic = inFormat("BAYER_GRBG8");
    EXPECT_THAT(imageOf<uint8_t>(mosaic, "rgb").pixels().first(4), testing::ElementsAre(0, 255, 0, 255));
    EXPECT_EQ(imageOf<uint8_t>(mosaic, "rgb").at(1, 1), 0);
}

TEST(Boxes, OfACubeHalfHiddenFollowItsCorners) {
    // The cube's face, 2 m away and 1 m wide, spans 50 pixels. The screen hides all that is left of the axis.
    const std::string scene = prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), "", 300) +
                              prop("screen", "1 1 0 0 0 0", boxOf("0.1 2 2")) +
                              prop("hidden", "4 1 0 0 0 0", boxOf("0.2 0.2 0.2"), "", 9);
    const auto boxAs = [&](const std::string& type) {
        const auto boxes =
            measureWorld(scene + rig(sensorXml("s", "boundingbox", "<box_type>" + type + "</box_type>")))
                .get<BoxesReading>("boxes")
                .boxes;
        EXPECT_EQ(boxes.size(), 1);
        return boxes.at(0);
    };
    EXPECT_TRUE(boxAs("2d").pixels.isApprox({Vec2(50, 15), Vec2(75, 65)}));
    EXPECT_EQ(boxAs("2d").visiblePixels, 25 * 50);
    EXPECT_EQ(boxAs("2d").id, (LabelPixel{300, 1}));
    EXPECT_TRUE(boxAs("full_2d").pixels.isApprox({Vec2(25, 15), Vec2(75, 65)}, 1e-9));
    EXPECT_TRUE(
        boxAs("3d").solid->opticalFromBox.isApprox(sensorFromOptical().inverse() * poseAt({2.5, 0, 0})));
    EXPECT_EQ(boxAs("3d").solid->edges.size(), 12);
}

TEST(Boxes, InThreeDimensionsHugATiltedVisualAlongTheModelsAxes) {
    const auto m = measureWorld(prop("rod", "5 0 0 0 0 0.3",
                                     "<cylinder><radius>0.1</radius><length>2</length></cylinder>",
                                     "<pose>0 0 0 0.5 0 0</pose>", 1) +
                                rig(sensorXml("s", "boundingbox", "<box_type>3d</box_type>")));
    EXPECT_TRUE(m.get<BoxesReading>("boxes").boxes.at(0).solid->size.isApprox(
        Vec3(0.2, 2 * std::sin(0.5) + 0.2 * std::cos(0.5), 2 * std::cos(0.5) + 0.2 * std::sin(0.5))));
}

TEST(Multicamera, EachCameraHasItsOwnPoseAndSize) {
    const auto m = measureWorld("<scene><background>0 0 0</background></scene>" + wallAtTwoMetres +
                                rig("<sensor name='s' type='multicamera'><camera name='left'/><camera "
                                    "name='back'><pose>0 0 0 0 0 3.14</pose>"
                                    "<image><width>64</width></image></camera></sensor>"));
    EXPECT_EQ(imageOf<Rgb8>(m, "left_rgb").width(), 320);
    EXPECT_GT(imageOf<Rgb8>(m, "left_rgb")[0].r, 100);
    EXPECT_EQ(imageOf<Rgb8>(m, "back_rgb").width(), 64);
    EXPECT_EQ(imageOf<Rgb8>(m, "back_rgb")[0].r, 0);
}

TEST(Frame, SensorsWithOneViewShareOneTrace) {
    const Scratch scratch;
    const Document document = openToRender(scratch.write(
        "w.sdf", worldOf(wallAtTwoMetres +
                         rig(sensorXml("a", "camera") + sensorXml("b", "depth") + sensorXml("c", "thermal") +
                             sensorXml("d", "segmentation") + sensorXml("e", "boundingbox") +
                             sensorXml("f", "camera", "", "<pose>0 0.1 0 0 0 0</pose>")))));
    Frame frame(document.snapshot().world, *document.assets(), {}, {});
    EXPECT_EQ(frame.measure(chooseSensors(document.world(), {}, "")).size(), 6);
    EXPECT_EQ(frame.renderer().traced(), 2);
}

} // namespace
} // namespace rigsight
