#include "tests/support/reference.h"

namespace rigsight {
namespace {

TEST_F(ReferenceCase, DepthShapes) {
    render("depth_shapes");
    expectDepth("depth", 30);
    expectLabels("semantic_labels.png");
    // Each shape for itself, so that a small one cannot hide in the totals.
    const auto [ours, theirs] = images("semantic_labels.png");
    for (int label = 1; label <= 9; ++label) {
        const cv::Mat a = ours.reshape(1) == label;
        const cv::Mat b = theirs.reshape(1) == label;
        EXPECT_GT(shareOf(a & b) / shareOf(a | b), 0.98) << label;
    }
}

TEST_F(ReferenceCase, Rgbd) {
    render("rgbd");
    expectDepth("rgbd", 9);
    expectColour("rgbd_rgb.png");
    expectColour("camera_rgb.png");

    const std::string pcd = ourFile("rgbd_points.pcd");
    ASSERT_THAT(pcd.substr(0, 300), testing::HasSubstr("FIELDS x y z rgb\nSIZE 4 4 4 4\n"));
    const std::string points = pcd.substr(pcd.find("DATA binary\n") + 12);
    int compared = 0;
    int close = 0;
    for (const auto& row : theirRows("rgbd_points.csv")) {
        Vec3f optical;
        points.copy(reinterpret_cast<char*>(optical.data()), 12,
                    static_cast<size_t>(row[1] * 320 + row[0]) * 16);
        compared += std::isfinite(row[2]) ? 1 : 0;
        close += (optical.cast<double>() - Vec3(-row[3], -row[4], row[2])).norm() < 0.01 ? 1 : 0;
    }
    EXPECT_GT(compared, 150);
    EXPECT_GE(close, 0.98 * compared);

    // Gazebo measures the centre from the first pixel's corner.
    auto expected = nlohmann::json::parse(theirFile("rgbd_camera_info.json"))["K"].get<std::vector<double>>();
    expected[2] -= 0.5;
    expected[5] -= 0.5;
    EXPECT_THAT(nlohmann::json::parse(ourFile("rgbd_camera_info.json"))["K"].get<std::vector<double>>(),
                testing::Pointwise(testing::DoubleNear(1e-4), expected));
}

TEST_F(ReferenceCase, Thermal) {
    render("thermal");
    // Gazebo's 16-bit temperatures have 256 levels, 257 counts apart (D11). Its signature saturates at 0.1 K
    // (D12).
    const cv::Rect signature(115, 35, 90, 57);
    for (const auto& [file, counts] :
         {std::pair{"l16_thermal.png", 129}, {"l8_thermal.png", 1}, {"l16_clamped_thermal.png", 129}}) {
        const auto [ours, theirs] = images(file);
        cv::Mat error;
        cv::absdiff(ours, theirs, error);
        if (std::string_view(file).starts_with("l16_clamped"))
            error(signature) = 0;
        EXPECT_GE(shareOf(error <= counts), 0.995) << file;
    }
    // Without that rounding, each object reads what the file says. The furnace is past the last count.
    const cv::Mat_<uint16_t> counts = images("l16_thermal.png").first;
    const std::set<int> seen(counts.begin(), counts.end());
    EXPECT_THAT(seen, testing::IsSupersetOf({25500, 29500, 31015, 37315, 65535}));
}

TEST_F(ReferenceCase, Segmentation) {
    render("segmentation");
    // Gazebo does not pass a model's label to its nested model (D15), which is the sphere beside `outer`.
    const cv::Rect nested(98, 50, 28, 26);
    auto [semantic, theirSemantic] = images("semantic_labels.png");
    EXPECT_EQ(semantic.at<cv::Vec3b>(nested.y + nested.height / 2, nested.x + nested.width / 2),
              cv::Vec3b::all(70));
    EXPECT_EQ(cv::countNonZero(theirSemantic(nested).reshape(1)), 0);
    cv::Mat equal;
    cv::inRange(semantic, theirSemantic, theirSemantic, equal);
    equal(nested) = 255;
    EXPECT_GE(shareOf(equal), 0.995);

    for (const char* file : {"panoptic_labels.png", "instance_labels.png"}) {
        const auto [ours, theirs] = images(file);
        // Instance numbers have no set order, so each of ours is paired with the one it overlaps most.
        std::map<int, std::map<int, int>> overlaps;
        const auto idOf = [](const cv::Vec3b& p) { return p[0] * 65536 + p[1] * 256 + p[2]; };
        int excused = 0;
        for (int i = 0; std::cmp_less(i, ours.total()); ++i) {
            const int label = ours.at<cv::Vec3b>(i)[0];
            ASSERT_EQ(label, semantic.at<cv::Vec3b>(i)[0]);
            // Its panoptic map also loses one label of a model that has two (D14).
            if (idOf(theirs.at<cv::Vec3b>(i)) == 0 &&
                (label == 40 || label == 51 || nested.contains(cv::Point{i % ours.cols, i / ours.cols})))
                ++excused;
            else if (std::cmp_equal(label, theirs.at<cv::Vec3b>(i)[0]))
                ++overlaps[idOf(ours.at<cv::Vec3b>(i))][idOf(theirs.at<cv::Vec3b>(i))];
        }
        int matched = 0;
        std::set<int> partners;
        for (const auto& [id, counts] : overlaps) {
            const auto best =
                std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
            matched += partners.insert(best->first).second ? best->second : 0;
        }
        EXPECT_GE(matched / static_cast<double>(ours.total() - excused), 0.995) << file;
        EXPECT_TRUE(overlaps.contains(10 * 65536 + 2)) << "two models share label 10";
    }
}

TEST_F(ReferenceCase, BoxesOcclusion) {
    render("boxes_occlusion");
    const std::set<double> flat{1, 4, 5, 6, 8, 12};
    expectBoxes(ourRows("visible_boxes.csv"), theirRows("visible_boxes.csv"), 1, flat, 0);
    expectBoxes(ourRows("full_boxes.csv"), theirRows("full_boxes_exact.csv"), 0, flat,
                0.006); // the file has two decimals
    // Gazebo's full box is wrong for label 8, which reaches behind the camera (D17).
    Rows ours = ourRows("full_boxes.csv");
    Rows theirs = theirRows("full_boxes.csv");
    for (Rows* rows : {&ours, &theirs})
        std::erase_if(*rows, [](const auto& row) { return row[0] == 8; });
    expectBoxes(ours, theirs, 0, flat, 0.001);

    ours = ourRows("box3d_boxes.csv");
    theirs = theirRows("box3d_boxes.csv");
    ASSERT_EQ(ours.size(), theirs.size());
    const Quaternion opticalFromGazebo(0, 1, 0, 0); // its y is up and its z backward
    for (size_t i = 0; i < ours.size(); ++i) {
        const auto rotationOf = [](const auto& row) {
            return Quaternion(row[7], row[8], row[9], row[10]).normalized();
        };
        EXPECT_LT((Vec3(&ours[i][1]) - opticalFromGazebo * Vec3(&theirs[i][1])).norm(), 1e-4) << ours[i][0];
        EXPECT_LT((Vec3(&ours[i][4]) - Vec3(&theirs[i][4])).norm(), 1e-4) << ours[i][0];
        EXPECT_LT(rotationOf(ours[i]).angularDistance(opticalFromGazebo * rotationOf(theirs[i])), 1e-4)
            << ours[i][0];
    }
    EXPECT_THAT(ourFile("box3d_boxes.csv"),
                testing::StartsWith("label,x,y,z,size_x,size_y,size_z,qw,qx,qy,qz,"));
}

TEST_F(ReferenceCase, Frames) {
    render("frames");
    expectDepth("depth", 30);
    expectLabels("semantic_labels.png");
}

TEST_F(ReferenceCase, Intrinsics) {
    render("camera_intrinsics");
    expectDepth("depth", 30);
    expectLabels("semantic_labels.png");
    expectBoxes(ourRows("visible_boxes.csv"), theirRows("visible_boxes.csv"), 1, {}, 0);
    expectColour("camera_rgb.png");

    // With intrinsics, Gazebo's points are 1/0.9 too far from the axis (D2). Ours lie on their pixels' rays.
    render("camera_intrinsics", "ionic");
    const std::string pcd = ourFile("depth_points.pcd");
    const std::string points = pcd.substr(pcd.find("DATA binary\n") + 12);
    int close = 0;
    for (const auto& row : theirRows("depth_points.csv")) {
        Vec3f ours;
        points.copy(reinterpret_cast<char*>(ours.data()), 12,
                    static_cast<size_t>(row[1] * 320 + row[0]) * 12);
        close += (ours.cast<double>() - Vec3(row[2], row[3] * 0.9, row[4] * 0.9)).norm() < 0.01 ? 1 : 0;
    }
    EXPECT_GT(close, 150);
    for (const char* sensor : {"camera", "depth", "thermal", "semantic"})
        expectCameraInfo(sensor);
}

TEST_F(ReferenceCase, Lights) {
    for (const char* name : {"camera_sun", "camera_lights"}) {
        render(name);
        expectColour("camera_rgb.png");
    }
    // Gazebo's grey is the linear red channel (D9).
    render("camera_sun");
    expectColour("no_aa_rgb.png");
    EXPECT_GT(cv::mean(images("mono_rgb.png").first)[0], cv::mean(images("mono_rgb.png").second)[0] + 30);
    render("camera_sun", "ionic");
    expectColour("mono_rgb.png");
}

} // namespace
} // namespace rigsight
