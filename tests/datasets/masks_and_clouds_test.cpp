#include "core/base/random/rng.h"
#include "core/datasets/files/image_files.h"
#include "core/datasets/files/masks.h"
#include "core/datasets/files/merged_cloud.h"
#include "core/datasets/files/pixel_encoding.h"
#include "core/datasets/spool.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

Image<uint16_t> randomMask(Rng& rng) {
    Image<uint16_t> mask(13, 9);
    for (uint16_t& pixel : mask.pixels())
        pixel = static_cast<uint16_t>(rng.below(3));
    return mask;
}

TEST(Masks, RunLengthsGoColumnByColumnAndSurviveCocosShortForm) {
    Rng rng(12);
    for (int round = 0; round < 30; ++round) {
        const Image<uint16_t> mask = randomMask(rng);
        const std::vector<int64_t> runs = runLengthsOf(mask, 2).at(1);
        EXPECT_EQ(runsOfCocoString(cocoRunString(runs)), runs);
        int at = 0;
        for (size_t run = 0; run < runs.size(); ++run)
            for (int64_t step = 0; step < runs[run]; ++step, ++at)
                ASSERT_EQ(mask.at(at / 9, at % 9) == 2, run % 2 == 1);
        EXPECT_EQ(at, 13 * 9);
    }
}

TEST(Masks, APolygonCoversExactlyItsPixelsWithHolesAndIslands) {
    Rng rng(13);
    for (int round = 0; round < 30; ++round) {
        const Image<uint16_t> mask = randomMask(rng);
        std::vector<bool> filled(mask.size());
        fillPolygon(outlineOf(mask, 1, {Vec2(0, 0), Vec2(13, 9)}), 13, 9,
                    [&](size_t i) { filled[i] = true; });
        for (size_t i = 0; i < mask.size(); ++i)
            ASSERT_EQ(filled[i], mask[i] == 1) << round << " " << i;
    }
}

TEST(DepthCounts, RoundToTheirStepAndAreZeroWhereThereIsNoReading) {
    Image<float> metres(5, 1);
    std::ranges::copy(std::array{1.2346F, NAN, INFINITY, -INFINITY, 200.0F}, metres.data());
    const Image<uint16_t> counts = depthCountsOf(metres, 2);
    EXPECT_EQ(std::vector(counts.data(), counts.data() + 5), (std::vector<uint16_t>{617, 0, 0, 0, 0}));
    EXPECT_EQ(PixelEncoding{.farthest = 65}.depthScale(1), 1);
    EXPECT_EQ(PixelEncoding{.farthest = 200}.depthScale(1), 5); // 2 mm would reach only 131 m
}

TEST(MergedClouds, AreInTheirFrameAndKeepOnePointInEachVoxel) {
    Image<Vec3f> points(3, 1);
    points[0] = {0.01F, 0.01F, 0.01F};
    points[1] = Vec3f::Constant(NAN);
    points[2] = {0.02F, 0.02F, 0.02F};
    const CloudReading cloud{.points = share(std::move(points)), .worldFromCloud = poseAt({5, 0, 0})};
    const std::vector<CloudPoint> merged = mergeClouds({cloud}, poseAt({-6, 0, 0}));
    ASSERT_EQ(merged.size(), 2);
    EXPECT_NEAR(merged[0].position.x(), -0.99, 1e-6);
    EXPECT_EQ(voxelDownsample(merged, 0.1).size(), 1);
    EXPECT_EQ(voxelDownsample(merged, 0.005).size(), 2);
}

TEST(Spool, CutAnywhereItGivesOnlyWholeFrames) {
    const Scratch scratch;
    std::vector<uint64_t> ends;
    streamFile(scratch / "spool", [&](FileWriter& spool) {
        for (uint64_t frame = 0; frame < 3; ++frame) {
            addToSpool(
                spool,
                {.frame = frame, .split = "train", .parts = {{"coco/a", std::string(frame + 1, 'x')}}});
            ends.push_back(spool.size());
        }
    });
    const std::string whole = scratch.read("spool");
    for (size_t size = 0; size <= whole.size(); ++size) {
        SpoolReader reader(scratch.write("cut", whole.substr(0, size)));
        int frames = 0;
        while (reader.next())
            EXPECT_EQ(reader.part(0), std::string(++frames, 'x'));
        EXPECT_EQ(frames, std::ranges::count_if(ends, [&](uint64_t end) { return end <= size; })) << size;
    }
}

} // namespace
} // namespace rigsight
