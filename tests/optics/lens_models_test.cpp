// Each lens model against its formula, the limits of what it sees, and the fits between models.

#include "core/base/random/rng.h"
#include "core/base/units.h"
#include "core/optics/beam_lens.h"
#include "core/optics/calibrated_lens.h"
#include "core/optics/distorted_lens.h"
#include "core/optics/fisheye_lens.h"
#include "core/optics/lens_window.h"
#include "core/optics/pinhole.h"
#include "core/optics/spherical_lens.h"
#include "tests/support/scratch.h"

#include <numeric>

namespace rigsight {
namespace {

/// An image of 201 by 101 pixels, whose principal point is the pixel (100, 50).
Calibration centredCalibration(double focal, std::vector<double> distortion = std::vector<double>(5)) {
    return {.width = 201,
            .height = 101,
            .fx = focal,
            .fy = focal,
            .cx = 100,
            .cy = 50,
            .distortion = std::move(distortion)};
}

Vec3 offAxisBy(double angle) {
    return {std::sin(angle), 0, std::cos(angle)};
}

void expectRay(const Lens& lens, const Vec2& pixel, const Vec3& ray) {
    EXPECT_LT((lens.rayThrough(pixel).value() - ray).norm(), 2e-5) << pixel.x() << ", " << pixel.y();
    EXPECT_LT((lens.project(3 * ray).value() - pixel).norm(), 1e-6) << pixel.x() << ", " << pixel.y();
}

TEST(LensIntrinsics, HaveTheLayoutOfCameraInfo) {
    const Calibration calibration{4, 2, 10, 20, 0.5, 1, 3};
    EXPECT_EQ(calibration.projectionMatrix(), (std::vector<double>{10, 3, 0.5, 0, 0, 20, 1, 0, 0, 0, 1, 0}));
    EXPECT_EQ(calibration.rectificationMatrix(), (std::vector<double>{1, 0, 0, 0, 1, 0, 0, 0, 1}));
    EXPECT_TRUE(calibration.normalisedOf({16.5, 41}).isApprox(Vec2(1, 2)));
    EXPECT_DOUBLE_EQ((Calibration{4, 5, 1, 1, 0.5, 3.5}).cornerRadius(), 5); // to the top right corner
}

TEST(LensChoice, FollowsTheDistortionModel) {
    Calibration calibration = centredCalibration(100);
    EXPECT_TRUE(lensFor(calibration)->keepsLinesStraight());
    calibration.distortion[4] = 0.1;
    EXPECT_FALSE(lensFor(calibration)->keepsLinesStraight());
    calibration.distortionModel = "fisheye";
    expectRay(*lensFor(calibration), {150, 50}, {std::tan(0.5), 0, 1});
    calibration.distortionModel = "omni";
    EXPECT_EQ(failureOf([&] { lensFor(calibration); }).code, "format-unknown");
}

TEST(LensChoice, LensesAreTheSameOnlyWithTheSameRays) {
    const auto makeAll = [] {
        const auto pinhole = std::make_shared<Pinhole>(centredCalibration(100));
        const auto distorted = std::make_shared<DistortedLens>(centredCalibration(100));
        return std::vector<std::shared_ptr<Lens>>{
            pinhole,
            distorted,
            std::make_shared<Pinhole>(centredCalibration(101)),
            std::make_shared<SphericalLens>(centredCalibration(100)),
            std::make_shared<FisheyeLens>(centredCalibration(100), kannalaBrandt({}), 2),
            std::make_shared<FisheyeLens>(centredCalibration(100), kannalaBrandt({}), 3),
            std::make_shared<LensWindow>(pinhole, 0, 10),
            std::make_shared<LensWindow>(pinhole, 10, 10),
            std::make_shared<LensWindow>(distorted, 0, 10),
            std::make_shared<BeamLens>(1, std::vector<Vec3f>(2, Vec3f::UnitX())),
            std::make_shared<BeamLens>(2, std::vector<Vec3f>(2, Vec3f::UnitX())),
            std::make_shared<BeamLens>(1, std::vector<Vec3f>(2, Vec3f::UnitY())),
        };
    };
    const auto first = makeAll();
    const auto second = makeAll();
    for (size_t i = 0; i < first.size(); ++i)
        for (size_t j = 0; j < second.size(); ++j)
            EXPECT_EQ(first[i]->sameAs(*second[j]), i == j) << i << " and " << j;
}

TEST(BrownConrady, StrongBarrelDistortionEndsWhereItWouldFold) {
    // r (1 - r² / 3) is greatest at r = 1, where it is 2/3.
    const DistortedLens lens(centredCalibration(100, {-1.0 / 3}));
    expectRay(lens, {100 + 50 * (1 - 0.25 / 3), 50}, {0.5, 0, 1});
    expectRay(lens, {100, 50}, {0, 0, 1});
    EXPECT_TRUE(lens.rayThrough({166, 50}));
    EXPECT_FALSE(lens.rayThrough({167, 50}));
    EXPECT_TRUE(lens.project({0.99, 0, 1}));
    EXPECT_FALSE(lens.project({1.01, 0, 1}));
    EXPECT_FALSE(lens.project({0, 0, -1}));
}

TEST(BrownConrady, TangentialTermsDoNotFoldAFarPointIntoTheImage) {
    // On the X axis the lens gives x + 3 p2 x², which turns back at x = -1 / (6 p2).
    const DistortedLens lens(centredCalibration(100, {0, 0, 0, 0.05}));
    EXPECT_TRUE(lens.project({-3.3, 0, 1}));
    EXPECT_FALSE(lens.project({-3.4, 0, 1}));
}

TEST(BrownConrady, ARayDoesNotDependOnItsBatch) {
    const DistortedLens lens(centredCalibration(150, {-0.2, 0.05, 0.01, -0.02, 0.01}));
    std::vector<float> x(150);
    std::iota(x.begin(), x.end(), 0.0F);
    const std::vector<float> y(x.size(), 7);
    std::array<std::vector<float>, 3> rays{x, x, x};
    lens.raysThrough(x, y, rays[0].data(), rays[1].data(), rays[2].data());
    for (size_t i = 0; i < x.size(); ++i)
        EXPECT_EQ(lens.rayThrough({x[i], 7}).value(), Vec3(rays[0][i], rays[1][i], rays[2][i])) << i;
}

TEST(BrownConrady, DistortionAboutAnotherCentreIsFittedWithinAFractionOfAPixel) {
    const Calibration stated = centredCalibration(200, {-0.1, 0.02, 0, 0, 0});
    EXPECT_EQ(withDistortionAbout(stated, {100, 50}), stated);
    const DistortedLens fitted(withDistortionAbout(stated, {104, 47}));
    Rng rng(2);
    for (int round = 0; round < 50; ++round) {
        const Vec2 ideal{rng.between(-0.45, 0.45), rng.between(-0.22, 0.22)};
        const Vec2 fromCentre = ideal - Vec2(4, -3) / 200;
        const double rr = fromCentre.squaredNorm();
        const Vec2 pixel = Vec2(104, 47) + 200 * fromCentre * (1 - 0.1 * rr + 0.02 * rr * rr);
        EXPECT_LT((fitted.project({ideal.x(), ideal.y(), 1}).value() - pixel).norm(), 0.02);
    }
}

TEST(FisheyeRays, AWideLensMeasuresRangeAndSeesBehindUpToItsCutoff) {
    const FisheyeLens lens(centredCalibration(40), kannalaBrandt({}), 2);
    EXPECT_DOUBLE_EQ(lens.depthOf({3, 0, -4}), 5);
    expectRay(lens, {100, 50}, {0, 0, 1});
    expectRay(lens, {100 + 40 * 1.99, 50}, offAxisBy(1.99));
    expectRay(lens, {100, 10}, {0, -std::sin(1), std::cos(1)});
    EXPECT_FALSE(lens.rayThrough({100 + 40 * 2.01, 50}));
    EXPECT_FALSE(lens.project(offAxisBy(2.01)));
    EXPECT_FALSE(lens.project(Vec3::Zero()));
}

TEST(FisheyeRays, ALensNarrowerThanAHalfSpaceMeasuresDepth) {
    EXPECT_DOUBLE_EQ(FisheyeLens(centredCalibration(40), kannalaBrandt({}), 1.56).depthOf({3, 0, 4}), 4);
    EXPECT_TRUE(FisheyeLens(centredCalibration(40), kannalaBrandt({}), 1.5707).measuresRange());
    EXPECT_FALSE(FisheyeLens(centredCalibration(100), kannalaBrandt({}), 3).measuresRange());
}

TEST(FisheyeRays, AnyCurveIsGivenKannalaBrandtCoefficients) {
    const auto fitOf = [](const RadiusAt& curve) {
        return FisheyeLens(centredCalibration(100, {}), curve, 3).calibration();
    };
    const Calibration exact = fitOf(kannalaBrandt({0.1, -0.02, 0.003, -0.0004}));
    EXPECT_EQ(exact.distortionModel, "equidistant");
    EXPECT_THAT(exact.distortion,
                testing::Pointwise(testing::DoubleNear(1e-10), {0.1, -0.02, 0.003, -0.0004}));
    // The Taylor series of the equisolid curve.
    EXPECT_THAT(fitOf([](double angle) { return 2 * std::sin(angle / 2); }).distortion,
                testing::Pointwise(testing::DoubleNear(1e-8),
                                   {-1.0 / 24, 1.0 / 1920, -1.0 / 322560, 1.0 / 92897280}));
}

TEST(RadialCurves, AreInvertedUpToTheirFold) {
    const RadiusAt sine = [](double angle) { return std::sin(angle); };
    EXPECT_NEAR(foldAngleOf(sine, 3), pi / 2, 3.0 / 2048);
    EXPECT_EQ(foldAngleOf(sine, 1), 1);
    EXPECT_NEAR(angleAtRadius(sine, 0.5, 1), pi / 6, 1e-14);
    EXPECT_EQ(angleAtRadius(sine, 2, 1), 1);
    const AngleTable table(sine, 1.5);
    for (int step = 0; step < 99; ++step) {
        const float radius = static_cast<float>(step) / 100;
        EXPECT_NEAR(table.directionAt(radius)[1], std::sqrt(1 - radius * radius), 2e-6);
    }
    EXPECT_NEAR(table.directionAt(5)[1], std::cos(1.5), 1e-5);
}

TEST(PanoramaRays, ColumnsAreLongitudeAndRowsLatitude) {
    const SphericalLens lens(centredCalibration(100 / pi));
    EXPECT_EQ(lens.calibration().distortionModel, "equirectangular");
    EXPECT_TRUE(lens.calibration().distortion.empty());
    expectRay(lens, {150, 50}, {1, 0, 0});
    expectRay(lens, {25, 75}, {-0.5, std::sqrt(0.5), -0.5});
    EXPECT_TRUE(lens.rayThrough({100, 0}));
    EXPECT_FALSE(lens.rayThrough({100, -0.4}));
}

TEST(PanoramaRays, ANarrowPanoramaMeasuresDepth) {
    const SphericalLens lens(centredCalibration(100));
    expectRay(lens, {150, 70}, {std::tan(0.5), std::tan(0.2) / std::cos(0.5), 1});
    EXPECT_FALSE(lens.project({1, 0, -1}));
}

TEST(LensWindows, ShiftTheRowsAndStretchTheRays) {
    const LensWindow window(std::make_shared<Pinhole>(centredCalibration(100)), 60, 20, {2, 4});
    expectRay(window, {110, 5}, {0.2, 0.6, 1});
    EXPECT_EQ(window.height(), 20);
    EXPECT_EQ(window.calibration().cameraMatrix(), (std::vector<double>{50, 0, 100, 0, 25, -10, 0, 0, 1}));
    EXPECT_FALSE(window.project({0, 0, -1}));
    EXPECT_FALSE(window.measuresRange());
}

TEST(BeamTables, AreReadRowByRow) {
    const BeamLens lens(3, {{1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 5, 6}, {7, 0, 0}, {8, 0, 0}});
    EXPECT_EQ(lens.height(), 2);
    EXPECT_EQ(lens.rayThrough({2, 0}).value(), Vec3(3, 0, 0));
    EXPECT_EQ(lens.rayThrough({0, 1}).value(), Vec3(4, 5, 6));
    EXPECT_FALSE(lens.project({1, 0, 0}));
    EXPECT_TRUE(lens.measuresRange());
}

} // namespace
} // namespace rigsight
