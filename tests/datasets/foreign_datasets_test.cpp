// Playing COCO, YOLO, Gazebo and native datasets in their less usual layouts, and with faults.

#include "core/datasets/files/image_files.h"
#include "core/datasets/readers/playback.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::array<double, 4> cornersOfBox(const Box& box) {
    return {box.pixels.min().x(), box.pixels.min().y(), box.pixels.max().x(), box.pixels.max().y()};
}

class ForeignDataset : public testing::Test {
protected:
    /// The image is 40 by 20 pixels.
    fs::path addImage(const std::string& name) const {
        return scratch.write(name, encodePng({.pixels = share(Image<Rgb8>(40, 20, {1, 2, 3}))}));
    }

    PlayedStreams open(const std::string& name = "") { return openDataset(scratch / name, problems); }

    Scratch scratch;
    Diagnostics problems;
};

TEST_F(ForeignDataset, PanopticSegmentsAreBoxesAndKeepTheirCrowdFlags) {
    addImage("images/a.png");
    scratch.write("panoptic.json", R"({"images": [{"id": "x7", "file_name": "C:\\photos\\a.png"}],
        "categories": [{"id": 3, "name": "sky"}],
        "annotations": [{"image_id": "x7", "segments_info": [{"category_id": 3, "bbox": [1, 2, 3, 4], "iscrowd": 1},
            {"category_id": 3, "iscrowd": true}, {"category_id": 3, "bbox": [0, 0, 1, 1], "iscrowd": 0}]}]})");
    const auto stream = open().at(0);
    const PlayedFrame frame = stream->frame(0);
    ASSERT_EQ(frame.view.boxes.size(), 2U) << "a segment with no box is not drawn";
    EXPECT_THAT(cornersOfBox(frame.view.boxes[0]), ElementsAre(1, 2, 4, 6));
    EXPECT_EQ(frame.view.image.as<Rgb8>()[0], (Rgb8{1, 2, 3}));
    const FrameMetadata facts = stream->facts(0);
    EXPECT_EQ(facts.imageId, "x7");
    EXPECT_THAT(facts.crowds, ElementsAre(true, true, false));
    EXPECT_EQ(facts.categories.at("3"), "sky");
}

TEST_F(ForeignDataset, CocoBoxesAreCountedEvenWithoutTheirImages) {
    // The square roots of these areas are just below 4, 4, just below 8, 8 and 1000.
    scratch.write("annotations.json",
                  R"({"images": [{"id": 1, "file_name": "a.png"}, {"id": 2, "file_name": "b.png"}],
        "annotations": [{"image_id": 1, "category_id": 1, "bbox": [0, 0, 3, 5]},
            {"image_id": 1, "category_id": 2, "bbox": [0, 0, 2, 8]},
            {"image_id": 1, "category_id": 2, "bbox": [0, 0, 7, 9]},
            {"image_id": 1, "category_id": 2, "bbox": [0, 0, 8, 8]},
            {"image_id": 1, "category_id": 1, "bbox": [0, 0, 1000, 1000]}]})");
    const StreamStatistics statistics = statisticsOf(*open().at(0));
    EXPECT_THAT(textsOf(problems), ElementsAre(HasSubstr("[resource-not-found]")));
    EXPECT_EQ(statistics.frames, 2U);
    EXPECT_EQ(statistics.emptyFrames, 1U);
    EXPECT_EQ(statistics.boxes, 5U);
    EXPECT_EQ(statistics.classes.at(0).name, "2");
    EXPECT_THAT(statistics.sizes, ElementsAre(1, 2, 1, 0, 0, 0, 0, 0, 1));
    EXPECT_EQ(StreamStatistics::lowestSizeOf(0), 0);
    EXPECT_EQ(StreamStatistics::lowestSizeOf(2), 8);
}

TEST_F(ForeignDataset, AFaultyPartIsAWarningIfAnotherPlays) {
    scratch.write("bad/annotations.json", R"({"images": [{"file_name": "a.png"}]})");
    const Diagnostic problem = failureOf([&] { open(); });
    EXPECT_EQ(problem.code, "dataset-damaged");
    EXPECT_THAT(problem.message, HasSubstr("'id'"));
    addImage("good/images/a.png");
    createFolder(scratch / "good/labels");
    scratch.write("later/dataset.json", R"({"format": "rigsight-native", "version": 2})");
    EXPECT_EQ(open().at(0)->name, "good");
    EXPECT_THAT(textsOf(problems),
                ElementsAre(HasSubstr("[dataset-damaged]"), HasSubstr("[version-unknown]")));
}

TEST_F(ForeignDataset, ImagesAreSoughtThreeFoldersDeep) {
    addImage("a/b/c/d/x.png");
    EXPECT_EQ(failureOf([&] { open(); }).code, "format-unknown");
    const auto stream = open("a").at(0);
    EXPECT_EQ(stream->name, "b/c/d");
    EXPECT_FALSE(stream->isAnnotated());
    EXPECT_EQ(open("a/b/c/d/x.png").at(0)->name, "images");
    EXPECT_EQ(failureOf([&] { open("absent"); }).code, "file-unreadable");
}

TEST_F(ForeignDataset, ModelsAreToldFromDatasetsByName) {
    for (const char* name : {"run.MCAP", "run.bag", "data.yaml", "a.json", "a.jpg"})
        EXPECT_TRUE(looksLikeDataset(scratch / name)) << name;
    for (const char* name : {"a.sdf", "a.rigsight.yaml"})
        EXPECT_FALSE(looksLikeDataset(scratch / name)) << name;
    EXPECT_FALSE(looksLikeDataset(scratch.write("one/model.config", "").parent_path()));
    EXPECT_FALSE(looksLikeDataset(scratch.write("two/model.sdf", "").parent_path()));
}

TEST_F(ForeignDataset, YoloLabelsBesideTheirImagesTakeNamesByLineNumber) {
    addImage("a.png");
    scratch.write("classes.txt", "cat\n\n dog \n");
    scratch.write("a.txt", "2 0 0 0.5 0 0.5 0.25 0 0.25\n1 0.5 0.5 1 1\n");
    const BoxesReading view = open().at(0)->frame(0).view;
    EXPECT_EQ(view.boxes.at(0).className, "dog");
    EXPECT_EQ(view.boxes.at(0).id.label, 3);
    EXPECT_THAT(cornersOfBox(view.boxes[0]), ElementsAre(0, 0, 20, 5));
    EXPECT_EQ(std::ranges::count(view.masks->pixels(), view.boxes[0].id), 100);
    EXPECT_EQ(view.boxes.at(1).className, "1");
}

TEST_F(ForeignDataset, YoloKeypointsAreNotAPolygonAndASplitMayBeAList) {
    addImage("images/a.png");
    scratch.write("labels/a.txt", "0 0.5 0.5 0.5 0.5 0.1 0.1 0.9 0.9\n");
    scratch.write("list.txt", "images/a.png\n");
    scratch.write("data.yaml",
                  "names: {0: person}\nkpt_shape: [2, 2]\ntrain: [list.txt, gone]\nval: list.txt\n");
    const PlayedStreams streams = open();
    ASSERT_EQ(streams.size(), 1U) << "val repeats train";
    EXPECT_THAT(cornersOfBox(streams[0]->boxes(0).at(0)), ElementsAre(10, 5, 30, 15));
    EXPECT_THAT(textsOf(problems),
                ElementsAre(testing::AllOf(HasSubstr("data.yaml:3"), HasSubstr("'gone'"))));
}

TEST_F(ForeignDataset, EachFaultyRowIsLocated) {
    addImage("yolo/images/a.png");
    addImage("save/images/image_0.png");
    for (const auto& [file, row, cause] :
         std::vector<std::array<std::string, 3>>{{"yolo/labels/a.txt", "0 0.5 0.5 0.5", "a class and a box"},
                                                 {"yolo/labels/a.txt", "0 0,5 0,5 1 1", "decimal comma"},
                                                 {"yolo/labels/a.txt", "0 1e15 0 1 1", "'1e15'"},
                                                 {"save/boxes/boxes_0.csv", "1,2,3,4,5,6", "5 numbers"}}) {
        const fs::path written = scratch.write(file, "\n" + row);
        const auto stream = open(file.substr(0, 4)).at(0);
        const Diagnostic problem = failureOf([&] { stream->boxes(0); });
        EXPECT_EQ(problem.where, (SourceLocation{written, 2}));
        EXPECT_EQ(problem.code, "dataset-damaged");
        EXPECT_THAT(problem.message, HasSubstr(cause));
    }
}

TEST_F(ForeignDataset, AGazeboLabelMapGivesABoxForEachInstance) {
    addImage("images/image_0.png");
    Image<Rgb8> map(40, 20, {0, 0, 0});
    map.at(3, 4) = map.at(6, 5) = {2, 1, 9};
    map.at(30, 10) = {1, 0, 9};
    scratch.write("labels_maps/labels_0.png", encodePng({.pixels = share(std::move(map))}));
    const std::vector<Box> boxes = open().at(0)->frame(0).view.boxes;
    ASSERT_EQ(boxes.size(), 2U);
    EXPECT_EQ(boxes[1].id, (LabelPixel{9, 258}));
    EXPECT_THAT(cornersOfBox(boxes[1]), ElementsAre(3, 4, 7, 6));

    scratch.write("labels_maps/labels_0.png", encodePng({.pixels = share(Image<uint8_t>(40, 20, 0))}));
    EXPECT_EQ(failureOf([&] { open().at(0)->frame(0); }).code, "dataset-damaged");
}

TEST_F(ForeignDataset, Gazebo3dBoxesUseTheSavedIntrinsicsAndThoseOutOfViewAreDropped) {
    addImage("images/image_0.png");
    scratch.write("boxes/boxes_0.csv", "3,0,0,-3,2,1,2,0,0,0\n3,50,0,-3,1,1,1,0,0,0\n");
    EXPECT_TRUE(open().at(0)->frame(0).needsFov());
    scratch.write(
        "camera_info/camera_info_0.json",
        R"({"width": 40, "height": 20, "K": [10, 0, 19.5, 0, 10, 9.5, 0, 0, 1], "distortion_model": "None"})");
    const PlayedFrame frame = open().at(0)->frame(0);
    EXPECT_FALSE(frame.needsFov());
    const std::vector<Box> boxes = shownFrame(frame, {}).boxes;
    ASSERT_EQ(boxes.size(), 1U);
    EXPECT_THAT(cornersOfBox(boxes[0]),
                testing::Pointwise(testing::DoubleNear(1e-6), {15.0, 7.5, 25.0, 12.5}));
}

TEST_F(ForeignDataset, ANativeStreamNeedsNoIndexAndNamesItsFaultyLine) {
    addImage("a.png");
    scratch.write("frames.jsonl",
                  R"({"time": 0.5, "files": {"rgb": "a.png"}, "objects": [], "world_from_optical": )"
                  R"({"position": [1, 2, 3], "orientation": [0, 0, 2, 0]}})"
                  "\n{\"time\": 1}");
    const auto stream = open().at(0);
    ASSERT_EQ(stream->size(), 2U);
    EXPECT_EQ(stream->timeOf(0), 0.5);
    EXPECT_THAT(stream->boxes(0), IsEmpty());
    EXPECT_TRUE(
        stream->facts(0).worldFromOptical.value().isApprox(poseAt({1, 2, 3}, {0, 0, std::numbers::pi})));
    EXPECT_EQ(failureOf([&] { stream->boxes(1); }).where, (SourceLocation{scratch / "frames.jsonl", 2}));
}

} // namespace
} // namespace rigsight
