#include "core/base/numbers.h"
#include "core/base/random/rng.h"
#include "core/base/text.h"
#include "core/datasets/files/masks.h"
#include "tests/support/datasets.h"

#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

namespace rigsight {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

TEST(Masks, RunStringsMatchTheReferenceEncoder) {
    EXPECT_EQ(cocoRunString({5, 2, 2, 2, 5}), "52203");
    EXPECT_EQ(cocoRunString({0, 100, 20, 3, 77}), "0T3d0oLi1");
    EXPECT_THAT(runsOfCocoString("0T3d0oLi1"), ElementsAre(0, 100, 20, 3, 77));
}

TEST(Masks, AnOutlineFillsExactlyItsPixelsWithPiecesAndHoles) {
    Rng rng(4);
    for (int round = 0; round < 200; ++round) {
        Image<uint16_t> numbers(12, 9);
        for (uint16_t& number : numbers.pixels())
            number = static_cast<uint16_t>(rng.chance(round / 200.0) ? 2 : rng.below(2));
        Image<uint16_t> filled(12, 9, 0);
        fillPolygon(outlineOf(numbers, 2, {Vec2(0, 0), Vec2(12, 9)}), 12, 9,
                    [&](size_t i) { filled[i] = 2; });
        for (size_t i = 0; i < numbers.size(); ++i)
            ASSERT_EQ(filled[i] == 2, numbers[i] == 2) << round << " " << i;
    }
}

class Writers : public testing::Test {
protected:
    void recordAs(const std::string& formats, const std::string& content,
                  std::vector<ConfigChange> changes = {}) {
        changes.insert(changes.begin(), {{"record/formats", formats}, {"record/frames", "3"}});
        problems = recordInto(scratch, openToRender(scratch.write("w.sdf", worldOf(content))), changes);
    }
    cv::Mat image(const std::string& name) const {
        return cv::imread(scratch / ("out/" + name), cv::IMREAD_UNCHANGED);
    }
    /// Those after the first word of a line.
    std::vector<double> row(const std::string& name, size_t line) const {
        const std::string text = replaceAll(scratch.read("out/" + name), ",", " ");
        const std::string_view own = split(text, '\n').at(line);
        return parseNumbers(own.substr(own.find(' '))).value();
    }

    Scratch scratch;
    Diagnostics problems;
    // Its face is 2 m ahead, and covers columns 25 to 74 and rows 15 to 64.
    const std::string cube = prop("cu&quot;be", "2.5 0 0 0 0 0", boxOf("1 1 1"), heated(310), 4);
    const std::string camera = rig(sensorXml("c", "camera"));
    // It hides the cube's columns from 25 to 39.
    const std::string screen = prop("screen", "1.005 0.35 0 0 0 0", boxOf("0.01 0.4995 2"));
};

TEST_F(Writers, CocoAnnotatesAPlainCameraAsItsFirstReleaseDid) {
    recordAs("coco", cube + rig(sensorXml("a/b", "camera") + sensorXml("d", "depth")));
    const Json coco = jsonIn(scratch, "out/coco/annotations.json");
    ASSERT_EQ(coco["images"].size(), 3);
    ASSERT_EQ(coco["annotations"].size(), 3);
    EXPECT_EQ(coco["categories"][0]["name"], "cu\"be");
    EXPECT_EQ(coco["images"][2], Json({{"id", 3},
                                       {"file_name", "images/a_b_000002.png"},
                                       {"width", 100},
                                       {"height", 80},
                                       {"sensor", "a/b"},
                                       {"frame", 2}}));
    EXPECT_EQ(image("coco/images/a_b_000002.png").size(), cv::Size(100, 80));
    std::vector<int64_t> runs{25 * 80 + 15};
    for (int column = 0; column < 50; ++column)
        runs.insert(runs.end(), {50, column < 49 ? 30 : 15 + 25 * 80});
    EXPECT_EQ(coco["annotations"][2],
              Json({{"id", 3},
                    {"image_id", 3},
                    {"category_id", 4},
                    {"bbox", {25, 15, 50, 50}},
                    {"area", 2500},
                    {"iscrowd", 0},
                    {"segmentation", {{"size", {80, 100}}, {"counts", cocoRunString(runs)}}},
                    {"model", "cu\"be"}}));
    const Json manifest = jsonIn(scratch, "out/manifest.json");
    for (const auto& [key, value] : std::map<std::string, Json>{{"version", 1},
                                                                {"source", "w.sdf"},
                                                                {"formats", {"coco"}},
                                                                {"seed", 0},
                                                                {"frames", 3},
                                                                {"frames_requested", 3},
                                                                {"complete", true}})
        EXPECT_EQ(manifest[key], value) << key;

    const Json segment = jsonIn(scratch, "out/coco/panoptic.json")["annotations"][0]["segments_info"][0];
    const cv::Vec3b bgr = image("coco/panoptic/a_b_000000.png").at<cv::Vec3b>(40, 50);
    EXPECT_EQ(segment["id"], bgr[2] + 256 * bgr[1] + 65536 * bgr[0]);
    EXPECT_EQ(segment["bbox"], Json({25, 15, 50, 50}));
}

TEST_F(Writers, CocoHasDepthInMillimetres) {
    recordAs("coco", cube + rig(sensorXml("c", "camera") + sensorXml("d", "depth")),
             {{"record/sensors", "d"}});
    EXPECT_EQ(image("coco/images/d_000000.png").at<uint16_t>(40, 50), 2000);
    EXPECT_EQ(image("coco/images/d_000000.png").at<uint16_t>(0, 0), 0);
}

TEST_F(Writers, NativeHoldsTrueUnitsPosesAndEverySensor) {
    recordAs("native", cube + rig(sensorXml("d", "depth") + sensorXml("t", "thermal") +
                                  "<sensor name='i' type='imu'/>"));
    EXPECT_FLOAT_EQ(image("native/d/depth/000001.tiff").at<float>(40, 50), 2);
    EXPECT_NEAR(image("native/t/kelvin/000001.tiff").at<float>(40, 50), 310, 0.01);
    EXPECT_EQ(image("native/t/labels/000001.png").at<uint16_t>(40, 50), 4);
    EXPECT_EQ(cv::countNonZero(image("native/d/instances/000001.png") == 1), 2500);
    EXPECT_TRUE(isFile(scratch / "out/native/d/points/000002.pcd"));
    const Json line = jsonLinesIn(scratch, "out/native/d/frames.jsonl").at(2);
    EXPECT_EQ(line["stamp"], 66'666'667);
    EXPECT_NEAR(line["camera_info"]["K"][0], 100, 1e-6);
    EXPECT_EQ(line["world_from_optical"]["orientation"], Json({-0.5, 0.5, -0.5, 0.5}));
    EXPECT_EQ(line["objects"][0]["box"], Json({25, 15, 75, 65}));
    EXPECT_EQ(line["objects"][0]["box_3d"]["position"], Json({0, 0, 2.5}));
    EXPECT_EQ(jsonLinesIn(scratch, "out/native/i/frames.jsonl").at(0)["imu"]["linear_acceleration"],
              Json({0, 0, 9.8}));
}

TEST_F(Writers, YoloAndVocCountInTheirOwnWays) {
    // Something moves beside the cube, so that the frames differ.
    recordInto(
        scratch,
        openWithProject(
            scratch,
            cube + screen + camera + prop("fly", "2 -0.8 0 0 0 0", boxOf("0.1 0.1 0.1"), glowing("0 1 0")),
            "motion: [{model: fly, waypoints: [[2, -0.8, 0], [2, -0.8, 0.6]], speed: 2}]\nrecord: "
            "{formats: [yolo, voc], frames: 3, splits: {train: 2, val: 1}}\n"),
        {});
    EXPECT_EQ(scratch.read("out/yolo/labels/val/c_000002.txt"), "0 0.575000 0.500000 0.350000 0.625000\n");
    EXPECT_THAT(row("yolo/segment/labels/train/c_000001.txt", 0),
                ElementsAre(0.4, 0.1875, 0.4, 0.8125, 0.75, 0.8125, 0.75, 0.1875));
    EXPECT_EQ(scratch.read("out/yolo/data.yaml"),
              "train: images/train\nval: images/val\nnc: 1\nnames:\n  0: \"cu\\\"be\"\n");
    EXPECT_THAT(scratch.read("out/voc/Annotations/c_000000.xml"),
                testing::AllOf(HasSubstr("<xmin>41</xmin><ymin>16</ymin><xmax>75</xmax><ymax>65</ymax>"),
                               HasSubstr("<occluded>1"), HasSubstr("<truncated>0")));
    EXPECT_EQ(scratch.read("out/voc/ImageSets/Main/train.txt"), "c_000000\nc_000001\n");
    EXPECT_EQ(image("voc/SegmentationClass/c_000000.png").at<cv::Vec3b>(40, 50), cv::Vec3b(0, 0, 128));
    EXPECT_EQ(image("voc/JPEGImages/c_000000.jpg").size(), cv::Size(100, 80));
}

TEST_F(Writers, FiltersDropSmallAndHiddenObjectsEverywhere) {
    const std::string scene =
        cube + screen + prop("speck", "2 -0.8 0 0 0 0", boxOf("0.01 0.08 0.4"), "", 5) + camera;
    const auto classesLeft = [&](const ConfigChange& filter) {
        fs::remove_all(scratch / "out");
        recordAs("[coco, native]", scene, {filter, {"record/frames", "1"}});
        std::vector<int> labels;
        for (const Json coco = jsonIn(scratch, "out/coco/annotations.json");
             const Json& annotation : coco["annotations"])
            labels.push_back(annotation["category_id"]);
        EXPECT_EQ(image("native/c/instances/000000.png").at<uint16_t>(40, 50) != 0, labels.at(0) == 4);
        return labels;
    };
    EXPECT_THAT(classesLeft({"record/min_box", "4"}), ElementsAre(4, 5));
    EXPECT_THAT(classesLeft({"record/min_box", "5"}), ElementsAre(4));
    EXPECT_THAT(classesLeft({"record/min_visible", "0.69"}), ElementsAre(4, 5));
    EXPECT_THAT(classesLeft({"record/min_visible", "0.71"}), ElementsAre(5));
}

const std::string lidarAbove =
    "<sensor name='l' type='gpu_lidar'><pose>0 0 0.1 0 0 "
    "0</pose><update_rate>1</update_rate><lidar><scan><horizontal><samples>1</samples>"
    "</horizontal></scan><range><min>0.1</min><max>20</max></range></lidar></sensor>";

TEST_F(Writers, KittiHasItsOwnOrderOfSizesAndALidarScanForEveryPicture) {
    recordAs("kitti", prop("small car", "5 1 0 0 0 0.3", boxOf("2 1 0.5"), "", 1) + wallAt(9) +
                          rig(sensorXml("c", "camera") + lidarAbove));
    const std::vector<double> label = row("kitti/training/label_2/000002.txt", 0);
    EXPECT_TRUE(scratch.read("out/kitti/training/label_2/000002.txt").starts_with("small_car 0.00 0 "));
    EXPECT_THAT(std::vector(label.begin() + 7, label.end()),
                Pointwise(DoubleNear(1e-4), {0.5, 1.0, 2.0, -1.0, 0.25, 5.0, -pi / 2 - 0.3}));
    EXPECT_NEAR(label[2], -pi / 2 - 0.3 + std::atan(0.2), 1e-4);
    EXPECT_THAT(
        row("kitti/training/calib/000002.txt", 2),
        Pointwise(DoubleNear(1e-6), std::vector<double>{100, 0, 49.5, 0, 0, 100, 39.5, 0, 0, 0, 1, 0}));
    EXPECT_THAT(row("kitti/training/calib/000002.txt", 5),
                Pointwise(DoubleNear(1e-9), std::vector<double>{0, -1, 0, 0, 0, 0, -1, -0.1, 1, 0, 0, 0}));
    const std::string points = scratch.read("out/kitti/training/velodyne/000002.bin");
    ASSERT_EQ(points.size(), 16);
    EXPECT_FLOAT_EQ(*reinterpret_cast<const float*>(points.data()), 9);
}

TEST_F(Writers, KittiKeepsBoxesUprightUnderATiltedCamera) {
    recordAs("kitti", prop("crate", "3 0 -3 0 0 0", boxOf("1 1 1"), "", 1) +
                          rig(sensorXml("c", "camera", "", "<pose>0 0 0 0 0.7853981634 0</pose>")));
    const std::vector<double> label = row("kitti/training/label_2/000000.txt", 0);
    EXPECT_THAT(std::vector(label.begin() + 10, label.end() - 1),
                Pointwise(DoubleNear(1e-4), {0.0, 3.5, 3.0}));
    const Vec3 middle =
        Eigen::Matrix<double, 3, 4, Eigen::RowMajor>(row("kitti/training/calib/000000.txt", 2).data()) *
        Eigen::Vector4d(0, 3, 3, 1);
    EXPECT_LT((middle.hnormalized() - Vec2(49.5, 39.5)).norm(), 1e-6);
}

TEST_F(Writers, BopIsInMillimetresWithOneModelForEachShape) {
    recordAs("bop", cube + screen + prop("twin", "-9 0 0 0 0 1", boxOf("1 1 1"), "", 4) + camera);
    const Json models = jsonIn(scratch, "out/bop/models/models_info.json");
    ASSERT_EQ(models.size(), 1);
    EXPECT_NEAR(models["4"]["diameter"], 1000 * std::sqrt(3), 0.01);
    EXPECT_EQ(
        jsonIn(scratch, "out/bop/train/000000/scene_gt.json")["2"][0],
        Json({{"obj_id", 4}, {"cam_R_m2c", {0, -1, 0, 0, 0, -1, 1, 0, 0}}, {"cam_t_m2c", {0, 0, 2500}}}));
    EXPECT_EQ(jsonIn(scratch, "out/bop/train/000000/scene_gt_info.json")["2"][0],
              Json({{"bbox_obj", {25, 15, 50, 50}},
                    {"bbox_visib", {40, 15, 35, 50}},
                    {"px_count_all", 2500},
                    {"px_count_valid", 2500},
                    {"px_count_visib", 1750},
                    {"visib_fract", 0.7}}));
    EXPECT_EQ(cv::countNonZero(image("bop/train/000000/mask/000002_000000.png")), 2500);
    EXPECT_EQ(cv::countNonZero(image("bop/train/000000/mask_visib/000002_000000.png")), 1750);
    const double scale = jsonIn(scratch, "out/bop/train/000000/scene_camera.json")["2"]["depth_scale"];
    EXPECT_DOUBLE_EQ(image("bop/train/000000/depth/000002.png").at<uint16_t>(40, 50) * scale, 2000);
}

TEST_F(Writers, GazeboLayoutMatchesWhatGazeboSaved) {
    const fs::path reference = projectFolder() / "tests/data/reference/save_layout";
    recordInto(scratch, openToRender(reference / "world.sdf"),
               {{"record/formats", "gazebo"}, {"record/frames", "1"}});
    EXPECT_TRUE(scratch.read("out/gazebo/box3d/boxes/boxes_0000000.csv")
                    .starts_with("label,x,y,z,w,h,l,roll,pitch,yaw\n1,"));
    // Gazebo's own line for the same box.
    EXPECT_THAT(row("gazebo/box3d/boxes/boxes_0000000.csv", 1),
                Pointwise(DoubleNear(1e-4),
                          {-1.0, -0.169342, -4.096501, 0.6, 0.8, 1.0, 1.133662, 1.134162, 2.741041}));
    EXPECT_TRUE(scratch.read("out/gazebo/visible/boxes/boxes_0000000.csv")
                    .starts_with("label,x_center,y_center,width,height\n1,"));
    // Gazebo has 51, 65.5, 26 and 33, from the middles of the outermost pixels.
    EXPECT_THAT(row("gazebo/visible/boxes/boxes_0000000.csv", 1), ElementsAre(51.5, 66, 27, 34));
    for (const std::string file :
         {"panoptic/images/image_0000000.png", "panoptic/colored_maps/colored_0000000.png",
          "camera/rig__link__camera_0.png"})
        EXPECT_EQ(image("gazebo/" + file).size(), cv::Size(160, 120)) << file;
    const cv::Mat differs = image("gazebo/panoptic/labels_maps/labels_0000000.png") !=
                            cv::imread(reference / "saved/panoptic/labels_maps/labels_0000000.png");
    EXPECT_LT(cv::countNonZero(differs.reshape(1)), 160 * 120 / 100);
}

TEST_F(Writers, WhatAFormatCannotHoldIsSaidBeforeAnythingIsWritten) {
    EXPECT_THAT(failureOf([&] {
                    recordAs("gazebo", prop("a", "3 0 0 0 0 0", boxOf("1 1 1"), "", 300) + camera);
                }).message,
                HasSubstr("stop at 255"));
    EXPECT_EQ(failureOf([&] {
                  recordAs("coco", cube + rig(sensorXml("c", "camera") + lidarAbove),
                           {{"record/sensors", "[c, l]"}});
              }).code,
              "sensor-no-preview");
    EXPECT_FALSE(fs::exists(scratch / "out"));
    recordAs("bop", cube + camera);
    EXPECT_THAT(textsOf(problems), ElementsAre(HasSubstr("[frames-alike]")));
}

TEST_F(Writers, DepthAndScansThatAreLeftOutByDefaultAreNamed) {
    const std::string world =
        cube + rig(sensorXml("c", "rgbd_camera") + sensorXml("d", "depth_camera") + lidarAbove);
    recordAs("coco", world, {{"record/frames", "1"}});
    EXPECT_THAT(textsOf(problems),
                ElementsAre(HasSubstr("leave out the depth of 'c', the depth of 'd', the scans of 'l';")));
    for (const ConfigChange& change :
         {ConfigChange{"record/sensors", "[c]"}, ConfigChange{"record/formats", "[coco, native]"}}) {
        fs::remove_all(scratch / "out");
        recordAs("coco", world, {{"record/frames", "1"}, change});
        EXPECT_THAT(textsOf(problems), testing::IsEmpty());
    }
}

} // namespace
} // namespace rigsight
