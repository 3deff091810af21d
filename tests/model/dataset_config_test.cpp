// Reading, checking and changing the `record`, `randomise` and `detect` settings of a project.

#include "core/model/recording/dataset_config.h"
#include "core/text/yaml/yaml_reader.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

using testing::ElementsAre;

DatasetConfig configOf(const std::string& yaml) {
    return {"/project", Yaml::parseForeign(yaml, "p.yaml")};
}

std::string configErrorOf(const std::string& yaml) {
    return failureOf([&] { configOf(yaml); }).message;
}

TEST(DatasetSettings, AKeyThatIsNotStatedHasItsDefault) {
    const DatasetConfig config = configOf("record: {frames: , sensors: []}");
    EXPECT_FALSE(config.has("record/frames"));
    EXPECT_FALSE(config.has("record/sensors"));
    EXPECT_FALSE(config.randomises());
    EXPECT_TRUE(config.value("record/frames").empty());
    EXPECT_EQ(config.word("record/images"), "png");
    EXPECT_EQ(config.whole("record/jpeg_quality"), 92);
    EXPECT_DOUBLE_EQ(config.range("randomise/viewpoint/elevation").second, 80 * degree);
}

TEST(DatasetSettings, EachTypeOfValueIsRead) {
    const DatasetConfig config = configOf(R"(
record: {seed: 18446744073709551615, frames: 1e3, images: JPG, sensors: eye, splits: [8, 2]}
randomise:
  scatter: {count: 4, area: [1, 50cm], weights: {bolt: 3}}
  joints: {ranges: {pan: [-180deg, 0], lift: 20cm}}
detect:
  markers: {offsets: {7: [0, 0, -25mm]}})");
    EXPECT_EQ(config.whole("record/seed"), UINT64_MAX);
    EXPECT_EQ(config.whole("record/frames"), 1000);
    EXPECT_EQ(config.word("record/images"), "jpeg");
    EXPECT_THAT(config.value("record/sensors").words, ElementsAre("eye"));
    EXPECT_THAT(config.value("record/splits").words, ElementsAre("train", "val"));
    EXPECT_THAT(config.value("record/splits").numbers, ElementsAre(8, 2));
    EXPECT_EQ(config.range("randomise/scatter/count"), std::pair(4.0, 4.0));
    EXPECT_THAT(config.value("randomise/scatter/area").numbers, ElementsAre(1, 0.5));
    EXPECT_EQ(config.number("randomise/scatter/weights"), 3);
    EXPECT_THAT(config.value("randomise/joints/ranges").numbers, ElementsAre(-pi, 0, 0.2, 0.2));
    EXPECT_EQ(config.value("randomise/joints/ranges").yaml, "{pan: [-180deg, 0], lift: 20cm}");
    EXPECT_THAT(config.value("detect/markers/offsets").numbers, ElementsAre(0, 0, -0.025));
}

TEST(DatasetSettings, AScalarSwitchesASectionOrSetsItsFirstKey) {
    const Variable home("HOME", "/home/u");
    const DatasetConfig config = configOf("randomise: {lights: true, lens: , noise: off, empty: 0.1, "
                                          "backdrops: ../photos, textures: no}\ndetect: {model: ~/a.onnx}");
    EXPECT_TRUE(config.has("randomise/lights"));
    EXPECT_TRUE(config.has("randomise/lens"));
    EXPECT_FALSE(config.has("randomise/noise"));
    EXPECT_FALSE(config.has("randomise/textures"));
    EXPECT_EQ(config.number("randomise/empty/share"), 0.1);
    EXPECT_EQ(config.folder("randomise/backdrops/folder"), "/photos");
    EXPECT_EQ(config.folder("detect/model/file"), "/home/u/a.onnx");
}

TEST(DatasetSettings, AnInvalidValueIsExplained) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"record: {frames: 1, seconds: 1}", "record/seconds and frames cannot both be given"},
        {"record: {frames: 1.5}", "frames must be a whole number"},
        {"record: {frames: 0}", "frames is '0', which is not a number from 1 to 1000000"},
        {"record: {seed: 18446744073709551616}", "seed is too large"},
        {"record: {images: gif}", "images is 'gif', which is not one of png, jpeg"},
        {"record: {splits: {tset: 1}}", "splits cannot have 'tset'; did you mean 'test'?"},
        {"randomise: {light: true}", "randomise cannot have 'light'; did you mean 'lights'?"},
        {"randomise: {lights: {count: [3, 1]}}", "count must have its lowest value first"},
        {"randomise: {lights: {count: [1, 2, 3]}}",
         "count must be one number, or the lowest and the highest, as in [1, 2]"},
        {"randomise: {lights: {elevation: 45}}",
         "elevation is 45 rad, which is out of range; for degrees, write 45deg"},
        {"randomise: {temperatures: {air: 20}}",
         "air is 20 K, which is out of range; for degrees, write 20C"},
        {"randomise: {scatter: {area: [1, 0]}}", "area must have numbers of at least 0.0001"},
    };
    for (const auto& [yaml, message] : cases)
        EXPECT_EQ(configErrorOf(yaml), message);
}

TEST(DatasetSettings, ARefusalPointsAtTheKeyOrElseItsSection) {
    const DatasetConfig config = configOf("randomise:\n  scatter:\n    gap: 1\n");
    EXPECT_EQ(failureOf([&] { config.refuse("randomise/scatter/gap", "is wide"); }).text(),
              "p.yaml:3: error: randomise/scatter/gap is wide [value-invalid]");
    EXPECT_EQ(config.whereIs("randomise/scatter/count").line, 2);
    EXPECT_EQ(config.whereIs("record/frames"), SourceLocation{});
}

TEST(DatasetChanges, KeepTheSettingsConsistent) {
    DatasetConfig config;
    config.change({"record/frames", "5"});
    config.change({"record/seconds", "2"});
    EXPECT_FALSE(config.has("record/frames"));
    EXPECT_THROW(config.change({"record/seconds", "-1"}), Failure);
    EXPECT_EQ(config.number("record/seconds"), 2);
    config.change({"randomise/lights/count", "2"});
    EXPECT_TRUE(config.has("randomise/lights"));
    config.change({"randomise/lights", "false"});
    EXPECT_FALSE(config.randomises());
    EXPECT_THAT(failureOf([&] { config.change({"seed", "1"}); }).message,
                testing::EndsWith("did you mean 'record/seed'?"));
}

TEST(DatasetChanges, AreTheFewestWithRemovalsLast) {
    DatasetConfig before = configOf("record: {frames: 5, seed: 1}\nrandomise: {lights: {count: 2}}");
    const DatasetConfig after = configOf("record: {seconds: 2, seed: 1}\nrandomise: {lens: {zoom: [1, 2]}}");
    const std::vector<ConfigChange> changes = changesBetween(before, after);
    EXPECT_EQ(changes, (std::vector<ConfigChange>{{"record/seconds", "2"},
                                                  {"randomise/lens", "true"},
                                                  {"randomise/lens/zoom", "[1, 2]"},
                                                  {"record/frames", std::nullopt},
                                                  {"randomise/lights", std::nullopt}}));
    for (const ConfigChange& change : changes)
        before.change(change);
    EXPECT_TRUE(changesBetween(before, after).empty());
}

TEST(DatasetChanges, WordsAreQuotedOnlyWhereYamlNeedsIt) {
    EXPECT_EQ(yamlList({"a_1./+-", "", "-", "Null", "a b", "m::eye"}),
              R"([a_1./+-, "", "-", "Null", "a b", "m::eye"])");
    for (const char* path : {"record/x", "randomise/x", "detect/x"})
        EXPECT_TRUE(isConfigPath(path)) << path;
    EXPECT_FALSE(isConfigPath("recorder/x"));
    EXPECT_EQ(findConfigKey("record"), nullptr);
}

} // namespace
} // namespace rigsight
