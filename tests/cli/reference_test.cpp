// The files that `rigsight render` writes, against what Gazebo publishes for the same worlds.

#include "core/base/geometry.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "tests/support/program.h"

#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

namespace rigsight {
namespace {

using Rows = std::vector<std::vector<double>>;

class Reference : public testing::Test {
protected:
    void render(const std::string& name) {
        gazebo_ = projectFolder() / "tests/data/reference" / name;
        const Outcome outcome = runRigsight(ours_, {"render", gazebo_ / "world.sdf", "--out", "."});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    /// Ours, then Gazebo's.
    std::pair<cv::Mat, cv::Mat> images(const std::string& file) const {
        std::pair pair{cv::imread(ours_ / file, cv::IMREAD_UNCHANGED),
                       cv::imread(gazebo_ / file, cv::IMREAD_UNCHANGED)};
        if (pair.first.empty() || pair.first.size() != pair.second.size() ||
            pair.first.type() != pair.second.type())
            throw std::runtime_error(file + " is missing, or differs in size or type");
        return pair;
    }

    static Rows rowsOf(const fs::path& file) {
        const std::string text = readFile(file);
        Rows rows;
        for (const std::string_view line : splitWords(std::string_view(text).substr(text.find('\n')))) {
            rows.emplace_back();
            for (const std::string_view cell : split(line, ','))
                rows.back().push_back(parseNumber(cell).value_or(NAN));
        }
        return rows;
    }
    Rows ourRows(const std::string& file) const { return rowsOf(ours_ / file); }
    Rows theirRows(const std::string& file) const { return rowsOf(gazebo_ / file); }
    std::string ourFile(const std::string& file) const { return ours_.read(file); }
    std::string theirFile(const std::string& file) const { return readFile(gazebo_ / file); }

    static double shareOf(const cv::Mat& mask) {
        return cv::countNonZero(mask) / static_cast<double>(mask.total());
    }

    /// Gazebo ends depth at a range, not at a depth (D3), so what lies beyond that range reads +inf there.
    void expectDepth(const std::string& sensor, double far) const {
        auto [ours, theirs] = images(sensor + "_depth.tiff");
        const auto k =
            nlohmann::json::parse(theirFile(sensor + "_camera_info.json"))["K"].get<std::vector<double>>();
        int close = 0;
        for (int y = 0; y < ours.rows; ++y) {
            for (int x = 0; x < ours.cols; ++x) {
                const float depth = ours.at<float>(y, x);
                const float expected = theirs.at<float>(y, x);
                const double range = depth * Vec3((x + 0.5 - k[2]) / k[0], (y + 0.5 - k[5]) / k[4], 1).norm();
                close += depth == expected || std::abs(depth - expected) <= 0.01 ||
                                 (expected == INFINITY && range > far && depth <= far)
                             ? 1
                             : 0;
            }
        }
        EXPECT_GE(close / static_cast<double>(ours.total()), 0.99) << sensor;
    }

    void expectLabels(const std::string& file) const {
        const auto [ours, theirs] = images(file);
        cv::Mat equal;
        cv::inRange(ours, theirs, theirs, equal);
        EXPECT_GE(shareOf(equal), 0.995) << file;
    }

    void expectColour(const std::string& file) const {
        const auto [ours, theirs] = images(file);
        EXPECT_LT(cv::norm(ours, theirs, cv::NORM_L1) / static_cast<double>(ours.total() * 3), 6) << file;
    }

    /// `toEdges` is added to Gazebo's upper bounds. Labels in `flat` must match to `flatTolerance`.
    static void expectBoxes(const Rows& ours, const Rows& theirs, double toEdges,
                            const std::set<double>& flat, double flatTolerance) {
        ASSERT_EQ(ours.size(), theirs.size());
        for (size_t row = 0; row < ours.size(); ++row) {
            ASSERT_EQ(ours[row][0], theirs[row][0]);
            for (size_t i = 1; i <= 4; ++i)
                EXPECT_NEAR(ours[row][i], theirs[row][i] + (i > 2 ? toEdges : 0),
                            flat.contains(ours[row][0]) ? flatTolerance : 1.5)
                    << "label " << ours[row][0];
        }
    }

private:
    Scratch ours_;
    fs::path gazebo_;
};

TEST_F(Reference, DepthShapes) {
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

TEST_F(Reference, Rgbd) {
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

TEST_F(Reference, Thermal) {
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

TEST_F(Reference, Segmentation) {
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
        for (int i = 0; i < static_cast<int>(ours.total()); ++i) {
            const int label = ours.at<cv::Vec3b>(i)[0];
            ASSERT_EQ(label, semantic.at<cv::Vec3b>(i)[0]);
            // Its panoptic map also loses one label of a model that has two (D14).
            if (idOf(theirs.at<cv::Vec3b>(i)) == 0 &&
                (label == 40 || label == 51 || nested.contains({i % ours.cols, i / ours.cols})))
                ++excused;
            else if (label == theirs.at<cv::Vec3b>(i)[0])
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

TEST_F(Reference, BoxesOcclusion) {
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

TEST_F(Reference, Frames) {
    render("frames");
    expectDepth("depth", 30);
    expectLabels("semantic_labels.png");
}

TEST_F(Reference, Intrinsics) {
    render("camera_intrinsics");
    expectDepth("depth", 30);
    expectLabels("semantic_labels.png");
    expectBoxes(ourRows("visible_boxes.csv"), theirRows("visible_boxes.csv"), 1, {}, 0);
}

TEST_F(Reference, Lights) {
    for (const char* name : {"camera_sun", "camera_lights"}) {
        render(name);
        expectColour("camera_rgb.png");
    }
}

} // namespace
} // namespace rigsight
