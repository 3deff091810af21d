// Marker poses from corners, the fusion of several cameras, reference frames, and the marker settings.

#include "core/base/random/rng.h"
#include "core/base/units.h"
#include "core/optics/pinhole.h"
#include "core/perception/markers/lens_fit.h"
#include "core/perception/markers/marker_rows.h"
#include "core/perception/markers/quad_pose.h"
#include "core/perception/overlay_marks.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::ElementsAre;

Quad projectedCorners(const Lens& lens, const Pose& opticalFromMarker, const Vec2& size) {
    Quad quad;
    std::ranges::transform(cornersOfMarker(size), quad.begin(), [&](const Vec3& corner) {
        return lens.project(opticalFromMarker * corner).value();
    });
    return quad;
}

/// A 0.1 m marker as seen by a camera at `eye` that looks along +Z. Its pose is off by `error` along Z.
MarkerDetection sightingFrom(const std::string& sensor, const Vec3& eye, const Vec3& position, int id = 1,
                             double error = 0) {
    const Pose pose = poseAt(position - eye, {pi, 0, 0});
    MarkerDetection found{.sensor = sensor,
                          .dictionary = Dictionary::named("original"),
                          .id = id,
                          .frame = "aruco_" + std::to_string(id),
                          .size = 0.1,
                          .worldFromOptical = poseAt(eye),
                          .pose = poseAt({0, 0, error}) * pose,
                          .truePose = pose};
    std::ranges::transform(cornersOfMarker({0.1, 0.1}), found.rays.begin(),
                           [&](const Vec3& corner) -> Vec3 { return (pose * corner).normalized(); });
    return found;
}

MarkerSettings markerSettingsWith(const std::vector<std::pair<std::string, std::string>>& values) {
    DatasetConfig config;
    for (const auto& [key, yaml] : values)
        config.change({"detect/markers/" + key, yaml});
    return MarkerSettings(config);
}

TEST(QuadPose, RecoversRandomPosesFromTheirCorners) {
    const Pinhole lens({640, 480, 400, 420, 310, 250});
    Rng rng(5);
    for (int trial = 0; trial < 30; ++trial) {
        const Vec3 position = rng.inCube() * 0.6 + Vec3(0, 0, 1.5);
        const Pose truth = poseAt(position, rng.inCube() * 0.4 + Vec3(pi, 0, trial));
        const Vec2 size(0.3, trial % 2 == 0 ? 0.3 : 0.2);
        EXPECT_TRUE(poseOfQuad(projectedCorners(lens, truth, size), size, lens).value().isApprox(truth, 1e-4))
            << trial;
        std::array<Vec3, 4> points = cornersOfMarker(size);
        for (Vec3& point : points)
            point = truth * point;
        EXPECT_TRUE(poseFromCorners(points).isApprox(truth, 1e-12)) << trial;
    }
}

TEST(QuadPose, SkewedCornersAreCorrectedEquallyOnBothAxes) {
    // The top edge is sheared to the right, so that "up" leans by atan(0.1).
    const Pose pose = poseFromCorners({{{-0.9, 1, 0}, {1.1, 1, 0}, {0.9, -1, 0}, {-1.1, -1, 0}}});
    EXPECT_TRUE(pose.isApprox(poseAt(Vec3::Zero(), {0, 0, -std::atan(0.1) / 2}), 1e-12));
}

TEST(QuadPose, RefinementFindsEdgesBetweenPixelsUnlessTheyAreFaint) {
    // A black square from 19.75 to 60.25 on both axes, which covers 75% of the pixels at its edges.
    const auto coverOf = [](int at) { return std::clamp(20.75 - std::abs(at - 40.0), 0.0, 1.0); };
    Image<uint8_t> grey(80, 80);
    for (int y = 0; y < 80; ++y)
        for (int x = 0; x < 80; ++x)
            grey.at(x, y) = static_cast<uint8_t>(std::lround(srgbLevel(1 - coverOf(x) * coverOf(y))));
    const Quad rough{{{21, 19}, {59, 21}, {61, 61}, {19, 60}}};
    const Quad exact{{{19.75, 19.75}, {60.25, 19.75}, {60.25, 60.25}, {19.75, 60.25}}};
    for (const double focal : {60.0, 20000.0}) {
        const Pinhole lens({80, 80, focal, focal, 30, 45});
        const Quad refined = refineQuad(grey, rough, 7, lens);
        for (size_t i = 0; i < 4; ++i)
            EXPECT_LT((refined[i] - exact[i]).norm(), 0.02) << focal;
        EXPECT_EQ(refineQuad(Image<uint8_t>(80, 80, 128), rough, 7, lens), rough);
    }
}

TEST(LensFitting, RecoversAPinholeFromExactCorners) {
    const Pinhole lens({640, 480, 500, 510, 325, 236});
    Rng rng(2);
    std::vector<BoardView> views(8);
    for (BoardView& view : views) {
        std::vector<Vec2> corners;
        const Pose pose = poseAt({-2, -1.5, 8}, rng.inCube() * 0.5);
        for (int y = 0; y < 4; ++y)
            for (int x = 0; x < 5; ++x)
                corners.push_back(lens.project(pose * Vec3(x, y, 0)).value());
        view = chessboardViewOf(corners, {6, 5});
    }
    const LensFit fit = fitLens(views, {640, 480});
    const Calibration& found = fit.calibration;
    EXPECT_THAT((std::vector{found.fx, found.fy, found.cx, found.cy}),
                testing::Pointwise(testing::DoubleNear(0.05), {500.0, 510.0, 325.0, 236.0}));
    EXPECT_EQ(found.distortion.size(), 5U);
    EXPECT_LT(fit.rms, 1e-3);
    EXPECT_EQ(failureOf([] { fitLens({}, {640, 480}); }).code, "calibration-failed");
}

TEST(MarkerFusion, TriangulationRemovesEachCamerasDepthError) {
    const Vec3 position(0.2, 0.1, 2);
    std::vector seen{sightingFrom("b", {1, 0, 0}, position, 1, 0.3),
                     sightingFrom("a", {-1, 0, 0}, position, 1, 0.2)};
    seen[0].offset = seen[1].offset = {0, 0, -0.05};
    const FusedMarker fused = fuseMarkers(seen).at(0);
    EXPECT_TRUE(fused.triangulated);
    EXPECT_THAT(fused.sensors, ElementsAre("a", "b"));
    EXPECT_TRUE(fused.pose.isApprox(poseAt({0.2, 0.1, 2.05}, {pi, 0, 0}), 1e-9));
    EXPECT_TRUE(fused.truePose.value().translation().isApprox(position));
}

TEST(MarkerFusion, NeedsTwoDegreesBetweenRaysThatMeet) {
    const Vec3 position(0, 0, 10);
    const auto fusedWith = [&](const MarkerDetection& other) {
        return fuseMarkers({other, sightingFrom("near", Vec3::Zero(), position, 1, -0.5)}).at(0);
    };
    const auto atAngle = [&](double degrees) {
        return sightingFrom("far", {10 * std::tan(degrees * degree), 0, 0}, position);
    };
    EXPECT_TRUE(fusedWith(atAngle(2.05)).triangulated);
    const FusedMarker alone = fusedWith(atAngle(1.95));
    EXPECT_THAT(alone.sensors, ElementsAre("near"));
    EXPECT_NEAR(alone.pose.translation().z(), 9.5, 1e-12);
    // Each ray misses by half the gap, and may miss by a quarter of the 0.141 m diagonal.
    EXPECT_TRUE(fusedWith(sightingFrom("far", {5, 0, 0}, {0, 0.065, 10})).triangulated);
    EXPECT_FALSE(fusedWith(sightingFrom("far", {5, 0, 0}, {0, 0.076, 10})).triangulated);
    EXPECT_FALSE(fusedWith(sightingFrom("near", {5, 0, 0}, position)).triangulated)
        << "one camera is not a pair";
}

TEST(MarkerReferences, PosesAreGivenInTheCameraAFrameOrAnotherMarker) {
    const std::vector seen{sightingFrom("cam", {1, 0, 0}, {1, 0, 2}, 1, 0.01),
                           sightingFrom("cam", {1, 0, 0}, {1.5, 0.25, 2}, 2, 0.04)};
    const std::map<std::string, Pose> frames{{"map", Pose::Identity()},
                                             {"dock", poseAt({0, 0, 1})},
                                             {"cam", poseAt({1, 0, 0})},
                                             {"aruco_9", poseAt({3, 3, 3})}};
    const auto rowsIn = [&](const std::string& frame) {
        return markerRowsOf(seen, frames, markerSettingsWith({{"frame", frame}}));
    };
    const MarkerRows plain = markerRowsOf(seen, frames, markerSettingsWith({}));
    EXPECT_TRUE(plain.seen.at(1).pose.value().translation().isApprox(Vec3(0.5, 0.25, 2.04)));
    EXPECT_NEAR(plain.seen[1].positionError(), 0.04, 1e-12);
    EXPECT_EQ(plain.fused.at(1).reference, "map");
    EXPECT_TRUE(rowsIn("dock").seen.at(1).pose.value().translation().isApprox(Vec3(1.5, 0.25, 1.04)));
    EXPECT_TRUE(rowsIn("dock").fused.at(1).truePose.value().translation().isApprox(Vec3(1.5, 0.25, 1)));
    EXPECT_TRUE(rowsIn("aruco_1").seen.at(1).pose.value().translation().isApprox(Vec3(0.5, -0.25, -0.03)));
    EXPECT_FALSE(rowsIn("aruco_9").seen.at(0).pose) << "an unseen marker's true pose must not be used";
    EXPECT_FALSE(rowsIn("aruco_9_4x4_50").seen.at(0).pose);
    EXPECT_EQ(failureOf([&] { rowsIn("dok"); }).message, "there is no frame 'dok'; did you mean 'dock'?");
}

TEST(MarkerReferences, TheAngleErrorIsTheRotationBetweenThePoses) {
    MarkerRow row{.pose = poseAt(Vec3::Zero(), {0, 0, 0.5})};
    EXPECT_TRUE(std::isnan(row.angleError()));
    row.truePose = poseAt(Vec3::Zero(), {0, 0, 0.2});
    EXPECT_NEAR(row.angleError(), 0.3, 1e-12);
}

TEST(MarkerChoice, TakesTheSmallestDictionaryThatHoldsTheIds) {
    const auto chosenFor = [](const MarkerSettings& settings, const std::vector<int>& ids, bool insists) {
        std::vector<GroundTruthMarker> truth;
        truth.reserve(ids.size());
        for (const int id : ids)
            truth.push_back({Dictionary::named("5x5_1000"), id, Pose::Identity()});
        std::string names;
        for (const Dictionary& dictionary : settings.dictionariesFor(truth, insists))
            names += dictionary.name;
        return names;
    };
    const MarkerSettings usual = markerSettingsWith({});
    EXPECT_EQ(chosenFor(usual, {3, 49}, true), "5x5_50");
    EXPECT_EQ(chosenFor(usual, {3, 50}, true), "5x5_100");
    EXPECT_EQ(chosenFor(usual, {}, true), "aruco_original");
    EXPECT_EQ(chosenFor(usual, {}, false), "");
    EXPECT_EQ(chosenFor(markerSettingsWith({{"dictionary", "none"}}), {3}, true), "");
    EXPECT_EQ(chosenFor(markerSettingsWith({{"dictionary", "tag25h9"}}), {3}, true), "apriltag_25h9");
}

TEST(MarkerChoice, OwnSizesLimitTheIdsUnlessThereIsASizeForAll) {
    EXPECT_TRUE(markerSettingsWith({{"sizes", "{4: 3cm}"}}).seeks(4));
    EXPECT_FALSE(markerSettingsWith({{"sizes", "{4: 3cm}"}}).seeks(5));
    EXPECT_TRUE(markerSettingsWith({{"sizes", "{4: 3cm}"}, {"size", "0.1"}}).seeks(5));
    EXPECT_EQ(markerSettingsWith({{"offsets", "{1: [1, 2, 3], 2: [4, 5, 6]}"}}).offsets.at(2), Vec3(4, 5, 6));
    EXPECT_EQ(markerSettingsWith({{"prefix", "tag_"}}).frameOf(Dictionary::named("4x4_50"), 7), "tag_7");
    for (const char* id : {"[-1]", "[1.5]", "[1000001]", "[x]"})
        EXPECT_THAT(failureOf([&] { markerSettingsWith({{"ids", id}}); }).message,
                    testing::HasSubstr("is not a marker's id"));
    EXPECT_EQ(failureOf([] { markerSettingsWith({{"dictionary", "9x9"}}); }).code, "value-invalid");
}

TEST(OverlayMarks, AMarkerGetsItsOutlineAndThreeAxes) {
    const Pinhole lens({100, 100, 100, 100, 49.5, 49.5});
    MarkerDetection marker = sightingFrom("c", Vec3::Zero(), {0, 0, 1}, 7);
    marker.corners = projectedCorners(lens, *marker.pose, {0.1, 0.1});
    std::vector<Mark> marks;
    addMarks(marker, &lens, marks);
    ASSERT_EQ(marks.size(), 4U);
    EXPECT_EQ(marks[0].text, "7");
    EXPECT_TRUE(marks[0].line.at(4).isApprox(Vec2(45, 45)));
    EXPECT_TRUE(marks[1].line.at(1).isApprox(Vec2(58, 50)));
    EXPECT_TRUE(marks[2].line.at(1).isApprox(Vec2(50, 42)));
}

} // namespace
} // namespace rigsight
