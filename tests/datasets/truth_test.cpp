// What a dataset says of its images is true, and the same in every frame.

#include "core/base/files/folders.h"
#include "core/base/text.h"
#include "tests/support/datasets.h"

#include <fmt/format.h>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#include <set>

namespace rigsight {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class DatasetTruth : public testing::Test {
protected:
    /// `project` is what follows the model in a project file.
    Diagnostics recordAs(const std::string& formats, int frames, const std::string& content,
                         const std::string& project = "", std::vector<ConfigChange> changes = {}) {
        fs::remove_all(scratch / "out");
        changes.insert(changes.begin(),
                       {{"record/formats", formats}, {"record/frames", std::to_string(frames)}});
        return recordInto(scratch, openWithProject(scratch, content, project), changes);
    }
    cv::Mat image(const std::string& name) const {
        return cv::imread(scratch / ("out/" + name), cv::IMREAD_UNCHANGED);
    }
    Json json(const std::string& name) const { return jsonIn(scratch, "out/" + name); }
    std::set<std::string> picturesOf(const std::string& split) const {
        std::set<std::string> pictures;
        for (const fs::path& file : entriesOf(scratch / ("out/yolo/images/" + split)))
            pictures.insert(readFile(file));
        return pictures;
    }

    Scratch scratch;
    // Its face is 2 m ahead, and covers columns 25 to 74 and rows 15 to 64.
    const std::string cube = prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), glowing("1 0 0"), 4);
    const std::string camera = rig(sensorXml("c", "camera", "", "<update_rate>10</update_rate>"));
    const std::string sliding = "motion:\n  - model: rig\n    keyframes: [{time: 0, pose: [0, -1, 0, 0, 0, "
                                "0]}, {time: 2, pose: [0, 1, 0, 0, 0, 0]}]\n";
};

TEST_F(DatasetTruth, EachLabelledModelIsAnInstanceHoweverItIsNested) {
    const std::string thin = boxOf("0.001 0.4 0.4");
    recordAs("[coco]", 1,
             "<model name='shelf'><static>true</static><link name='l'/>" +
                 prop("left", "2 0.6 0 0 0 0", thin, "", 1) + "<model name='tray'><link name='l'/>" +
                 prop("right", "2 -0.6 0 0 0 0", thin, "", 1) + "</model></model>" + camera);
    const Json annotations = json("coco/annotations.json")["annotations"];
    ASSERT_EQ(annotations.size(), 2);
    EXPECT_EQ(annotations[0]["bbox"], Json({10, 30, 20, 20}));
    EXPECT_EQ(annotations[1]["bbox"], Json({70, 30, 20, 20}));
}

TEST_F(DatasetTruth, NoHeldOutPictureIsATrainingPicture) {
    const std::string there = "{time: 0, pose: [0, -1, 0, 0, 0, 0]}, {time: 2, pose: [0, 1, 0, 0, 0, 0]}";
    const std::string offStage = prop("far", "-9 0 0 0 0 0", boxOf("1 1 1"));
    for (const std::string& motion : std::vector<std::string>{
             "  - {model: rig, orbit: {centre: [2.5, 0, 0], radius: 3, height: 1, period: 2}}\n",
             "  - {model: rig, keyframes: [" + there + ", {time: 4, pose: [0, -1, 0, 0, 0, 0]}]}\n",
             "  - {model: rig, loop: true, keyframes: [" + there +
                 "]}\n  - {model: far, waypoints: [[-9, 0, 0], [-99, 0, 0]], speed: 1}\n"}) {
        recordAs("[yolo]", 40,
                 cube + prop("post", "2.8 0.1 0.7 0 0 0", boxOf("0.1 0.1 0.4"), glowing("0 0 1")) + offStage +
                     camera,
                 "motion:\n" + motion, {{"record/splits", "{train: 6, val: 2, test: 2}"}});
        const std::set<std::string> training = picturesOf("train");
        for (const std::string split : {"val", "test"}) {
            EXPECT_FALSE(picturesOf(split).empty()) << motion;
            EXPECT_EQ(std::ranges::count_if(picturesOf(split),
                                            [&](const std::string& p) { return training.contains(p); }),
                      0)
                << motion;
        }
    }
}

TEST_F(DatasetTruth, ImagesThatRepeatForAnyOtherReasonStayInOneSplit) {
    const std::string ground = prop("ground", "0 0 -1 0 0 0", boxOf("500 500 0.1"), glowing("0 1 0"));
    const std::vector<ConfigChange> splits{{"record/splits", "{train: 6, val: 4}"}};
    for (const std::string project : {"randomise: {colours: {models: [lit], share: 0.5}}\n",
                                      "motion:\n  - {model: rig, keyframes: [{time: 0, pose: [0, 0, 0, 0, 0, "
                                      "0]}, {time: 4, pose: [0, 6, 0, 0, 0, 0]}]}\n"}) {
        recordAs("[yolo]", 40,
                 sun("1 0 0") + prop("lit", "2.5 0 0 0 0 0", boxOf("1 1 1"), "", 1) + ground + camera,
                 project, splits);
        const std::set<std::string> training = picturesOf("train");
        EXPECT_FALSE(picturesOf("val").empty()) << project;
        for (const std::string& picture : picturesOf("val"))
            EXPECT_FALSE(training.contains(picture)) << project;
    }
    const std::string hidden = prop("hidden", "9 0 0 0 0 0", boxOf("0.1 0.1 0.1"));
    for (const std::string project :
         {"randomise: {temperatures: true}\n",
          "motion:\n  - {model: hidden, waypoints: [[9, 0, 0], [9, 1, 0]], speed: 0.1}\n"})
        EXPECT_EQ(failureOf([&] { recordAs("[yolo]", 20, cube + hidden + camera, project, splits); }).code,
                  "splits-alike");
}

TEST_F(DatasetTruth, BopDepthIsAsFineAsWhatTheCameraFacesAllows) {
    const std::string far = rig(sensorXml("c", "camera", "<clip><near>0.1</near><far>1000</far></clip>"));
    const std::string wall = prop("wall", "3.5 0 0 0 0 0", boxOf("0.1 400 400"));
    const auto scale = [&] { return json("bop/train/000000/scene_camera.json")["0"]["depth_scale"]; };
    recordAs("[bop]", 1, cube + wall + far);
    EXPECT_EQ(scale(), 0.1);
    recordAs("[bop]", 1, prop("part", "1 0 0 0 0 0", boxOf("0.1 0.1 0.1"), "", 1) + far,
             "randomise: {viewpoint: true}\n");
    EXPECT_EQ(scale(), 0.1);
}

TEST_F(DatasetTruth, TheSamePartOfEveryLapIsInOneSplit) {
    recordAs("[native]", 50, cube + camera,
             "motion:\n  - {model: rig, orbit: {centre: [2.5, 0, 0], radius: 3, period: 2.05}}\n",
             {{"record/splits", "{train: 3, val: 1}"}});
    for (const Json& line : jsonLinesIn(scratch, "out/native/c/frames.jsonl"))
        if (const double phase = std::fmod(line["time"].get<double>(), 2.05) / 2.05;
            std::abs(phase - 0.7) > 0.1) {
            EXPECT_EQ(line["split"], phase < 0.7 ? "train" : "val") << phase;
        }
}

TEST_F(DatasetTruth, SplitsOfAStillSceneAreRefusedAndYoloNeverValidatesOnItsTrainingSet) {
    EXPECT_EQ(failureOf([&] {
                  recordAs("[yolo]", 10, cube + camera, "", {{"record/splits", "{train: 8, val: 2}"}});
              }).code,
              "splits-alike");
    EXPECT_FALSE(isFolder(scratch / "out"));
    recordAs("[yolo]", 10, cube + camera);
    EXPECT_THAT(scratch.read("out/yolo/data.yaml"), testing::StartsWith("train: images/train\nval:\n"));
    recordAs("[yolo]", 20, cube + camera, sliding);
    EXPECT_THAT(scratch.read("out/yolo/data.yaml"),
                testing::StartsWith("train: images/train\nval: images/val\n"));
    EXPECT_EQ(entriesOf(scratch / "out/yolo/images/val").size(), 2);
}

TEST_F(DatasetTruth, AnIncompleteSceneIsRefusedUnlessAllowedAndThenListed) {
    scratch.write("bare.obj", "mtllib gone.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch.write("pointer.mtl", "version https://git-lfs.github.com/spec/v1\n");
    scratch.write("lfs.obj", "mtllib pointer.mtl\nusemtl gone\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    for (const std::string& part :
         {prop("a", "0 0 0 0 0 0", "<mesh><uri>gone.stl</uri></mesh>"),
          prop("a", "0 0 0 0 0 0", "<mesh><uri>bare.obj</uri></mesh>"),
          prop("a", "0 0 0 0 0 0", "<mesh><uri>lfs.obj</uri></mesh>"),
          prop("a", "0 0 0 0 0 0", boxOf("1 1 1"),
               "<material><pbr><metal><albedo_map>gone.png</albedo_map></metal></pbr></material>"),
          std::string("<include><uri>model://gone</uri></include>")}) {
        EXPECT_EQ(failureOf([&] { recordAs("[coco]", 1, part + cube + camera); }).code, "scene-incomplete")
            << part;
        EXPECT_FALSE(isFolder(scratch / "out"));
        recordAs("[coco]", 1, part + cube + camera, "", {{"record/missing", "allow"}});
        EXPECT_THAT(json("manifest.json")["missing"].at(0)["message"].get<std::string>(), HasSubstr("gone"));
    }
    recordAs(
        "[coco]", 1,
        "<include><uri>model://sun</uri></include>" + cube +
            replaceAll(camera, "</link>",
                       "<collision "
                       "name='c'><geometry><mesh><uri>gone.stl</uri></mesh></geometry></collision></link>"));
    EXPECT_THAT(json("manifest.json")["missing"], IsEmpty()) << "no sensor would have seen those";
}

TEST_F(DatasetTruth, DepthBeyond65MetresIsReadBackAtTheStatedScale) {
    const std::string depth =
        rig(sensorXml("d", "depth_camera", "<clip><near>0.1</near><far>200</far></clip>"));
    recordAs("[coco, bop]", 1, prop("wall", "80 0 0 0 0 0", boxOf("1 9 9"), "", 1) + depth);
    EXPECT_NEAR(image("coco/images/d_000000.png").at<uint16_t>(40, 50) *
                    json("coco/annotations.json")["images"][0]["depth_scale"].get<double>(),
                79500, 1);
    EXPECT_NEAR(image("bop/train/000000/depth/000000.png").at<uint16_t>(40, 50) *
                    json("bop/camera.json")["depth_scale"].get<double>(),
                79500, 1);
    recordAs("[coco]", 1, cube + depth);
    EXPECT_EQ(image("coco/images/d_000000.png").at<uint16_t>(40, 50), 2000)
        << "a small scene stays in millimetres";
}

TEST_F(DatasetTruth, AGreyMeansTheSameDepthOrHeatWhateverElseIsInView) {
    const std::string things = prop("warm", "2.5 0 0 0 0 0", boxOf("1 1 1"), heated(300), 1) +
                               prop("hot", "1 0.45 0 0 0 0", boxOf("0.1 0.1 0.1"), heated(350));
    recordAs("[yolo]", 2, things + rig(sensorXml("d", "depth_camera") + sensorXml("t", "thermal_camera")),
             "motion:\n  - {model: hot, keyframes: [{time: 0, pose: [1, 0.45, 0, 0, 0, 0]}, {time: 0.01, "
             "pose: [-1, 0, 0, 0, 0, 0]}]}\n");
    const Json encodings = json("manifest.json")["encodings"];
    for (const std::string frame : {"000000", "000001"}) {
        const auto greyOf = [&](const std::string& sensor) {
            return image(fmt::format("yolo/images/train/{}_{}.png", sensor, frame)).at<cv::Vec3b>(40, 50)[0];
        };
        const auto heat = encodings["t"]["grey_range"].get<std::vector<double>>();
        EXPECT_NEAR(std::lerp(heat[0], heat[1], greyOf("t") / 255.0), 300, 0.2);
        EXPECT_NEAR(encodings["d"]["grey_range"][1].get<double>() * std::pow((greyOf("d") - 1) / 254.0, 2), 2,
                    0.02);
    }
}

TEST_F(DatasetTruth, KittiAndBopGetTheImageThatTheirPinholeDescribes) {
    const std::string barrel = rig(sensorXml("c", "camera", "<distortion><k1>-0.3</k1></distortion>"));
    // Through the pinhole it covers columns 75 to 94, and through the barrel it ends 2.8 pixels sooner.
    recordAs("[coco, kitti, bop]", 1,
             prop("plate", "2 -0.7 0 0 0 0", boxOf("0.001 0.4 0.4"), glowing("1 0 0"), 1) + barrel);
    for (const std::string name : {"kitti/training/image_2/000000.png", "bop/train/000000/rgb/000000.png"})
        EXPECT_EQ(image(name).at<cv::Vec3b>(40, 94), cv::Vec3b(0, 0, 255)) << name;
    EXPECT_EQ(json("bop/train/000000/scene_gt_info.json")["0"][0]["bbox_visib"], Json({75, 30, 20, 20}));
    EXPECT_NE(image("coco/images/c_000000.png").at<cv::Vec3b>(40, 94), cv::Vec3b(0, 0, 255));
}

TEST_F(DatasetTruth, BopCountsTheSilhouetteOutsideTheImageAndListsItsTargets) {
    scratch.write("obj_000005.obj", "v 0 -0.5 -0.5\nv 0 -0.5 0.5\nv 0 0.5 0.5\nv 0 0.5 -0.5\nf 1 2 3 4\n");
    // 50 by 50 pixels, of which 10 columns are in the image.
    recordAs("[bop]", 1,
             prop("plate", "2 1.3 0 0 0 0", "<mesh><uri>obj_000005.obj</uri></mesh>", "", 1) + camera, "",
             {{"record/splits", "{test: 1}"}});
    const Json info = json("bop/test/000000/scene_gt_info.json")["0"][0];
    EXPECT_EQ(info["px_count_all"], 2500);
    EXPECT_EQ(info["visib_fract"], 0.2);
    EXPECT_EQ(json("bop/test_targets_bop19.json"),
              Json::parse(R"([{"im_id": 0, "inst_count": 1, "obj_id": 5, "scene_id": 0}])"));
    EXPECT_EQ(scratch.read("out/bop/models_eval/obj_000005.ply"),
              scratch.read("out/bop/models/obj_000005.ply"));
    EXPECT_TRUE(json("bop/models_eval/models_info.json").contains("5"));
}

TEST_F(DatasetTruth, BopFollowsAPartOnAJointAndRefusesOneThatBends) {
    const std::string label =
        "<plugin filename='gz-sim-label-system' name='gz::sim::systems::Label'><label>1</label></plugin>";
    const auto arm = [&](const std::string& inVisual, const std::string& inModel) {
        return "<model name='arm'><pose>3 0 0 0 0 0</pose><link name='a'><visual name='v'><geometry>" +
               boxOf("0.1 0.1 0.1") +
               "</geometry></visual></link><link name='b'><visual name='v'><pose>0 0.5 0 0 0 "
               "0</pose><geometry>" +
               boxOf("0.1 0.4 0.1") + "</geometry>" + inVisual +
               "</visual></link><joint name='j' "
               "type='continuous'><parent>a</parent><child>b</child><axis><xyz>1 0 0</xyz></axis></joint>" +
               inModel + "</model>" + camera;
    };
    const std::string turning =
        "motion:\n  - {joint: j, keyframes: [{time: 0, position: 0}, {time: 0.1, position: 90deg}]}\n";
    for (const std::string& project : {turning, std::string("randomise: {joints: true}\n")})
        EXPECT_EQ(failureOf([&] { recordAs("[bop]", 2, arm("", label), project); }).code, "object-not-rigid");
    recordAs("[bop]", 2, arm(label, ""), turning);
    const Json turned = json("bop/train/000000/scene_gt.json")["1"][0];
    EXPECT_THAT(turned["cam_t_m2c"].get<std::vector<double>>(),
                ElementsAre(DoubleNear(0, 0.01), DoubleNear(-500, 0.01), DoubleNear(3000, 0.01)));
    EXPECT_NEAR(turned["cam_R_m2c"][4].get<double>(), -1, 1e-6) << "its long side now points up";
}

TEST_F(DatasetTruth, ANameWithSeparatorsStaysOneField) {
    recordAs("[voc, kitti]", 1, cube + rig(sensorXml("front cam, left", "camera")),
             "classes: {4: \"traffic cone\"}\n");
    const std::string listed = scratch.read("out/voc/ImageSets/Main/train.txt");
    ASSERT_EQ(splitWords(listed).size(), 1);
    EXPECT_TRUE(isFile(scratch / fmt::format("out/voc/JPEGImages/{}.jpg", trim(listed))));
    EXPECT_EQ(splitWords(scratch.read("out/kitti/samples.txt")).size(), 4);
    EXPECT_EQ(splitWords(scratch.read("out/kitti/training/label_2/000000.txt")).size(), 15);
}

} // namespace
} // namespace rigsight
