#include "core/perception/scoring.h"
#include "tests/support/verbs.h"

#include <fmt/core.h>

#include <cstdlib>

namespace rigsight {
namespace {

using testing::HasSubstr;

Eigen::AlignedBox2d squareAt(double x, double side = 10) {
    return {Vec2(x, 0), Vec2(x + side, side)};
}

TEST(Scoring, AveragePrecisionFollowsTheCurveByHand) {
    Scorer scorer;
    // A hit, a false alarm and a hit at an overlap of 8/12, for three objects.
    scorer.add({{"a", squareAt(0)}, {"a", squareAt(20)}, {"a", squareAt(40)}},
               {{"a", squareAt(0), 0.9}, {"a", squareAt(70), 0.8}, {"a", squareAt(22), 0.7}});
    const DetectionScore score = scorer.total();
    EXPECT_EQ((std::array{score.hits, score.misses, score.falseAlarms}), (std::array<size_t, 3>{2, 1, 1}));
    const double both = (34 + 33 * 2.0 / 3) / 101;
    EXPECT_NEAR(score.ap50, both, 1e-9);
    EXPECT_NEAR(score.ap75, 34.0 / 101, 1e-9);
    EXPECT_NEAR(score.ap, (4 * both + 6 * 34.0 / 101) / 10, 1e-9);
}

class Detecting : public VerbTest {
protected:
    void makeNetwork(const std::string& layout) {
        const std::string command = fmt::format("/usr/bin/python3 '{}' '{}' {}",
                                                (projectFolder() / "scripts/make_test_network.py").string(),
                                                (scratch / "n.onnx").string(), layout);
        ASSERT_EQ(std::system(command.c_str()), 0);
    }
};

TEST_F(Detecting, ANetworkHitsMissesAndRaisesAFalseAlarmInEitherLayout) {
    // At 128 pixels across and a focal length of 128, each square is 32 pixels, and 16 in the network's
    // input.
    const auto square = [](const std::string& name, const std::string& yz, const std::string& rgb,
                           int label) {
        return prop(name, "2.0005 " + yz + " 0 0 0", boxOf("0.001 0.5 0.5"), glowing(rgb), label);
    };
    scratch.write("w.sdf",
                  worldOf("<scene><background>0 0 0</background></scene>" +
                          square("a", "0.625 0.375", "1 0 0", 1) + square("b", "-0.5 0.25", "0 0 1", 0) +
                          square("c", "0 -0.375", "0 1 0", 1) +
                          rig(sensorXml("s", "camera",
                                        "<horizontal_fov>0.927295</horizontal_fov><image><width>128</"
                                        "width><height>96</height></image>"))));
    scratch.write("p.rigsight.yaml",
                  "version: 1\nmodel: w.sdf\nclasses: {1: red}\ndetect:\n  model: {file: n.onnx}\n");
    run({"record", "w.sdf", "--out", "d", "--frames", "1", "--format", "coco"});
    for (const char* layout : {"columns", "rows"}) {
        makeNetwork(layout);
        const nlohmann::json result = json({"detect", "p.rigsight.yaml"});
        std::map<std::string, std::vector<double>> byOutcome;
        for (const nlohmann::json& box : result["boxes"])
            byOutcome[box["outcome"]] = box["box"].get<std::vector<double>>();
        EXPECT_EQ(result["boxes"].size(), 3U) << result;
        EXPECT_THAT(byOutcome["hit"], testing::ElementsAre(8, 8, 40, 40));
        EXPECT_THAT(byOutcome["false_alarm"], testing::ElementsAre(80, 16, 112, 48));
        EXPECT_THAT(byOutcome["miss"], testing::ElementsAre(48, 56, 80, 88));
        EXPECT_EQ(result["scores"]["model"]["precision"], 0.5);
        EXPECT_EQ(result["scores"]["model"]["recall"], 0.5);
        EXPECT_EQ(json({"detect", "d", "--model", "n.onnx", "--set",
                        "detect/model/classes=[a, b]"})["boxes"][0]["box"][2],
                  40);
    }
    makeNetwork("topk");
    const nlohmann::json chosen =
        json({"detect", "p.rigsight.yaml", "--set", "detect/model/confidence=0.9"})["boxes"];
    EXPECT_EQ(chosen.size(), 3U) << chosen;
    EXPECT_THAT(chosen,
                testing::Contains(testing::ResultOf([](const nlohmann::json& box) { return box["box"]; },
                                                    nlohmann::json({8, 8, 40, 40}))));
    makeNetwork("obb");
    EXPECT_THAT(refusal(1, {"detect", "p.rigsight.yaml"}), HasSubstr("oriented boxes"));
    const std::string whole = scratch.read("n.onnx");
    for (const auto& [bytes, reason] : {std::pair<std::string, const char*>{"PK\x03\x04", "PyTorch"},
                                        {whole.substr(0, whole.size() / 2), "cut short"},
                                        {"", "not an ONNX"}}) {
        scratch.write("n.onnx", bytes);
        EXPECT_THAT(refusal(1, {"detect", "p.rigsight.yaml"}),
                    testing::AllOf(HasSubstr("n.onnx: error"), HasSubstr(reason)));
    }
}

TEST_F(Detecting, AResultsFileIsScoredAgainstItsDataset) {
    scratch.write(
        "a.json",
        R"({"images": [{"id": 5, "file_name": "x.png", "width": 99, "height": 99}], "categories": [{"id": 3, "name": "cup"}],
        "annotations": [{"id": 1, "image_id": 5, "category_id": 3, "bbox": [0, 0, 10, 10]}, {"id": 2, "image_id": 5, "category_id": 3, "bbox": [40, 40, 50, 50], "iscrowd": 1}]})");
    scratch.write(
        "r.json",
        R"([{"image_id": 5, "category_id": 3, "bbox": [0, 0, 10, 7.2], "score": 0.5}, {"image_id": 5, "category_id": 3, "bbox": [50, 50, 5, 5], "score": 0.9}])");
    const nlohmann::json score = json({"detect", "a.json", "--results", "r.json"})["scores"]["results"];
    EXPECT_EQ(score["false_alarms"], 0) << "what lies in a crowd does not count";
    EXPECT_NEAR(score["classes"]["cup"]["ap"], 0.5, 1e-6)
        << "an overlap of 0.72 passes five of the ten limits";
    scratch.write("r.json", R"([{"image_id": 6, "category_id": 3, "bbox": [0, 0, 1, 1]}])");
    EXPECT_THAT(refusal(1, {"detect", "a.json", "--results", "r.json"}),
                HasSubstr("which the dataset lacks"));
}

TEST_F(Detecting, HotSpotsAreLimitedByTemperatureAndAreaAndToldByRangeAndAmbient) {
    // Faces of 20, 2 and 10 pixels a side.
    scratch.write("w.sdf", worldOf(wallAt(40) +
                                   prop("near", "3.05 0.6 0 0 0 0", boxOf("0.1 0.6 0.6"), heated(308), 1) +
                                   prop("far", "30.05 0 0 0 0 0", boxOf("0.1 0.6 0.6"), heated(308), 1) +
                                   prop("stove", "3.05 -0.6 0 0 0 0", boxOf("0.1 0.3 0.3"), heated(400)) +
                                   rig(sensorXml("s", "thermal"))));
    const auto scoreWith = [&](std::vector<std::string> more) {
        more.insert(more.begin(),
                    {"detect", "w.sdf", "--hot-spots", "--set", "detect/hot_spots/area=[10, 1000]"});
        return json(more)["scores"]["hot_spots"];
    };
    const nlohmann::json score = scoreWith({});
    EXPECT_EQ(score["false_alarms"], 0);
    EXPECT_EQ(score["by_range"][0]["recall"], 1);
    EXPECT_EQ(score["by_range"][1]["recall"], 0);
    EXPECT_EQ(scoreWith({"--set", "detect/hot_spots/area=[2, 1000]"})["recall"], 1);
    EXPECT_EQ(scoreWith({"--set", "detect/hot_spots/temperature=[30C, 200C]"})["false_alarms"], 1);
    const nlohmann::json byAmbient = scoreWith({"--ambient", "10C,35C"})["by_ambient"];
    EXPECT_EQ(byAmbient.at(0)["found"], 1);
    EXPECT_EQ(byAmbient.at(1)["found"], 0) << "it merges with a wall as warm as itself";
}

} // namespace
} // namespace rigsight
