// Observations made from recorded streams, COCO results files, and the tables of detections.

#include "core/analysis/detection/detection_job.h"
#include "core/base/units.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A stream of 2x2 images, each with one box. A frame's image id is its index.
struct StreamInMemory final : PlayedStream {
    using PlayedStream::PlayedStream;

    size_t size() const override { return times.size(); }
    PlayedFrame frame(size_t index) const override {
        return {.time = times[index], .view = {.image = image}};
    }
    std::vector<Box> boxes(size_t /*index*/) const override {
        return {{.id = {3, 1}, .className = "cup", .pixels = {Vec2(0, 0), Vec2(2, 2)}}};
    }
    std::optional<double> timeOf(size_t index) const override { return times[index]; }
    FrameMetadata facts(size_t index) const override {
        return {.imageId = std::to_string(index),
                .categories = {{"3", "cup"}},
                .worldFromOptical = poseAt({1, 0, 0}),
                .frames = {{root, Pose::Identity()}}};
    }

    std::vector<double> times;
    ImageReading image{.pixels = share(Image<uint8_t>(2, 2, 255))};
    std::string root = "world";
};

std::shared_ptr<StreamInMemory> streamAt(const std::string& name, std::vector<double> times,
                                         const std::string& format = "mcap") {
    auto stream = std::make_shared<StreamInMemory>(name, format);
    stream->times = std::move(times);
    return stream;
}

std::string camerasIn(const Observation& observation) {
    std::string names;
    for (const CameraObservation& camera : observation.cameraObservations)
        names += camera.sensor;
    return names;
}

TEST(ReplayedFrames, OfDifferentCamerasWithinASixtiethOfASecondAreOne) {
    const auto groupsOf = [](const Replay& replay) {
        const Observations all =
            observationsOf({streamAt("a", {10, 11, 12, 12.001}), streamAt("b", {10.016, 11.017})}, replay);
        std::vector<std::string> groups(all.count);
        for (size_t i = 0; i < all.count; ++i)
            groups[i] = camerasIn(all.at(i));
        return groups;
    };
    EXPECT_THAT(groupsOf({}), ElementsAre("ab", "a", "b", "a", "a"));
    EXPECT_THAT(groupsOf({.from = 1, .frames = 2}), ElementsAre("a", "b"));
}

TEST(ReplayedFrames, AShownFrameIsJoinedByTheOtherCamerasOfItsFormat) {
    const auto shown = streamAt("a", {1});
    const auto apart = streamAt("f", {1});
    apart->root = "elsewhere";
    const Observation all =
        observationOf(*shown, 0, shown->frame(0), {},
                      {shown, streamAt("b", {0, 0.5, 0.984, 2}), streamAt("c", {0.983, 1.017}),
                       streamAt("d", {1}, "coco"), streamAt("e", {1.016}), apart});
    EXPECT_EQ(camerasIn(all), "abef");
    EXPECT_EQ(all.time, 1);
    EXPECT_TRUE(all.cameraObservations.at(2).worldFromOptical);
    EXPECT_FALSE(all.cameraObservations.at(3).worldFromOptical) << "it is in another TF tree";
}

TEST(ReplayedFrames, ComeFromTheMostInformativeFormatAndAreNotDepth) {
    const auto depth = streamAt("depth", {0});
    depth->image = {&depthChannel, share(Image<float>(2, 2, 1))};
    const PlayedStreams all{streamAt("c", {0}, "coco"), depth, streamAt("empty", {}), streamAt("m", {0}),
                            streamAt("y", {0}, "yolo")};
    EXPECT_THAT(streamsToDetectIn(all, false, "d"), ElementsAre(all[3]));
    EXPECT_THAT(streamsToDetectIn(all, true, "d"), ElementsAre(all[0]));
    EXPECT_EQ(failureOf([&] { streamsToDetectIn({all[3]}, true, "d"); }).code, "format-unknown");
    EXPECT_EQ(failureOf([&] { streamsToDetectIn({depth}, false, "d"); }).code, "stream-unknown");
    const PlayedStreams native{streamAt("native/front/rgb", {0}, "native"),
                               streamAt("native/rear/rgb", {0}, "native")};
    EXPECT_THAT(streamsOfCamera(native, "rear", "d"), ElementsAre(native[1]));
    EXPECT_THAT(classesOf(all), ElementsAre("cup"));
}

TEST(ReplayedFrames, WhiteIsHotOnlyIfNoStreamMayHoldKelvin) {
    DatasetConfig config;
    config.change({"detect/hot_spots", "true"});
    const auto counts = streamAt("t", {0});
    counts->image.pixels = share(Image<uint16_t>(2, 2, 31000));
    EXPECT_TRUE(detectionJobFor({streamAt("a", {0})}, config, {}, false)
                    .observations.at(0)
                    .cameraObservations.at(0)
                    .whiteIsHot);
    const Observation both =
        detectionJobFor({streamAt("a", {0}), counts}, config, {}, false).observations.at(0);
    EXPECT_FALSE(both.cameraObservations.at(0).whiteIsHot);
    EXPECT_EQ(both.cameraObservations.at(1).image.channel, &temperatureChannel);
    EXPECT_EQ(both.cameraObservations[1].image.unitsPerCount, 0.01);
}

TEST(CocoResultFiles, AreMatchedByImageIdAndCategory) {
    const Scratch scratch;
    const auto results = std::make_shared<const CocoResults>(scratch.write(
        "r.json", R"({"annotations": [{"image_id": 10, "category_id": 3, "bbox": [1, 2, 3, -4]}]})"));
    const auto stream = streamAt("c", std::vector<double>(11), "coco");
    const Observations all = observationsOf({stream}, {.results = results});
    EXPECT_TRUE(all.at(2).cameraObservations[0].results.value().empty()) << "ids are ordered as numbers";
    const Detection found = all.at(10).cameraObservations[0].results.value().at(0);
    EXPECT_EQ(found.className, "cup");
    EXPECT_EQ(found.pixels.max(), Vec2(4, 2));
    EXPECT_EQ(found.score, 1);
    EXPECT_THAT(failureOf([&] { observationsOf({stream, stream}, {.results = results}); }).message,
                HasSubstr("several images with the id '0'"));
    const auto refusalOf = [&](const char* json) {
        return failureOf([&] { const CocoResults read(scratch.write("r.json", json)); }).message;
    };
    EXPECT_THAT(refusalOf("{}"), HasSubstr("COCO results are a list"));
    EXPECT_THAT(refusalOf(R"([{"image_id": 1, "category_id": 3, "bbox": [1, 2, 3, 4]}, {}])"),
                HasSubstr("in result 2, "));
}

TEST(DetectionTables, ListEachBoxWithItsOutcome) {
    const Eigen::AlignedBox2d box(Vec2(1, 2), Vec2(30, 40));
    const DetectorOutput output{
        .sensor = "cam",
        .matchResults = {{"model", Scorer().add({{"cup", box}, {"pen", box}, {"ant", box, true}},
                                                {{"cup", box, 0.9}, {"hat", box, 0.5}})}}};
    EXPECT_THAT(boxTableOf({output}).rows,
                ElementsAre(ElementsAre("cam", "cup", "0.90", "1 2 30 40", "hit"),
                            ElementsAre("cam", "hat", "0.50", "1 2 30 40", "false alarm"),
                            ElementsAre("cam", "pen", "–", "1 2 30 40", "miss")));
}

MarkerRow fusedRowOffBy(double metres, double degrees) {
    return {"aruco_4",         4,   {"a", "b"}, "world", poseAt({1 + metres, 2, 3}, {0, 0, degrees * degree}),
            poseAt({1, 2, 3}), true};
}

TEST(DetectionTables, GiveMarkerErrorsInMillimetresAndDegrees) {
    const std::vector<TextTable> tables = markerTablesOf({.fused = {fusedRowOffBy(0.002, 10)}});
    ASSERT_EQ(tables.size(), 2U);
    EXPECT_EQ(tables[0].title, "Markers from all cameras together, in world");
    EXPECT_THAT(tables[0].rows.at(0),
                ElementsAre("aruco_4", "a + b", "2.00 mm", "10.00°", "1.0020 2.0000 3.0000",
                            "1.0000 2.0000 3.0000", "0.0 0.0 10.0", "0.0 0.0 0.0"));
    EXPECT_EQ(tables[1].title, "Markers, in each camera's optical frame");

    std::vector rows{fusedRowOffBy(0.005, 1), fusedRowOffBy(0.001, 2), fusedRowOffBy(1, 1),
                     fusedRowOffBy(1, 1)};
    rows[2].truePose.reset();
    rows[3].triangulated = false;
    MarkerTally tally;
    for (const MarkerRow& row : rows)
        tally.add({.markers = {.fused = {row}}});
    EXPECT_EQ(tally.table().title, "Markers over 4 frames");
    EXPECT_THAT(tally.table().rows,
                ElementsAre(ElementsAre("aruco_4", "a + b", "3", "3.00 mm", "5.00 mm", "1.50°")));
}

TEST(DetectionTables, WarnOfGuessedSizesMissingCameraInfoAndOtherIds) {
    const DetectorOutput output{
        .sensor = "cam",
        .markers = {{.sensor = "cam"}, {.size = 0.05, .sizeIsGuessed = true, .pose = Pose::Identity()}},
        .unsoughtIds = {4, 9}};
    EXPECT_THAT(warningsFor({.findings = {output}}),
                testing::UnorderedElementsAre(HasSubstr("'cam' has no camera info"),
                                              HasSubstr("0.05 m is assumed"), HasSubstr("but it sees 4, 9")));
}

} // namespace
} // namespace rigsight
