// Every lens, as a file states it, against itself and against OpenCV.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/sensors/calibration_edits.h"
#include "core/optics/calibration_files.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/lens_choice.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

#include <random>

namespace rigsight {
namespace {

using testing::HasSubstr;

const std::string size = "<image><width>640</width><height>480</height></image>";
const std::string offCentre =
    "<lens><intrinsics><fx>420</fx><fy>405</fy><cx>300.5</cx><cy>251.5</cy><s>0</s></intrinsics></lens>";
const std::string brown =
    "<distortion><k1>-0.28</k1><k2>0.09</k2><k3>-0.008</k3><p1>0.004</p1><p2>-0.003</p2></distortion>";
const std::string fisheye =
    own("lens", "<model>fisheye</model><fisheye_k1>-0.03</fisheye_k1><fisheye_k2>0.006</"
                "fisheye_k2><fisheye_k3>-0.001</fisheye_k3>"
                "<fisheye_k4>0.0001</fisheye_k4>") +
    "<lens><intrinsics><fx>190</fx><fy>185</fy><cx>322.5</cx><cy>236.5</cy></intrinsics></lens>";

std::string cameraXml(const std::string& type, const std::string& lens, const std::string& name = "s") {
    return fmt::format("<sensor name='{}' type='{}'><camera>{}{}</camera></sensor>", name, type, size, lens);
}

std::shared_ptr<const Lens> lensIn(const Document& document) {
    const Sensor& sensor = document.world().sensors.at(0);
    return lensOf({kindOf(sensor), sensor.settings});
}

std::shared_ptr<const Lens> lensFrom(const std::string& lens, const std::string& type = "camera") {
    const Document document = openText(Scratch(), worldOf(rig(cameraXml(type, lens))));
    EXPECT_FALSE(document.snapshot().problems.hasErrors()) << document.snapshot().problems[0].text();
    return lensIn(document);
}

std::string wide(const std::string& mapping, const std::string& more = "") {
    return own("lens", "<model>wide_angle</model>") + "<horizontal_fov>3</horizontal_fov><lens><type>" +
           mapping + "</type>" + more + "</lens>";
}

/// What OpenCV makes of the numbers in the file, not of the lens.
struct Oracle {
    std::string xml;
    cv::Matx33d k;
    std::vector<double> d;
    bool isFisheye = false;

    Vec2 project(const Vec3& point) const {
        const std::vector<cv::Point3d> points{{point.x(), point.y(), point.z()}};
        std::vector<cv::Point2d> pixels;
        if (isFisheye)
            cv::fisheye::projectPoints(points, pixels, cv::Vec3d(), cv::Vec3d(), k, d);
        else
            cv::projectPoints(points, cv::Vec3d(), cv::Vec3d(), k, d, pixels);
        return {pixels[0].x, pixels[0].y};
    }
};

const cv::Matx33d offCentreK(420, 0, 300, 0, 405, 251, 0, 0, 1);
const std::vector<Oracle> oracles{
    {offCentre + brown, offCentreK, {-0.28, 0.09, 0.004, -0.003, -0.008}},
    {offCentre + "<distortion><k1>0.6</k1><k2>0.05</k2><p1>0.001</p1></distortion>" +
         own("lens", "<k4>0.9</k4><k5>0.02</k5><k6>0.01</k6>"),
     offCentreK,
     {0.6, 0.05, 0.001, 0, 0, 0.9, 0.02, 0.01}},
    {fisheye, {190, 0, 322, 0, 185, 236, 0, 0, 1}, {-0.03, 0.006, -0.001, 0.0001}, true},
    {wide("equidistant"), {320 / 1.5, 0, 319.5, 0, 320 / 1.5, 239.5, 0, 0, 1}, {0, 0, 0, 0}, true},
    {offCentre, offCentreK, {0, 0, 0, 0, 0}}};

TEST(Lenses, AllTakeAPixelToARayAndBackWithinAHundredth) {
    std::vector<std::string> lenses{
        replaceAll(offCentre, "<s>0", "<s>6") + brown,
        replaceAll(fisheye, "</intrinsics>", "<s>3</s></intrinsics>"),
        own("lens", "<model>equirectangular</model>") + "<horizontal_fov>6.2831853</horizontal_fov>",
        "<horizontal_fov>2.8</horizontal_fov>",
        "<distortion><k1>0.5</k1><k2>0.3</k2></distortion>",
        wide("custom", "<custom_function><c1>1.05</c1><c2>4</c2><f>1</f><fun>tan</fun></custom_function>")};
    for (const char* mapping : {"stereographic", "equisolid_angle", "orthographic", "gnomonical"})
        lenses.push_back(wide(mapping, "<cutoff_angle>3.1415</cutoff_angle>"));
    for (const Oracle& oracle : oracles)
        lenses.push_back(oracle.xml);
    for (const std::string& xml : lenses) {
        const auto lens = lensFrom(xml);
        int lit = 0;
        for (int y = 0; y < 480; y += 7) {
            for (int x = 0; x < 640; x += 7) {
                const auto ray = lens->rayThrough({x, y});
                lit += ray ? 1 : 0;
                ASSERT_LT(ray ? (lens->project(*ray * 3).value() - Vec2(x, y)).norm() : 0, 0.01)
                    << xml << x << " " << y;
            }
        }
        EXPECT_GT(lit, 69 * 92 / 2) << xml;
    }
}

TEST(Lenses, ProjectAsOpenCvDoesUpTo80DegreesOffTheAxis) {
    std::mt19937 random(7); // NOLINT(cert-msc32-c,cert-msc51-cpp)
    std::uniform_real_distribution<double> share;
    for (const Oracle& oracle : oracles) {
        const auto lens = lensFrom(oracle.xml);
        double widest = 0;
        for (int i = 0; i < 3000; ++i) {
            const double off = 80 * degree * share(random);
            const double around = 2 * pi * share(random);
            const Vec3 point(std::sin(off) * std::cos(around), std::sin(off) * std::sin(around),
                             std::cos(off));
            // Far outside the image a polynomial folds back, and OpenCV's formula with it.
            if (const auto pixel = lens->project(point * 2)) {
                ASSERT_LT((*pixel - oracle.project(point)).norm(), 1e-6 * (1 + pixel->norm())) << oracle.xml;
                widest = std::max(widest, off);
            }
        }
        EXPECT_GT(widest, (oracle.isFisheye ? 79 : 50) * degree) << oracle.xml;
    }
}

TEST(Lenses, WideAngleMappingsAndAPanoramaPutARayWhereTheirFormulasSay) {
    const Vec3 ray(std::sin(1.0), 0, std::cos(1.0));
    for (const auto& [mapping, share] : {std::pair{"stereographic", std::tan(0.5) / std::tan(0.75)},
                                         {"equisolid_angle", std::sin(0.5) / std::sin(0.75)},
                                         {"orthographic", std::sin(1.0) / std::sin(1.5)},
                                         {"gnomonical", std::tan(1.0) / std::tan(1.5)}})
        EXPECT_NEAR(lensFrom(wide(mapping))->project(ray)->x(), 319.5 + 320 * share, 1e-6) << mapping;
    EXPECT_FALSE(lensFrom(wide("equidistant", "<cutoff_angle>0.99</cutoff_angle>"))->project(ray));

    const auto panorama = lensFrom(own("lens", "<model>equirectangular</model>") +
                                   "<horizontal_fov>6.28318530718</horizontal_fov>");
    EXPECT_TRUE(panorama->project({-1, -std::sqrt(2.0), -1})->isApprox(Vec2(319.5 - 240, 239.5 - 80), 1e-6));
}

TEST(Lenses, FromHalfASphereOnGiveRangeAndSaySo) {
    const auto m = measureWorld(
        wallAt(2) + rig(cameraXml("depth_camera", wide("equidistant", "<cutoff_angle>2</cutoff_angle>"))));
    EXPECT_NEAR(imageOf<float>(m, "depth").at(533, 240), 2 / std::cos(213.5 * 1.5 / 320), 1e-4);
    EXPECT_EQ(m.get<RecordReading>("camera_info").fields.back().second, Setting("range"));
}

/// The bounds of the edges of a mesh's triangles, as OpenCV projects them.
Eigen::AlignedBox2d projectedBounds(const Oracle& oracle, const std::vector<Vec3>& corners) {
    Eigen::AlignedBox2d bounds;
    for (const Vec3& a : corners)
        for (const Vec3& b : corners)
            for (int step = 0; step <= 20; ++step)
                bounds.extend(
                    Vec2(oracle.project(sensorFromOptical().inverse() * Vec3(a + (b - a) * step / 20)) +
                         Vec2(0.5, 0.5)));
    return bounds;
}

TEST(Lenses, BoxesMasksDepthAndHeatFollowStrongDistortion) {
    const Scratch scratch;
    // A blunt solid far off the axis, with a corner at each of its extremes.
    std::vector<Vec3> corners;
    std::string obj;
    for (const double x : {2.0, 2.4})
        for (const auto& [y, z] : {std::pair{0.7, 0.7}, {1.1, 0.4}, {1.4, 0.8}, {1.0, 1.1}})
            obj += "v " + formatNumbers({corners.emplace_back(x, y, z).data(), 3}) + "\n";
    const fs::path mesh = scratch.write(
        "solid.obj", obj + "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n");
    for (const Oracle& oracle : std::span(oracles).first(4)) {
        std::string sensors = cameraXml("segmentation", oracle.xml, "mask") +
                              cameraXml("depth", oracle.xml, "depth") +
                              cameraXml("thermal", oracle.xml, "heat");
        for (const std::string type : {"visible_2d", "full_2d", "3d"})
            sensors +=
                cameraXml("boundingbox", fmt::format("{}<box_type>{}</box_type>", oracle.xml, type), type);
        const Document document = openToRender(scratch.write(
            "world.sdf", worldOf(prop("solid", "0 0 0 0 0 0", "<mesh><uri>" + mesh.string() + "</uri></mesh>",
                                      heated(400), 5) +
                                 rig(sensors))));
        const auto boxOfType = [&](const char* type) {
            return measure(document, type).get<BoxesReading>("boxes").boxes.at(0);
        };

        std::vector<cv::Point2f> outline;
        const Box solid = boxOfType("3d");
        for (const auto& edge : solid.solid.value().edges)
            for (const Vec2& end : edge)
                outline.emplace_back(end.x(), end.y());
        cv::convexHull(std::vector(outline), outline);

        const Measurement mask = measure(document, "mask");
        const Measurement depth = measure(document, "depth");
        const Measurement heat = measure(document, "heat");
        Eigen::AlignedBox2d masked;
        for (int i = 0; i < 640 * 480; ++i) {
            const bool on = imageOf<LabelPixel>(mask, "labels")[i].label == 5;
            ASSERT_EQ(std::isfinite(imageOf<float>(depth, "depth")[i]), on);
            ASSERT_EQ(imageOf<uint16_t>(heat, "thermal")[i] == 40000, on);
            const Eigen::Vector2i pixel(i % 640, i / 640);
            if (!on)
                continue;
            masked.extend(Vec2(pixel.cast<double>())).extend(Vec2(pixel.cast<double>() + Vec2::Ones()));
            ASSERT_GE(cv::pointPolygonTest(outline, cv::Point2d(pixel.x() + 0.5, pixel.y() + 0.5), true),
                      -0.05);
        }
        const Eigen::AlignedBox2d expected = projectedBounds(oracle, corners);
        for (const auto& [found, tolerance] : {std::pair{masked, 1.0},
                                               {boxOfType("visible_2d").pixels, 1.0},
                                               {boxOfType("full_2d").pixels, 0.05}}) {
            EXPECT_LT((found.min() - expected.min()).cwiseAbs().maxCoeff(), tolerance) << oracle.xml;
            EXPECT_LT((found.max() - expected.max()).cwiseAbs().maxCoeff(), tolerance) << oracle.xml;
        }
    }
}

TEST(Lenses, TheRectifiedPictureIsOpenCvsUndistortOfTheRawOne) {
    const Oracle& oracle = oracles.front();
    const auto m = measureWorld(prop("card", "2 0.8 0.5 0.4 0 0", boxOf("0.01 1 1"), glowing("1 0 0")) +
                                    rig(cameraXml("camera", oracle.xml)),
                                {.measure = {.rectified = true}});
    const auto matOf = [&](const char* name) {
        return cv::Mat(480, 640, CV_8UC3, const_cast<Rgb8*>(imageOf<Rgb8>(m, name).data()));
    };
    cv::Mat expected;
    cv::undistort(matOf("rgb"), expected, oracle.k, oracle.d);
    EXPECT_LE(cv::norm(matOf("rectified"), expected, cv::NORM_INF),
              8); // OpenCV's maps have 32 steps to a pixel
    EXPECT_GT(cv::norm(matOf("rgb"), expected, cv::NORM_INF), 200);
}

TEST(Lenses, AnyAngleOrAFocalLengthSetsTheSameView) {
    // 640x480 with a focal length of 400 px has a diagonal of 90°.
    for (const std::vector<Assignment>& values : std::vector<std::vector<Assignment>>{
             {{"camera/diagonal_fov", "90deg"}},
             {{"camera/vertical_fov", formatNumber(2 * std::atan(0.6))}},
             {{"camera/focal_length", "2mm"}, {"camera/pixel_size", "5um"}}}) {
        Document document = openText(Scratch(), worldOf(rig(cameraXml("camera", ""))));
        document.apply(editSensor(document, "rig::link::s", values));
        EXPECT_NEAR(lensIn(document)->calibration().fx, 400, 1e-4) << values[0].key;
    }
}

TEST(Lenses, AnImpossibleSettingNamesItsFieldAndItsRange) {
    const Document document = openText(Scratch(), worldOf(rig(cameraXml("camera", ""))));
    for (const auto& [key, value, range] :
         {std::tuple{"camera/horizontal_fov", "180deg", "from 0.001 to 3.14"},
          {"camera/vertical_fov", "180deg", "to 179.88 °"},
          {"camera/focal_length", "3.04", "3040 mm"},
          {"camera/clip/near", "200", "not below camera/clip/far"},
          // r (1 + k r²) peaks at 2 / (3 √(-3 k)), and the corner is at 0.72.
          {"camera/distortion/k1", "-0.6", "from 0 to -0.28"},
          {"camera/image/width", "16385", "from 1 to 16384"}}) {
        const std::vector<Assignment> change{{key, value}};
        EXPECT_THAT(failureOf([&] { editSensor(document, "rig::link::s", change); }).message,
                    testing::AllOf(HasSubstr(key), HasSubstr(range)));
    }
}

TEST(Calibrations, GoOutAndComeBackInEveryFormat) {
    const Scratch scratch;
    for (const Oracle& oracle : std::span(oracles).first(3)) {
        const Calibration original = lensFrom(oracle.xml)->calibration();
        for (const std::string& format : calibrationFormats()) {
            if (format == "kalibr" && !oracle.isFisheye) { // it has no k3 and no denominator
                EXPECT_EQ(failureOf([&] { calibrationText(original, format, "s"); }).code,
                          "export-unsupported");
                continue;
            }
            Document document = openText(scratch, worldOf(rig(cameraXml("camera", wide("orthographic")))));
            document.apply(
                applyCalibrationFile(document, document.world().sensors[0],
                                     scratch.write("c.yaml", calibrationText(original, format, "s"))));
            const Vec3 point(0.5, -0.4, 1);
            EXPECT_LT((lensIn(document)->project(point).value() - oracle.project(point)).norm(), 1e-5)
                << format << oracle.xml;
        }
    }
}

TEST(Calibrations, AreReadAndWrittenAsOpenCvsOwnFileStorageHasThem) {
    const Scratch scratch;
    const Oracle& oracle = oracles.front();
    for (const char* name : {"theirs.yml", "theirs.xml"}) {
        cv::FileStorage theirs(scratch / name, cv::FileStorage::WRITE);
        theirs << "image_width" << 640 << "image_height" << 480 << "camera_matrix" << cv::Mat(oracle.k)
               << "distortion_coefficients" << cv::Mat(oracle.d);
        theirs.release();
        EXPECT_EQ(readCalibration(scratch / name), lensFrom(oracle.xml)->calibration()) << name;
    }
    const cv::FileStorage ours(
        scratch.write("ours.yaml", calibrationText(lensFrom(oracle.xml)->calibration(), "opencv", "s")),
        cv::FileStorage::READ);
    EXPECT_EQ(cv::norm(ours["camera_matrix"].mat(), cv::Mat(oracle.k)), 0);
    EXPECT_EQ(cv::norm(ours["distortion_coefficients"].mat().reshape(1, 5), cv::Mat(oracle.d)), 0);
}

TEST(Calibrations, RectifyByTheirRAndPAsOpenCvDoesAndKeepThem) {
    const Scratch scratch;
    const Oracle& oracle = oracles.front();
    Calibration theirs = lensFrom(oracle.xml)->calibration();
    theirs.rectification = {std::cos(0.03), 0, std::sin(0.03), 0, 1, 0, -std::sin(0.03), 0, std::cos(0.03)};
    theirs.projection = {380, 0, 322, -45.6, 0, 380, 240, 0, 0, 0, 1, 0};
    Document document = openToRender(scratch.write(
        "w.sdf", worldOf(prop("card", "2 0.8 0.5 0.4 0 0", boxOf("0.01 1 1"), glowing("1 0 0")) +
                         rig(cameraXml("camera", "")))));
    const std::string text = calibrationText(theirs, "ros", "s");
    document.apply(
        applyCalibrationFile(document, document.world().sensors[0], scratch.write("ost.yaml", text)));
    EXPECT_EQ(calibrationFilesOf(document.world(), document.world().sensors[0], "ros").at(0).bytes, text);

    const Measurement m = measure(document, "s", {.measure = {.rectified = true}});
    const auto matOf = [&](const char* name) {
        return cv::Mat(480, 640, CV_8UC3, const_cast<Rgb8*>(imageOf<Rgb8>(m, name).data()));
    };
    cv::Mat across;
    cv::Mat down;
    cv::initUndistortRectifyMap(oracle.k, oracle.d, cv::Matx33d(theirs.rectification.data()),
                                cv::Matx34d(theirs.projection.data()), {640, 480}, CV_32FC1, across, down);
    cv::Mat expected;
    cv::remap(matOf("rgb"), expected, across, down, cv::INTER_LINEAR);
    EXPECT_LE(cv::norm(matOf("rectified"), expected, cv::NORM_INF), 8);
}

TEST(Calibrations, ReachEachEyeOfAMulticameraAndNeverGuess) {
    const Scratch scratch;
    Document document =
        openText(scratch, worldOf(rig("<sensor name='s' type='multicamera'><camera name='left'/><camera "
                                      "name='right'><pose>0 -0.1 0 0 0 0</pose></camera></sensor>")));
    const auto take = [&](const std::string& text) {
        return applyCalibrationFile(document, document.world().sensors[0], scratch.write("c.yaml", text),
                                    "right");
    };
    document.apply(take("k: [300, 0, 150, 0, 300, 120, 0, 0, 1]\nd: [0.1, 0, 0, 0, 0]\n"));
    EXPECT_EQ(document.world().sensors[0].settings.at("camera[2]/distortion/k1"), Setting(0.1));
    EXPECT_THAT(calibrationFilesOf(document.world(), document.world().sensors[0], "kalibr").at(0).bytes,
                HasSubstr("T_cn_cnm1:\n  - [1.0, 0.0, 0.0, -0.1]"));
    EXPECT_THAT(failureOf([&] { take("K: [300, 0, 150, 0, 300, 120, 0, 0, 1]\nwarp: [0.1]\n"); }).message,
                HasSubstr("no distortion_coefficients"));
    EXPECT_THAT(failureOf([&] { take("K: [900, 0, 960, 0, 900, 540, 0, 0, 1]\nD: [0]\n"); }).message,
                HasSubstr("set the size first"));
}

TEST(Calibrations, AKalibrChainGivesEachCameraAndAMistakeItsLine) {
    const Scratch scratch;
    const std::string camera = "  camera_model: pinhole\n  distortion_model: radtan\n  distortion_coeffs: "
                               "[-0.2, 0.05, 0.001, 0.002]\n  resolution: [752, 480]\n";
    const fs::path chain =
        scratch.write("chain.yaml", "cam0:\n" + camera + "  intrinsics: [458, 457, 367, 248]\ncam1:\n" +
                                        camera + "  intrinsics: [450, 449, 380, 255]\n");
    EXPECT_EQ(readCalibration(chain, "cam1"),
              (Calibration{752, 480, 450, 449, 380, 255, 0, "plumb_bob", {-0.2, 0.05, 0.001, 0.002, 0}}));
    EXPECT_EQ(failureOf([&] {
                  readCalibration(
                      scratch.write("bad.yaml", "cam0:\n" + camera + "  intrinsics: [458, 457]\n"));
              }).where.line,
              6);
}

} // namespace
} // namespace rigsight
