// Matching boxes to ground truth, recall bands, hot spots, and the marks that are drawn for them.

#include "core/base/units.h"
#include "core/perception/detectors.h"
#include "core/perception/hot_spots.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using enum MatchOutcome;

Eigen::AlignedBox2d pixelBox(double left, double top, double right, double bottom) {
    return {Vec2(left, top), Vec2(right, bottom)};
}

TEST(BoxMatching, AnOverlapOfOneHalfIsTheLeastThatHits) {
    const auto outcomeFor = [](double height) {
        return Scorer()
            .add({{"a", pixelBox(0, 0, 10, 10)}}, {{"a", pixelBox(0, 0, 10, height)}})
            .outcomes.at(0);
    };
    EXPECT_EQ(outcomeFor(5), Hit);
    EXPECT_EQ(outcomeFor(4.99), FalseAlarm);
    EXPECT_EQ(outcomeFor(20), Hit);
    EXPECT_EQ(outcomeFor(20.01), FalseAlarm);
}

TEST(BoxMatching, TheHighestScoreTakesTheObjectThatItOverlapsMost) {
    const MatchResult result = Scorer().add(
        {{"a", pixelBox(0, 0, 10, 10)}, {"a", pixelBox(0, 0, 10, 7)}, {"b", pixelBox(50, 0, 60, 10)}},
        {{"a", pixelBox(50, 0, 60, 10), 0.2}, {"a", pixelBox(0, 0, 10, 9.5), 0.9}});
    EXPECT_EQ(result.detections.at(0).score, 0.9);
    EXPECT_THAT(result.outcomes, ElementsAre(Hit, FalseAlarm));
    EXPECT_THAT(result.found, ElementsAre(true, false, false));
}

TEST(BoxMatching, ASecondDetectionIsFalseUnlessPartsAreMatched) {
    const std::vector<GroundTruthBox> person{{"person", pixelBox(0, 0, 10, 30)}};
    EXPECT_THAT(Scorer()
                    .add(person, {{"person", pixelBox(0, 0, 10, 30)}, {"person", pixelBox(0, 0, 10, 29)}})
                    .outcomes,
                ElementsAre(Hit, FalseAlarm));
    // The last part has only 40% of its area on the person.
    EXPECT_THAT(Scorer(true)
                    .add(person, {{"face", pixelBox(2, 0, 6, 4)},
                                  {"hand", pixelBox(0, 9, 2, 11)},
                                  {"hand", pixelBox(8, 9, 13, 11)}})
                    .outcomes,
                ElementsAre(Hit, Ignored, FalseAlarm));
}

TEST(BoxMatching, OnlyAHundredDetectionsOfEachClassCount) {
    std::vector<Detection> detections(101, {"a", pixelBox(0, 0, 1, 1), 0.5});
    detections.push_back({"b", pixelBox(0, 0, 1, 1), 0.1});
    Scorer scorer;
    scorer.add({}, detections);
    EXPECT_EQ(scorer.byClass().at("a").falseAlarms, 100U);
    EXPECT_EQ(scorer.byClass().at("b").falseAlarms, 1U);
    EXPECT_TRUE(std::isnan(scorer.total().ap));
}

TEST(BoxMatching, TheMeanPrecisionLeavesOutClassesWithNoTruth) {
    Scorer scorer;
    scorer.add({{"a", pixelBox(0, 0, 10, 10)}},
               {{"a", pixelBox(0, 0, 10, 7.6)}, {"c", pixelBox(0, 0, 10, 10)}});
    scorer.add(
        {{"b", pixelBox(0, 0, 10, 10)}, {"b", pixelBox(20, 0, 30, 10)}, {"c", pixelBox(70, 0, 80, 10), true}},
        {});
    const DetectionScore total = scorer.total();
    EXPECT_DOUBLE_EQ(total.ap, 0.3); // an IoU of 0.76 passes six of the ten thresholds
    EXPECT_DOUBLE_EQ(total.ap50, 0.5);
    EXPECT_DOUBLE_EQ(total.ap75, 0.5);
    EXPECT_DOUBLE_EQ(total.precision(), 0.5);
    EXPECT_DOUBLE_EQ(total.recall(), 1.0 / 3);
}

TEST(BoxMatching, RecallBandsIncludeTheirLowerEnds) {
    RecallBands bands;
    bands.add({.truth = {{.range = 2, .visibleShare = 1, .ambient = zeroCelsius + 20},
                         {.range = 4.99, .visibleShare = 0.5, .ambient = zeroCelsius + 19.9},
                         {.range = 900, .visibleShare = 0, .ambient = zeroCelsius - 1},
                         {.isCrowd = true, .range = 3},
                         {}},
               .found = {true, false, false, true, true}});
    const auto rowsOf = [](const RecallBands::Bands& all, double zero) {
        std::vector<std::vector<double>> rows;
        rows.reserve(all.size());
        for (const auto& [from, band] : all)
            rows.push_back({std::round((from - zero) * 100) / 100, std::round((band.to - zero) * 100) / 100,
                            band.recall()});
        return rows;
    };
    using Table = std::vector<std::vector<double>>;
    EXPECT_EQ(rowsOf(bands.byRange, 0), (Table{{2, 5, 0.5}, {500, INFINITY, 0}}));
    EXPECT_EQ(rowsOf(bands.byHidden, 0), (Table{{0, 0.05, 1}, {0.5, 0.75, 0}, {0.75, 1, 0}}));
    EXPECT_EQ(rowsOf(bands.byAmbient, zeroCelsius), (Table{{-5, 0, 0}, {15, 20, 0}, {20, 25, 1}}));
}

TEST(HotSpots, BothLimitsOfTemperatureAndAreaAreInclusive) {
    Image<uint16_t> counts(12, 8, 0);
    for (int i = 0; i < 6; ++i)
        counts.at(2 + i % 3, 1 + i / 3) = i == 0 ? 600 : 620;
    const ImageReading image{&temperatureChannel, share(std::move(counts)), 0.5};
    const std::vector<Detection> spots = findHotSpots(image, {300, 310}, {6, 6});
    ASSERT_EQ(spots.size(), 1U);
    EXPECT_TRUE(spots[0].pixels.isApprox(pixelBox(2, 1, 5, 3)));
    EXPECT_DOUBLE_EQ(spots[0].score, 6.0 / 26);
    EXPECT_TRUE(findHotSpots(image, {300, 310}, {7, 99}).empty());
    EXPECT_TRUE(findHotSpots(image, {300, 310}, {1, 5}).empty());
    EXPECT_DOUBLE_EQ(findHotSpots(image, {300.1, 310}, {1, 9}).at(0).score, 5.0 / 25);
    EXPECT_DOUBLE_EQ(findHotSpots(image, {300, 309.9}, {1, 9}).at(0).score, 1.0 / 21);
}

TEST(HotSpots, TheTruthIsWhatIsHeatedOrElseTheNamedClasses) {
    CameraObservation camera{"c", {&temperatureChannel, share(Image<float>(4, 4, 305))}};
    camera.truth = {{.className = "person", .pixels = pixelBox(0, 0, 4, 4)},
                    {.className = "rock", .pixels = pixelBox(9, 9, 10, 10), .isHeated = false}};
    DatasetConfig config;
    const auto look = [&] {
        Scorers scorers;
        return Detectors(config, false).look(camera, nullptr, scorers).matchResults;
    };
    EXPECT_TRUE(look().empty());
    config.change({"detect/hot_spots", "true"});
    EXPECT_THAT(look().at("hot_spots").found, ElementsAre(true));
    config.change({"detect/hot_spots/classes", "[rock]"});
    EXPECT_THAT(look().at("hot_spots").found, ElementsAre(false));
    camera.truth.reset();
    EXPECT_THAT(look().at("hot_spots").outcomes, ElementsAre(NoTruth));
    EXPECT_FALSE(without(config, {"detect/hot_spots"}).has("detect/hot_spots"));
}

TEST(DetectorInput, GreyUsesLumaWeightsAndWhiteIsBodyTemperature) {
    const ImageReading colour{.pixels = share(Image<Rgb8>(1, 1, {200, 100, 0}))};
    EXPECT_NEAR(greyOf(colour).value()[0], 0.299 * 200 + 0.587 * 100, 0.51);
    EXPECT_FALSE(greyOf({&depthChannel, share(Image<float>(1, 1, 2))}));
    EXPECT_FALSE(temperatureOfWhite(colour));
    EXPECT_DOUBLE_EQ(
        temperatureOfWhite({.pixels = share(Image<uint8_t>(1, 1, 9))}).value().unitsPerCount * 255, 310.15);
}

TEST(OverlayMarks, NameMissesHitsAndFalseAlarmsButNotCrowds) {
    std::vector<Mark> marks;
    addMarks(Scorer().add({{"cup", pixelBox(0, 0, 4, 6)},
                           {"pen", pixelBox(10, 1, 12, 5)},
                           {"cup", pixelBox(50, 0, 90, 9), true},
                           {"pen", pixelBox(50, 0, 90, 9), true}},
                          {{"cup", pixelBox(0, 0, 4, 6), 0.9},
                           {"cup", pixelBox(20, 0, 24, 6), 0.5},
                           {"cup", pixelBox(60, 0, 64, 6), 0.25}}),
             marks);
    ASSERT_EQ(marks.size(), 4U);
    EXPECT_THAT((std::vector{marks[0].text, marks[1].text, marks[2].text, marks[3].text}),
                ElementsAre("missed pen", "cup 0.90", "false cup 0.50", ""));
    EXPECT_THAT(marks[0].line, ElementsAre(Vec2(10, 1), Vec2(12, 1), Vec2(12, 5), Vec2(10, 5), Vec2(10, 1)));
    EXPECT_GT(marks[1].colour.g, marks[1].colour.r);
    EXPECT_GT(marks[2].colour.r, marks[2].colour.g);
}

TEST(OverlayMarks, ALineIsCentredOnItsPixelsAndALabelLiesAboveIt) {
    const Image<Rgb8> black(60, 40, {0, 0, 0});
    const Image<Rgb8> drawn = withMarks(black, {{{Vec2(10.5, 30.5), Vec2(50.5, 30.5)}, {255, 0, 0}, " "}});
    EXPECT_GT(drawn.at(40, 30).r, 200);
    EXPECT_LT(std::max(drawn.at(40, 29).r, drawn.at(40, 31).r), 80);
    EXPECT_EQ(drawn.at(11, 26), (Rgb8{255, 0, 0}));
    EXPECT_EQ(drawn.at(8, 26), (Rgb8{0, 0, 0}));
    EXPECT_EQ(black.at(40, 30).r, 0);
}

} // namespace
} // namespace rigsight
