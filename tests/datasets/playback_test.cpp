#include "core/base/files/compression.h"
#include "core/datasets/files/image_files.h"
#include "core/datasets/readers/playback.h"
#include "core/ros/bags/bag.h"
#include "tests/support/datasets.h"

namespace rigsight {
namespace {

using testing::ElementsAre;

std::vector<double> edgesOf(const Box& box) {
    return {box.pixels.min().x(), box.pixels.min().y(), box.pixels.max().x(), box.pixels.max().y()};
}

ptrdiff_t pixelsOf(const BoxesReading& view, size_t box) {
    return std::ranges::count(view.masks->pixels(), view.boxes.at(box).id);
}

class Playing : public testing::Test {
protected:
    void addPicture(const std::string& name) const {
        scratch.write(name, encodePng({.pixels = share(Image<Rgb8>(40, 20, {9, 9, 9}))}));
    }

    Scratch scratch;
    Diagnostics problems;
};

TEST_F(Playing, EveryFormatGivesBackWhatWasRecorded) {
    recordInto(
        scratch,
        openToRender(scratch.write("w.sdf", worldOf(prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), "", 4) +
                                                    rig(sensorXml("c", "camera"))))),
        {{"record/formats", "[coco, yolo, gazebo, mcap, rosbag, native]"}, {"record/frames", "2"}});
    std::vector<std::string> names;
    for (const auto& stream : openDataset(scratch / "out", problems)) {
        names.push_back(stream->name);
        const BoxesReading view = shownFrame(stream->frame(1), {});
        ASSERT_EQ(view.boxes.size(), 1) << stream->name;
        EXPECT_EQ(view.boxes[0].className, "cube");
        EXPECT_THAT(edgesOf(view.boxes[0]), ElementsAre(25, 15, 75, 65));
        const StreamStatistics statistics = statisticsOf(*stream);
        EXPECT_EQ(statistics.classes.at(0).boxes, 2);
        EXPECT_THAT(statistics.sizes, ElementsAre(0, 0, 0, 0, 2, 0, 0, 0, 0));
    }
    EXPECT_THAT(names, ElementsAre("native/c/rgb", "coco/c", "gazebo/c", "mcap/c/image", "rosbag/c/image",
                                   "yolo/train"));
    for (const std::string part : {"native", "coco", "yolo/segment"})
        EXPECT_EQ(pixelsOf(openDataset(scratch / "out" / part, problems).at(0)->frame(0).view, 0), 2500)
            << part;
}

TEST_F(Playing, CocosOwnLayoutWithPolygonsAndPlainRuns) {
    addPicture("val2017/a.png");
    scratch.write("annotations/instances_val2017.json", "\xEF\xBB\xBF"
                                                        R"({"annotations": [
        {"image_id": 9, "category_id": 0, "bbox": [2, 3, 10, 4], "segmentation": [[2, 3, 12, 3, 12, 7, 2, 7]]},
        {"image_id": "9", "category_id": 7, "bbox": [20, 0, 1, 5], "segmentation": {"size": [20, 40], "counts": [400, 5, 395]}}],
        "images": [{"id": 9, "file_name": "a.png"}], "categories": [{"id": 0, "name": "dog"}]})");
    const BoxesReading view = openDataset(scratch.folder(), problems).at(0)->frame(0).view;
    EXPECT_EQ(view.boxes.at(0).className, "dog");
    EXPECT_EQ(view.boxes.at(1).className, "7");
    EXPECT_EQ(pixelsOf(view, 0), 40);
    EXPECT_EQ(pixelsOf(view, 1), 5);

    scratch.write("annotations/instances_val2017.json",
                  "{\"images\": [\n{\"file_name\": \"a.png\", \"id\": 1},\n oops]}");
    EXPECT_EQ(failureOf([&] { openDataset(scratch.folder(), problems); }).where.line, 3);
}

TEST_F(Playing, YoloFromAnotherMachineNamesABadLine) {
    addPicture("valid/images/a.png");
    addPicture("valid/images/b.png");
    addPicture("valid/images/c.png");
    scratch.write("data.yaml", "path: /nowhere\r\nval: ../valid/images\r\nnames: ['cat', 'dog']\r\n");
    scratch.write("valid/labels/a.txt", "1 0.5 0.5 0.25 0.5 0.97\r\n\r\n");
    scratch.write("valid/labels/c.txt", "1 0.5 0.5 0.25 0.5\n1 0.5 wide 0.25 0.5\n");
    const auto stream = openDataset(scratch / "data.yaml", problems).at(0);
    EXPECT_EQ(stream->boxes(0).at(0).className, "dog");
    EXPECT_THAT(edgesOf(stream->frame(0).view.boxes.at(0)), ElementsAre(15, 5, 25, 15));
    EXPECT_TRUE(stream->boxes(1).empty());
    EXPECT_EQ(failureOf([&] { stream->frame(2); }).where,
              (SourceLocation{scratch / "valid/labels/c.txt", 2}));
}

TEST_F(Playing, GazebosOwnFilesNeedOnlyTheFieldOfViewFor3dBoxes) {
    const auto panoptic =
        openDataset(projectFolder() / "tests/data/reference/save_layout/saved/panoptic", problems).at(0);
    EXPECT_THAT(edgesOf(panoptic->frame(0).view.boxes.at(0)), ElementsAre(38, 49, 65, 83));

    addPicture("images/image_0000000.png");
    scratch.write("boxes/boxes_0000000.csv", "label,x,y,z,w,h,l,roll,pitch,yaw\n3,0,0.5,-3,2,1,2,0,0,0\n");
    const BoxesReading view =
        shownFrame(openDataset(scratch.folder(), problems).at(0)->frame(0), {.assumedFov = pi / 2});
    // The focal length is 20, and the near face is 2 m away, from the axis up.
    EXPECT_THAT(edgesOf(view.boxes.at(0)),
                testing::Pointwise(testing::DoubleNear(1e-6), {10.0, 0.0, 30.0, 10.0}));
}

TEST_F(Playing, AFolderOfGazebosSavesHasItsPlainCamerasToo) {
    for (const std::string name : {"cam/rig::link::cam_10.png", "cam/rig::link::cam_9.png",
                                   "box/images/image_0000000.png", "box/boxes/boxes_0000000.csv"})
        addPicture(name);
    const PlayedStreams streams = openDataset(scratch.folder(), problems);
    ASSERT_EQ(streams.size(), 2);
    EXPECT_EQ(streams[1]->frame(0).name, "rig::link::cam_9.png");
    EXPECT_TRUE(looksLikeDataset(scratch.folder()));
}

TEST_F(Playing, RectifyingPutsABoxWhereAPinholeHasIt) {
    recordInto(
        scratch,
        openToRender(scratch.write(
            "w.sdf", worldOf(prop("cube", "2.5 0 0 0 0 0", boxOf("1 1.6 1.2"), glowing("1 0 0"), 4) +
                             rig(sensorXml("c", "camera", "<distortion><k1>-0.3</k1></distortion>"))))),
        {{"record/formats", "[native, mcap]"}, {"record/frames", "1"}});
    for (const auto& stream : openDataset(scratch / "out", problems)) {
        EXPECT_EQ(shownFrame(stream->frame(0), {}).boxes.at(0).pixels.min().x(),
                  12); // 50 - 40 (1 - 0.3 × 0.4²)
        const BoxesReading flat = shownFrame(stream->frame(0), {.rectifies = true});
        const Image<Rgb8>& picture = flat.image.as<Rgb8>();
        for (const int y : {12, 40, 67})
            EXPECT_NEAR(std::count_if(&picture.at(0, y), &picture.at(0, y + 1),
                                      [](Rgb8 p) { return p.r > 200 && p.g < 110; }),
                        80, 2)
                << y;
        // A mask gives the box itself; without one it can only be enclosed.
        EXPECT_THAT(edgesOf(flat.boxes.at(0)),
                    testing::Pointwise(testing::DoubleNear(flat.masks ? 1 : 3), {10.0, 10.0, 90.0, 70.0}));
    }
}

TEST_F(Playing, ABagThatIsCompressedAsAWholePlaysUnlessItIsCutShort) {
    recordInto(scratch, openToRender(scratch.write("w.sdf", worldOf(rig(sensorXml("c", "camera"))))),
               {{"record/formats", "[mcap]"}, {"record/frames", "3"}});
    const std::string packed = packZstd(readFile(bagFilesAt(scratch / "out/mcap").at(0)));
    scratch.write("run/run_0.mcap.zstd", packed);
    EXPECT_EQ(openDataset(scratch / "run", problems).at(0)->size(), 3);
    scratch.write("run/run_0.mcap.zstd", packed.substr(0, packed.size() / 2));
    EXPECT_EQ(failureOf([&] { openDataset(scratch / "run", problems); }).code, "dataset-damaged");
}

TEST_F(Playing, SaysWhatItCannotOpen) {
    EXPECT_EQ(failureOf([&] { openDataset(scratch.folder(), problems); }).code, "format-unknown");

    EXPECT_EQ(failureOf([&] { openDataset(scratch.write("a.bag", "text"), problems); }).where.file,
              scratch / "a.bag");
}

} // namespace
} // namespace rigsight
