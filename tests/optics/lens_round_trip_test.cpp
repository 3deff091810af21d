#include "core/base/random/rng.h"
#include "core/optics/calibrated_lens.h"
#include "core/optics/calibration_files.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>
#include <opencv2/calib3d.hpp>

namespace rigsight {
namespace {

class EachDistortionModel : public testing::TestWithParam<std::string> {
protected:
    static Calibration calibration() {
        const std::map<std::string, std::vector<double>> coefficients{
            {"plumb_bob", {-0.2, 0.05, 0.001, -0.002, 0.01}},
            {"rational_polynomial", {0.3, -0.1, 0.001, -0.002, 0.01, 0.4, -0.05, 0.02}},
            {"equidistant", {-0.02, 0.01, -0.003, 0.001}}};
        return {.width = 640,
                .height = 480,
                .fx = 500,
                .fy = 505,
                .cx = 322,
                .cy = 236,
                .distortionModel = GetParam(),
                .distortion = coefficients.at(GetParam())};
    }
};

TEST_P(EachDistortionModel, APixelsRayProjectsBackThereInOpenCv) {
    const Calibration own = calibration();
    const auto lens = lensFor(own);
    const cv::Matx33d k(own.cameraMatrix().data());
    Rng rng(10);
    for (int round = 0; round < 200; ++round) {
        const Vec2 pixel{rng.between(0, 639), rng.between(0, 479)};
        const Vec3 ray = lens->rayThrough(pixel).value();
        const std::vector<cv::Point3d> points{{ray.x(), ray.y(), ray.z()}};
        std::vector<cv::Point2d> seen;
        if (GetParam() == "equidistant")
            cv::fisheye::projectPoints(points, seen, cv::Vec3d(), cv::Vec3d(), k, own.distortion);
        else
            cv::projectPoints(points, cv::Vec3d(), cv::Vec3d(), k, own.distortion, seen);
        EXPECT_LT((Vec2(seen[0].x, seen[0].y) - pixel).norm(), 0.01);
        EXPECT_LT((lens->project(3 * ray).value() - pixel).norm(), 0.01);
    }
}

TEST_P(EachDistortionModel, ARosCalibrationFileReadsBackTheSame) {
    const Scratch scratch;
    const Calibration read =
        readCalibration(scratch.write("c.yaml", calibrationText(calibration(), "ros", "camera")));
    EXPECT_EQ(read.cameraMatrix(), calibration().cameraMatrix());
    EXPECT_EQ(read.distortionModel, GetParam());
    EXPECT_EQ(read.distortion, calibration().distortion);
}

INSTANTIATE_TEST_SUITE_P(Lenses, EachDistortionModel,
                         testing::Values("plumb_bob", "rational_polynomial", "equidistant"));

} // namespace
} // namespace rigsight
