// What the randomisers are built from: footprints, hulls, even samples, photos and the roles of models.

#include "core/base/png.h"
#include "core/base/units.h"
#include "core/scenes/asset_folders.h"
#include "core/scenes/ground.h"
#include "core/scenes/patterns.h"
#include "core/scenes/resting_poses.h"
#include "core/scenes/variation.h"
#include "tests/support/datasets.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Footprint footprintAround(const std::vector<Vec3>& points) {
    Footprint footprint;
    for (const Vec3& point : points)
        footprint.extend(point);
    return footprint;
}

TEST(Footprints, AreWithinAGapOnlyBelowTheirDistance) {
    const Footprint square = footprintAround({{0, 0, 5}, {1, 0, 0}, {1, 1, 0}, {0, 1, -5}});
    EXPECT_TRUE(square.movedBy({2, -3}).bounds().isApprox(Eigen::AlignedBox2d(Vec2(2, -3), Vec2(3, -2))));
    for (const auto& [offset, distance] :
         {std::pair{Vec2(1.5, 0), 0.5}, {Vec2(0, -3), 2.0}, {Vec2(-2, 2), std::numbers::sqrt2}}) {
        EXPECT_TRUE(square.isWithin(distance + 1e-6, square.movedBy(offset)));
        EXPECT_FALSE(square.isWithin(distance - 1e-6, square.movedBy(offset)));
    }
    const Footprint diagonal = footprintAround({{0, 0, 0}, {9, 9, 0}});
    EXPECT_FALSE(diagonal.isWithin(0.7, diagonal.movedBy({1, 0}))) << "their bounding boxes overlap";
}

TEST(ConvexSolids, ARegularTetrahedronRestsEquallyOnItsFaces) {
    const TriangleMesh open{
        .positions = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}, {0.1F, 0, 0}, {1, 1, 1}},
        .triangles = {{0, 1, 2}}};
    const ConvexSolid solid = convexSolidOf(open);
    EXPECT_EQ(solid.corners.size(), 4U);
    ASSERT_EQ(solid.restingPoses.size(), 4U);
    for (const RestingPose& pose : solid.restingPoses) {
        EXPECT_NEAR(pose.chance, 0.25, 1e-9);
        EXPECT_NEAR(pose.down.prod(), -std::pow(3, -1.5), 1e-9) << "each face is opposite a corner";
    }
}

TEST(ConvexSolids, ASheetLiesOnItsBack) {
    TriangleMesh sheet{.positions = {{0, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .triangles = {{0, 1, 2}}};
    const std::vector<RestingPose> poses = convexSolidOf(sheet).restingPoses;
    ASSERT_EQ(poses.size(), 1U);
    EXPECT_EQ(poses[0].down, Vec3(-1, 0, 0));
    appendTriangles(sheet, TriangleMesh(sheet));
    EXPECT_THAT(sheet.triangles.at(1), ElementsAre(3U, 4U, 5U));
}

TEST(FrameSamples, CoverTheirRangeMoreEvenlyThanChance) {
    for (const size_t series : {0, 3, 15}) {
        std::array<int, 10> bins{};
        for (uint64_t number = 0; number < 1000; ++number)
            ++bins.at(static_cast<size_t>(Variation{7, number}.lowDiscrepancySample("x", series) * 10));
        for (const int count : bins)
            EXPECT_NEAR(count, 100, 5) << series; // random draws would deviate by 9.5
    }
    EXPECT_NE((Variation{7, 0}.lowDiscrepancySample("x", 16)),
              (Variation{7, 0}.lowDiscrepancySample("x", 17)));
    EXPECT_NE((Variation{7, 0}.lowDiscrepancySample("x", 0)), (Variation{8, 0}.lowDiscrepancySample("x", 0)));
}

TEST(RandomSurfaces, PaintsStayInRangeAndPatternsRepeatWithTheirSeed) {
    Rng rng(1);
    double brightest = 0;
    for (int i = 0; i < 300; ++i) {
        const Material paint = randomPaint(rng);
        ASSERT_THAT(paint.diffuse.maxCoeff(),
                    testing::AllOf(testing::Ge(std::pow(0.22, 2.2)), testing::Le(std::pow(0.95, 2.2))));
        ASSERT_THAT(paint.roughness, testing::AllOf(testing::Ge(0.25F), testing::Le(0.8F)));
        brightest = std::max<double>(brightest, paint.diffuse.maxCoeff());
    }
    EXPECT_GT(brightest, 0.85);
    std::array rngs{Rng(3), Rng(3)};
    const auto first = randomPattern(rngs[0]);
    const auto second = randomPattern(rngs[1]);
    EXPECT_TRUE(std::ranges::equal(first->image().pixels(), second->image().pixels()));
    EXPECT_GT(std::set(first->image().pixels().begin(), first->image().pixels().end()).size(), 20U);
}

TEST(PhotoFolders, PassOverWhatCannotBeReadAndNeedOneThatCan) {
    const Scratch scratch;
    const auto refusal = [&] {
        return failureOf([&] { const Photos photos(scratch.folder(), {"p.yaml", 4}); });
    };
    scratch.write("notes.txt", "text");
    EXPECT_THAT(refusal().message, testing::EndsWith("holds no readable JPEG, PNG, BMP, TIFF or WebP image"));
    scratch.write("z.png", "damaged");
    EXPECT_THAT(refusal().message, HasSubstr(". z.png: the photo is skipped: "));
    EXPECT_EQ(refusal().where, (SourceLocation{"p.yaml", 4}));
    const Image<uint8_t> grey(3, 2, 9);
    scratch.write("sub/a.png", pngFileOf({3, 2, 1, 1, grey.data()}));
    const Photos photos(scratch.folder(), {});
    EXPECT_THAT(photos.files(), ElementsAre(scratch / "sub/a.png", scratch / "z.png"));
    Diagnostics problems;
    EXPECT_EQ(photos.at(1, problems)->image().width(), 3);
    EXPECT_THAT(textsOf(problems), ElementsAre(HasSubstr("z.png: warning: the photo is skipped")));
}

class ModelRoles : public testing::Test {
protected:
    /// The models are the table, three labelled cubes, a rock and the rig, in that order.
    SceneRoles rolesWith(const std::string& randomise, const std::string& more = "") {
        document = openWithProject(scratch,
                                   prop("table", "1 2 0.4 0 0 0", boxOf("4 2 0.8")) +
                                       prop("a", "9 0 0 0 0 0", boxOf("0.1 0.1 0.1"), "", 1) +
                                       prop("b", "9 1 0 0 0 0", boxOf("0.2 0.2 0.2"), "", 1) +
                                       prop("c", "9 2 0 0 0 0", boxOf("0.4 0.4 0.4"), "", 1) +
                                       prop("rock", "9 3 0 0 0 0", boxOf("1 1 1")) +
                                       rig(sensorXml("s", "camera")) + more,
                                   "randomise: {" + randomise + "}");
        return {document->snapshot().world,
                *document->assets(),
                *document->world().datasetConfig,
                {document->world().sensors.data()}};
    }

    Scratch scratch;
    std::optional<Document> document;
};

TEST_F(ModelRoles, FollowFromLabelsSensorsAndTheConfiguration) {
    const SceneRoles plain = rolesWith("colours: ");
    EXPECT_THAT(plain.labelled, ElementsAre(1, 2, 3));
    EXPECT_THAT(plain.scenery, ElementsAre(0, 4));
    EXPECT_THAT(plain.carriers, ElementsAre(5));
    EXPECT_NEAR(plain.objectSize, 0.2, 1e-6);
    const SceneRoles roles = rolesWith("scatter: {surface: table}, distractors: {models: [rock, a]}");
    EXPECT_EQ(roles.surface, 0);
    EXPECT_THAT(roles.scattered, ElementsAre(2, 3));
    EXPECT_THAT(roles.scenery, ElementsAre(0));
    EXPECT_NEAR(roles.objectSize, 0.4, 1e-6);
}

TEST_F(ModelRoles, MistakesSayWhatIsWrong) {
    const std::string more =
        "<model name='outer'><link name='l'/><model name='inner'><link name='l'/></model></model>";
    for (const auto& entry : std::map<std::string, std::string>{
             {"scatter: {models: [inner]}", "is nested in another model"},
             {"scatter: , distractors: {models: [a, b, c]}", "has nothing to scatter"},
             {"scatter: {models: [outer]}", "cannot hold 'outer'"},
             {"scatter: {surface: table, models: [table]}", "cannot hold 'table'"},
             {"scatter: {surface: outer}", "nothing can lie on it"},
             {"scatter: {surface: table, centre: [9, 9, 0], area: [1, 1]}", "off the surface"}})
        EXPECT_THAT(failureOf([&] { const Ground ground(rolesWith(entry.first, more)); }).message,
                    HasSubstr(entry.second));
}

TEST_F(ModelRoles, TheGroundIsTheAreaWithinTheSurface) {
    const Ground ground(rolesWith("scatter: {surface: table, centre: [2.5, 2, 0.9], area: [2, 1]}"));
    EXPECT_TRUE(ground.centre().isApprox(Vec3(2.25, 2, 0.8), 1e-5));
    EXPECT_TRUE(ground.size().isApprox(Vec2(1.5, 1), 1e-6));
    std::vector<Footprint> taken;
    Rng rng(1);
    const auto placeRod = [&](double length, double gap) {
        return ground.findRoom({{0, 0, -1}, {length, 0, -1}}, Eigen::Matrix3d::Identity(), gap, taken, rng);
    };
    EXPECT_FALSE(placeRod(1.51, 0));
    EXPECT_NEAR(placeRod(1.49, 0).value().translation().z(), 1.8 + 2e-4 * 1.49, 1e-5);
    EXPECT_FALSE(placeRod(1, 1));
    EXPECT_EQ(taken.size(), 1U);
}

TEST_F(ModelRoles, ASolidTiltsWithAnySlopeUpToTheSteepest) {
    const auto placeOn = [&](const Vec3& rpy) {
        const Ground ground(
            rolesWith("scatter: {surface: ramp, area: [1, 1]}",
                      prop("ramp", fmt::format("-20 0 0 {} {} 0", rpy.x(), rpy.y()), boxOf("6 6 0.1"))));
        std::vector<Footprint> taken;
        Rng rng(1);
        return ground.findRoom({{0, 0, 0}, {0.3, 0, 0}, {0, 0.2, 0}}, Eigen::Matrix3d::Identity(), 0, taken,
                               rng);
    };
    for (const Vec3& rpy : {Vec3(0.2, -0.3, 0), Vec3(0, std::atan(0.59), 0)}) {
        const Pose rampFromSolid = poseAt({-20, 0, 0}, rpy).inverse() * placeOn(rpy).value();
        EXPECT_TRUE(rampFromSolid.linear().col(2).isApprox(Vec3::UnitZ(), 1e-4));
        EXPECT_NEAR(rampFromSolid.translation().z(), 0.05 + 2e-4 * 0.3, 2e-5);
    }
    EXPECT_FALSE(placeOn({0, std::atan(0.61), 0}));
}

} // namespace
} // namespace rigsight
