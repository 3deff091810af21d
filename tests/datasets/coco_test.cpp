#include "core/datasets/coco.h"
#include "core/render/assets.h"
#include "core/run/recording.h"
#include "tests/support/worlds.h"

#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

namespace rigsight {
namespace {

TEST(Coco, RunStringsMatchTheReferenceEncoder) {
    EXPECT_EQ(cocoRunString({5, 2, 2, 2, 5}), "52203");
    EXPECT_EQ(cocoRunString({0, 100, 20, 3, 77}), "0T3d0oLi1");
}

class Recording : public testing::Test {
protected:
    nlohmann::json json(const std::string& name) const {
        return nlohmann::json::parse(scratch.read("out/" + name));
    }

    Scratch scratch;
    // The cube's face covers columns 25 to 74 and rows 15 to 64.
    Document document = openToRender(
        scratch.write("w.sdf", worldOf(prop("cu\"be", "2.5 0 0 0 0 0", boxOf("1 1 1"), "", 4) +
                                       rig(sensorXml("a/b", "camera") + sensorXml("d", "depth")))));
    RecordingPlan plan{
        document.snapshot().world, document.assets(), document.file(), scratch / "out", {"coco"}, {}, 3};
};

TEST_F(Recording, AnnotatesAPlainCamera) {
    EXPECT_EQ(record(plan, [](uint64_t) { return true; }), 3);
    const auto coco = json("coco/annotations.json");
    ASSERT_EQ(coco["images"].size(), 3);
    ASSERT_EQ(coco["annotations"].size(), 3);
    EXPECT_EQ(coco["categories"][0]["name"], "cu\"be");
    EXPECT_EQ(coco["images"][2]["file_name"], "images/a_b_000002.png");
    EXPECT_EQ(cv::imread(scratch / "out/coco/images/a_b_000002.png").size(), cv::Size(100, 80));

    const auto& annotation = coco["annotations"][2];
    EXPECT_EQ(annotation["image_id"], coco["images"][2]["id"]);
    EXPECT_EQ(annotation["category_id"], 4);
    EXPECT_EQ(annotation["bbox"], nlohmann::json({25, 15, 50, 50}));
    EXPECT_EQ(annotation["area"], 2500);
    std::vector<int64_t> runs{25 * 80 + 15};
    for (int column = 0; column < 50; ++column)
        runs.insert(runs.end(), {50, column < 49 ? 30 : 15 + 25 * 80});
    EXPECT_EQ(annotation["segmentation"],
              nlohmann::json({{"size", {80, 100}}, {"counts", cocoRunString(runs)}}));
    EXPECT_EQ(json("manifest.json")["version"], 1);
}

TEST_F(Recording, WritesDepthInMillimetres) {
    plan.sensors = {"d"};
    record(plan, [](uint64_t) { return true; });
    const cv::Mat_<uint16_t> depth =
        cv::imread(scratch / "out/coco/images/d_000000.png", cv::IMREAD_UNCHANGED);
    EXPECT_EQ(depth(40, 50), 2000);
    EXPECT_EQ(depth(0, 0), 0);
}

TEST_F(Recording, CancelledIsWholeAndIsNeverOverwritten) {
    EXPECT_EQ(record(plan, [](uint64_t done) { return done < 2; }), 2);
    EXPECT_EQ(failureOf([&] { record(plan, [](uint64_t) { return true; }); }).code, "folder-not-empty");
    EXPECT_EQ(json("coco/annotations.json")["images"].size(), 2);
    EXPECT_EQ(json("manifest.json")["complete"], false);
}

} // namespace
} // namespace rigsight
