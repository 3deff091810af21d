// Reading and writing the calibration files of ROS, OpenCV and Kalibr.

#include "core/base/units.h"
#include "core/optics/calibration_files.h"
#include "tests/support/scratch.h"

#include <fmt/core.h>
#include <opencv2/core.hpp>

namespace rigsight {
namespace {

class CalibrationFormats : public testing::Test {
protected:
    Calibration read(const std::string& text, const std::string& camera = "") const {
        return readCalibration(scratch.write("c", text), camera);
    }

    std::string errorOf(const std::string& text, const std::string& camera = "") const {
        const Diagnostic failure = failureOf([&] { read(text, camera); });
        EXPECT_EQ(failure.code, "calibration-invalid");
        return fmt::format("{}: {}", failure.where.line, failure.message);
    }

    Scratch scratch;
    const std::string matrix = "camera_matrix: [500, 0, 320, 0, 510, 240, 0, 0, 1]\n";
    const Calibration sample{640, 480, 500, 510, 320, 240, 0, "plumb_bob", {-0.2, 0.1, 1e-5, 0.002, 0}};
};

TEST_F(CalibrationFormats, WhatOpenCvWritesIsRead) {
    for (const char* name : {"c.yml", "c.xml"}) {
        cv::FileStorage file((scratch / name).string(), cv::FileStorage::WRITE);
        file << "imageSize" << cv::Size(640, 480) << "cameraMatrix"
             << cv::Mat(sample.cameraMatrix()).reshape(1, 3) << "distCoeffs" << cv::Mat(sample.distortion);
        file.release();
        EXPECT_EQ(readCalibration(scratch / name), sample) << name;
        EXPECT_TRUE(camerasIn(scratch / name).empty());
    }
}

TEST_F(CalibrationFormats, OpenCvReadsWhatIsWritten) {
    const cv::FileStorage file(calibrationText(sample, "opencv", "a: b"),
                               cv::FileStorage::READ | cv::FileStorage::MEMORY);
    EXPECT_EQ(static_cast<int>(file["image_height"]), 480);
    EXPECT_EQ(file["camera_name"].string(), "a: b");
    EXPECT_EQ(file["camera_matrix"].mat().at<double>(1, 2), 240);
    EXPECT_EQ(file["distortion_coefficients"].mat().at<double>(0, 2), 1e-5);
    EXPECT_TRUE(file["projection_matrix"].empty());
}

TEST_F(CalibrationFormats, EachReadsBackWhatItHolds) {
    for (const std::string& format : calibrationFormats())
        EXPECT_EQ(read(calibrationText(sample, format, "c")), sample) << format;
    Calibration rectified = sample;
    rectified.skew = 2;
    rectified.rectification = {0, -1, 0, 1, 0, 0, 0, 0, 1};
    rectified.projection = {400, 0, 300, -40, 0, 400, 200, 0, 0, 0, 1, 0};
    for (const char* format : {"ros", "opencv"})
        EXPECT_EQ(read(calibrationText(rectified, format, "c")), rectified) << format;
}

TEST_F(CalibrationFormats, AStereoFileHasTwoCamerasAndItsRIsNoRectification) {
    const std::string stereo = "M1: [[1, 0, 2], [0, 3, 4], [0, 0, 1]]\nD1: [0.1]\nK2: [5, 0, 6, 0, 7, 8, 0, "
                               "0, 1]\nD2: [0.2]\nR: [0, -1, 0, 1, 0, 0, 0, 0, 1]\n";
    EXPECT_EQ(read(stereo), (Calibration{0, 0, 1, 3, 2, 4, 0, "plumb_bob", {0.1, 0, 0, 0, 0}}));
    EXPECT_EQ(read(stereo, "2"), (Calibration{0, 0, 5, 7, 6, 8, 0, "plumb_bob", {0.2, 0, 0, 0, 0}}));
    EXPECT_THAT(camerasIn(scratch / "c"), testing::ElementsAre("1", "2"));
    EXPECT_EQ(errorOf(stereo, "3"), "1: the file has no camera '3'; it has 1 and 2");
    EXPECT_EQ(errorOf(matrix, "2"), "1: the file has no camera '2'; it has only one");
}

TEST_F(CalibrationFormats, TheCoefficientsThatAreNotZeroChooseTheModel) {
    EXPECT_EQ(read(matrix + "D: [1, 2, 3, 4, 5, 0, 0, 0, 0, 0, 0, 0]").distortionModel, "plumb_bob");
    EXPECT_EQ(read(matrix + "D: [1, 2, 3, 4, 5, 6]").distortionModel, "rational_polynomial");
    EXPECT_EQ(read(matrix + "distortion_model: none").distortion, std::vector<double>(5));
    for (const char* model : {"distortion_model: Equi", "distortion_model: fisheye", "fisheye_model: 1"}) {
        EXPECT_EQ(read(fmt::format("{}D: [1, 2, 3, 4]\n{}", matrix, model)).distortionModel, "equidistant");
        EXPECT_FALSE(mayBeFisheye(scratch / "c"));
    }
    EXPECT_TRUE(mayBeFisheye(scratch.write("c", matrix + "D: [1, 2, 3, 4]")));
    EXPECT_FALSE(mayBeFisheye(scratch.write("c", matrix + "D: [0, 0, 0, 0]")));
    EXPECT_FALSE(mayBeFisheye(scratch.write("c", matrix + "D: [1, 2, 3, 4, 0]")));
}

TEST_F(CalibrationFormats, AMistakeInTheMatrixNamesItsLine) {
    EXPECT_EQ(errorOf("just text"), "1: this is not a ROS, OpenCV or Kalibr calibration");
    EXPECT_EQ(errorOf("D: [0]"), "1: the file has no camera_matrix");
    EXPECT_EQ(errorOf("D: [0]\nK: [1, 2]"), "2: camera_matrix is not 9 numbers");
    EXPECT_EQ(errorOf("D: [0]\nK: [2e9, 0, 1, 0, 1, 1, 0, 0, 1]"), "2: camera_matrix is not 9 numbers");
    EXPECT_EQ(errorOf("D: [0]\nK: [500,5, 0, 1, 0, 1, 1, 0, 0, 1]"),
              "2: camera_matrix has 10 numbers where 9 are needed; check for a decimal comma");
    EXPECT_EQ(errorOf("<s>\n\n<K>500,5 0 1 0 1 1 0 0 1</K></s>"),
              "3: camera_matrix has a decimal comma; write a point");
    EXPECT_EQ(errorOf("D: [0]\ncamera_matrix: [0, 0, 0, 0, 0, 0, 0, 0, 0]"),
              "2: the focal lengths must be above 0; is this camera calibrated?");
    EXPECT_THAT(errorOf("D: [0]\nK: [500, 0, 0, 0, 500, 0, 320, 240, 1]"),
                testing::EndsWith("which is 320 240 1; it may be transposed, as MATLAB writes it"));
}

TEST_F(CalibrationFormats, AMistakeInTheDistortionNamesItsLine) {
    EXPECT_THAT(errorOf(matrix), testing::StartsWith("1: the file has no distortion_coefficients"));
    EXPECT_THAT(errorOf(matrix + "distortion_model: fov"),
                testing::StartsWith("2: the distortion model 'fov' is not"));
    EXPECT_THAT(errorOf(matrix + "D: [1, 2, 3, 4, 5, 6, 7, 8, 9]"),
                testing::StartsWith("2: the coefficients past the eighth"));
    EXPECT_EQ(errorOf(matrix + "D: [1, 2, 3, 4, 5]\nfisheye_model: 1"), "2: a fisheye has four coefficients");
    EXPECT_THAT(errorOf(matrix + "D: {rows: 1, cols: 2, data: [0,1, 0]}"),
                testing::HasSubstr("3 numbers where 2 are needed"));
}

TEST_F(CalibrationFormats, AKalibrChainHasEachCamerasPoseFromThePreviousAndItsOverlaps) {
    // Each view is 65° wide, so only the first two overlap.
    Calibration wide = sample;
    wide.fx = 501;
    const std::string chain = kalibrChainText({{sample, Pose::Identity(), "/a"},
                                               {wide, poseAt({0.1, 0, 0}), "/b"},
                                               {sample, poseAt({0, 0, 0}, {0, 66 * degree, 0}), "/c"}});
    EXPECT_THAT(chain,
                testing::HasSubstr("  distortion_coeffs: [-0.2, 0.1, 1.0e-05, 0.002]\n  resolution: [640, "
                                   "480]\n  rostopic: \"/b\"\n  cam_overlaps: [0]\n  T_cn_cnm1:\n  - [1.0, "
                                   "0.0, 0.0, -0.1]\n  - [0.0, 1.0, 0.0, 0.0]\n"));
    EXPECT_THAT(chain, testing::HasSubstr("\"/c\"\n  cam_overlaps: []\n"));
    EXPECT_EQ(read(chain, "cam1"), wide);
    EXPECT_THAT(camerasIn(scratch / "c"), testing::ElementsAre("cam0", "cam1", "cam2"));
    EXPECT_THAT(errorOf(chain, "cam3"), testing::HasSubstr("no camera 'cam3'"));
    EXPECT_THAT(errorOf("cam0:\n  intrinsics: [1]\n  camera_model: omni"),
                testing::StartsWith("3: the camera model is 'omni'"));
}

TEST_F(CalibrationFormats, ALensThatAFormatCannotHoldIsRefused) {
    std::vector<Calibration> lenses(3, sample);
    lenses[0].skew = 1;
    lenses[1].distortion[4] = 0.1;
    lenses[2].distortion.clear();
    for (const Calibration& lens : lenses)
        EXPECT_EQ(failureOf([&] { kalibrChainText({{lens}}); }).code, "export-unsupported");
    EXPECT_EQ(failureOf([&] { calibrationText(lenses[2], "ros", "c"); }).code, "export-unsupported");
}

} // namespace
} // namespace rigsight
