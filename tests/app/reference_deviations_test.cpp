// The cases in which Gazebo is most wrong: the right answer, and then Gazebo's own with `--as`.

#include "tests/support/reference.h"

#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

/// In pixel edges, weighted by `weightOf` each pixel within `reach` of `near`.
Vec2 centroidNear(const cv::Mat& image, const Vec2& near, int reach,
                  const std::function<double(const cv::Vec3b&)>& weightOf) {
    Vec3 sum = Vec3::Zero();
    const cv::Rect window(cvFloor(near.x()) - reach, cvFloor(near.y()) - reach, 2 * reach + 1, 2 * reach + 1);
    const cv::Rect inside = window & cv::Rect({}, image.size());
    for (int y = inside.y; y < inside.br().y; ++y)
        for (int x = inside.x; x < inside.br().x; ++x)
            sum += Vec3(x + 0.5, y + 0.5, 1) * weightOf(image.at<cv::Vec3b>(y, x));
    return sum.hnormalized();
}

double lightOf(uint8_t level) {
    return level <= 10 ? level / 255.0 / 12.92 : std::pow((level / 255.0 + 0.055) / 1.055, 2.4);
}

/// On mid grey.
double deviationBetween(const cv::Mat& noisy, const cv::Mat& clean) {
    cv::Mat difference;
    cv::subtract(noisy.reshape(1), clean.reshape(1), difference, {}, CV_32F);
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(difference, mean, deviation, clean.reshape(1) == 188);
    return deviation[0];
}

TEST_F(ReferenceCase, Distortion) {
    // Gazebo's default engine leaves distortion out of the image, but not out of the camera info (D7).
    render("camera_distortion");
    for (const std::string lens : {"pinhole", "barrel", "pincushion", "tangential"}) {
        const cv::Mat ours = images(lens + "_rgb.png").first;
        int compared = 0;
        for (const auto& row : theirRows(lens + "_dots_exact.csv")) {
            const Vec2 exact(row[2], row[3]);
            if (exact.minCoeff() < 6 || exact.x() > 314 || exact.y() > 234)
                continue; // cut by the image's edge
            EXPECT_LT((centroidNear(ours, exact, 8, [](const cv::Vec3b& p) { return lightOf(p[1]); }) - exact)
                          .norm(),
                      0.2)
                << lens << " " << row[0] << " " << row[1];
            ++compared;
        }
        EXPECT_GE(compared, 45) << lens;
    }
    render("camera_distortion", "ionic");
    for (const std::string lens : {"pinhole", "barrel", "tangential"}) {
        const auto [ours, theirs] = images(lens + "_rgb.png");
        EXPECT_LT(cv::norm(ours, theirs, cv::NORM_L1) / cv::norm(theirs, cv::NORM_L1), 0.1) << lens;
    }
    expectCameraInfo("pinhole");
    EXPECT_EQ(infos("tangential", "D").first, infos("tangential", "D").second);
}

TEST_F(ReferenceCase, WideAngle) {
    render("wide_angle");
    const auto magenta = [](const cv::Vec3b& p) {
        return std::max(0.0, std::min(lightOf(p[0]), lightOf(p[2])) - lightOf(p[1]) - 0.1);
    };
    for (const std::string lens : {"equidistant", "stereographic"}) {
        const auto [ours, theirs] = images(lens + "_rgb.png");
        cv::Mat lit = cv::Mat::zeros(ours.size(), CV_8U); // Gazebo's image ends 90° from the axis (D10)
        cv::circle(lit, {160, 120}, 160, 255, cv::FILLED);
        EXPECT_LT(cv::norm(ours, theirs, cv::NORM_L1, lit) / (3 * cv::countNonZero(lit)), 6) << lens;
        for (const Vec2& angles : {Vec2(0, 0), Vec2(-0.5, 0), Vec2(-1, 0), Vec2(0.7, 0), Vec2(1.3, 0),
                                   Vec2(0, -0.5), Vec2(0, -1)}) {
            const double share =
                lens == "equidistant" ? angles.norm() / 1.5 : std::tan(angles.norm() / 2) / std::tan(0.75);
            const Vec2 exact = Vec2(160, 120) + angles.normalized() * 160 * share;
            EXPECT_LT((centroidNear(ours, exact, 9, magenta) - exact).norm(), 0.25)
                << lens << angles.transpose();
        }
    }
    // Gazebo ignores the cutoff (D10), which is 117 px from the middle, and its camera info is fixed (D1).
    const auto [cut, uncut] = images("equidistant_cut_rgb.png");
    EXPECT_EQ(cut.at<cv::Vec3b>(110, 160 + 119), cv::Vec3b());
    EXPECT_NE(cut.at<cv::Vec3b>(110, 160 + 115), cv::Vec3b());
    EXPECT_NE(uncut.at<cv::Vec3b>(110, 160 + 119), cv::Vec3b());
    EXPECT_NEAR(infos("equidistant", "K").first[0], 160 / 1.5, 1e-6);
    render("wide_angle", "ionic");
    expectColour("equidistant_cut_rgb.png");
    expectCameraInfo("equidistant");
}

TEST_F(ReferenceCase, Noise) {
    // Gazebo's colour noise is far too weak (D8). Its first frame may differ too (D6); the files are later
    // ones.
    render("camera_noise");
    expectColour("clean_rgb.png");
    expectDepth("depth_clean", 30);
    EXPECT_NEAR(deviationBetween(images("noise_02_rgb.png").first, images("clean_rgb.png").first) /
                    (0.02 * 255),
                1, 0.05);
    EXPECT_NEAR(deviationBetween(images("noise_05_rgb.png").first, images("clean_rgb.png").first) /
                    (0.05 * 255),
                1, 0.05);
    const auto [ours, theirs] = images("depth_noise_depth.tiff");
    const cv::Mat close = cv::abs(ours - theirs) < 0.2;
    EXPECT_NEAR(cv::norm(ours, theirs, cv::NORM_L2, close) / std::sqrt(2.0 * cv::countNonZero(close)) / 0.02,
                1, 0.05);

    render("camera_noise", "ionic");
    EXPECT_NEAR(deviationBetween(images("noise_05_rgb.png").first, images("clean_rgb.png").first) /
                    deviationBetween(images("noise_05_rgb.png").second, images("clean_rgb.png").second),
                1, 0.15);
}

TEST_F(ReferenceCase, DepthClip) {
    // A box 0.3 m ahead is wholly inside the near limit. Gazebo can see through it (D4).
    const cv::Rect tooNear(20, 0, 92, 85);
    const auto agreement = [&](const std::string& sensor) {
        const auto [ours, theirs] = images(sensor + "_depth.tiff");
        cv::Mat same = (ours == theirs) | (cv::abs(ours - theirs) <= 0.01);
        same(tooNear) = 255;
        return shareOf(same);
    };
    render("depth_clip");
    expectColour("camera_rgb.png");
    EXPECT_EQ(images("depth_depth.tiff").first.at<float>(40, 66), -INFINITY);
    EXPECT_GT(images("depth_depth.tiff").second.at<float>(40, 66), 0);
    EXPECT_GE(agreement("depth"), 0.99);
    EXPECT_GE(agreement("rgbd"), 0.99);
    // Gazebo cuts the wall to a disc (D3), and a depth camera ignores its inner clip (D5).
    EXPECT_FLOAT_EQ(images("short_far_depth.tiff").first.at<float>(120, 5), 3);
    EXPECT_EQ(images("short_far_depth.tiff").second.at<float>(120, 5), INFINITY);
    EXPECT_EQ(ourFile("inner_clip_depth.tiff"), ourFile("rgbd_depth.tiff"));
    EXPECT_LT(agreement("inner_clip"), 0.98);

    render("depth_clip", "ionic");
    for (const char* sensor : {"depth", "short_far", "inner_clip", "rgbd"})
        EXPECT_GE(agreement(sensor), 0.99) << sensor;
}

TEST_F(ReferenceCase, Lidar) {
    // Gazebo's beams snap to pixels (D19), and most pass through what is too near (D20).
    render("lidar");
    for (const std::string sensor : {"planar", "rings16"}) {
        const Rows ours = ourRows(sensor + "_ranges.csv");
        const Rows exact = theirRows(sensor + "_ranges_exact.csv");
        ASSERT_EQ(ours.size(), exact.size());
        for (size_t ring = 0; ring < ours.size(); ++ring) {
            ASSERT_EQ(ours[ring].size(), exact[ring].size());
            for (size_t beam = 0; beam < ours[ring].size(); ++beam)
                EXPECT_TRUE(ours[ring][beam] == exact[ring][beam] ||
                            std::abs(ours[ring][beam] - exact[ring][beam]) <= 0.005)
                    << sensor << " " << ring << " " << beam << ": " << ours[ring][beam] << " for "
                    << exact[ring][beam];
        }
        for (const char* field : {"angle_min", "angle_step", "count", "vertical_count", "range_max"})
            EXPECT_NEAR(nlohmann::json::parse(ourFile(sensor + "_scan.json"))[field],
                        nlohmann::json::parse(theirFile(sensor + "_scan.json"))[field], 1e-9);
    }
    EXPECT_GT(std::ranges::count(ourRows("planar_ranges.csv")[0], -INFINITY),
              std::ranges::count(theirRows("planar_ranges.csv")[0], -INFINITY));
}

TEST_F(ReferenceCase, BoxesLabels) {
    render("boxes_labels");
    const auto labelsOf = [](const Rows& rows) {
        std::multiset<double> labels;
        for (const auto& row : rows)
            labels.insert(row[0]);
        return labels;
    };
    // Gazebo gives a model with several labels one box, and label 255 none (D16). A label does not reach a
    // nested model (D15), and panoptic maps lose one of two (D14).
    EXPECT_THAT(labelsOf(theirRows("visible_boxes.csv")),
                testing::ElementsAre(0, 10, 10, 20, 30, 40, 50, 60, 70));
    EXPECT_THAT(labelsOf(ourRows("visible_boxes.csv")),
                testing::ElementsAre(0, 10, 10, 20, 30, 40, 41, 50, 51, 60, 70, 255));
    const auto plain = [](Rows rows) {
        std::erase_if(rows, [](const auto& row) { return row[0] > 30 && row[0] != 60; });
        std::ranges::sort(rows);
        return rows;
    };
    expectBoxes(plain(ourRows("visible_boxes.csv")), plain(theirRows("visible_boxes.csv")), 1, {0}, 0);
    expectBoxes(plain(ourRows("full_boxes.csv")), plain(theirRows("full_boxes_exact.csv")), 0, {0}, 0.006);

    // Gazebo tilts the box of a model with several visuals (D18). The cart is 0.9 by 0.5 by 1 m.
    const auto sizeOf = [](const Rows& rows) {
        return Vec3(&std::ranges::find(rows, 60, [](const auto& row) { return row[0]; })->at(4));
    };
    EXPECT_TRUE(sizeOf(ourRows("box3d_boxes.csv")).isApprox(Vec3(0.9, 0.5, 1), 1e-5));
    EXPECT_GT(sizeOf(theirRows("box3d_boxes.csv")).prod(), 0.5);
}

TEST_F(ReferenceCase, SaveLayout) {
    // Rigsight writes every sensor, subscribed to or not (D23), in metres and kelvin (D22).
    render("save_layout");
    expectDepth("depth", 30);
    expectDepth("rgbd", 30);
    expectColour("camera_rgb.png");
    // Unheated things vary with their brightness in Gazebo (D13), within what its 256 levels allow (D11).
    const auto [heat, theirHeat] = images("thermal_thermal.png");
    cv::Mat error;
    cv::absdiff(heat, theirHeat, error);
    EXPECT_GE(shareOf(error <= 129), 0.995);
    // The image that Gazebo saves beside its labels has another angle (D21), which its camera info gives
    // (D1).
    const double zoom = infos("panoptic", "K").second[0] / infos("camera", "K").second[0];
    cv::Mat zoomed;
    cv::warpAffine(images("camera_rgb.png").first, zoomed, cv::getRotationMatrix2D({79.5F, 59.5F}, 0, zoom),
                   {160, 120});
    EXPECT_GT(zoom, 1.2);
    EXPECT_LT(cv::norm(zoomed, theirImage("saved/panoptic/images/image_0000000.png"), cv::NORM_L1) /
                  static_cast<double>(zoomed.total() * 3),
              6);
    EXPECT_EQ(infos("panoptic", "K").first, infos("camera", "K").first);

    render("save_layout", "ionic");
    for (const char* sensor : {"camera", "depth", "thermal", "panoptic", "visible", "box3d", "rgbd"})
        expectCameraInfo(sensor);
    const Rows saved = theirRows("saved/visible/boxes/boxes_0000000.csv");
    const Rows ours = ourRows("visible_boxes.csv");
    expectBoxes(ours, theirRows("visible_boxes.csv"), 0, {1}, 0);
    EXPECT_THAT(saved[0],
                testing::ElementsAre(1, (ours[0][1] + ours[0][3]) / 2, (ours[0][2] + ours[0][4]) / 2,
                                     ours[0][3] - ours[0][1], ours[0][4] - ours[0][2]));
    EXPECT_LT((Vec3(&ourRows("box3d_boxes.csv")[0][1]) - Vec3(&theirRows("box3d_boxes.csv")[0][1])).norm(),
              1e-4);
}

} // namespace
} // namespace rigsight
