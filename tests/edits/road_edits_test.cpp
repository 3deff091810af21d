// Edits of a road file, and of the project in which a robot drives on it.
#include "core/edits/project/motion_edits.h"
#include "core/edits/road/road_edits.h"
#include "core/model/kinematics/placement.h"
#include "tests/edits/edited_text.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

class RoadTextEdits : public EditedTextTest {
protected:
    using Kind = RoadChange::Kind;

    /// Returns the road's text after one change.
    static std::string changed(const std::string& road, Kind kind, const char* path,
                               const std::string& value = "") {
        SourceSet sources;
        const FileId file = sources.add("/a.road.yaml", road);
        applyEdit(sources, changeRoad(sources, file, {{kind, roadPathOf(path), value}}));
        return sources.file(file).text();
    }

    static std::string straights(const std::vector<int>& lengths) {
        std::string road = "version: 1\nsections:\n";
        for (const int length : lengths)
            road += fmt::format("  - {{type: straight, length: {}}}\n", length);
        return road;
    }

    void openWithRobot() {
        open(straights({9}), "a.road.yaml");
        apply(putRobotOnRoad(document, scratch.write("bot.sdf", "<sdf version='1.9'>" + rig("") + "</sdf>")));
    }
};

TEST_F(RoadTextEdits, APathThatStartsWithANumberIsBelowTheSections) {
    EXPECT_EQ(roadPathOf("2/radius"), (YamlPath{"sections", size_t{2}, "radius"}));
    EXPECT_EQ(roadPathOf("sections/2"), (YamlPath{"sections", size_t{2}}));
    EXPECT_EQ(roadPathOf("random/2x"), (YamlPath{"random", "2x"}));
}

TEST_F(RoadTextEdits, SectionsAreSetAddedMovedAndRemovedInPlace) {
    const std::string road = straights({1, 2, 3});
    const std::string added = "{type: straight, length: 7}";
    EXPECT_EQ(changed(road, Kind::Set, "1/length", "5"), straights({1, 5, 3}));
    EXPECT_EQ(changed(road, Kind::Add, "1", added), straights({1, 7, 2, 3}));
    EXPECT_EQ(changed(road, Kind::Add, "3", added), straights({1, 2, 3, 7}));
    EXPECT_EQ(changed(road, Kind::Add, "sections", added), straights({1, 2, 3, 7}));
    EXPECT_EQ(changed(road, Kind::Move, "0", "2"), straights({2, 3, 1}));
    EXPECT_EQ(changed(road, Kind::Remove, "0"), straights({2, 3}));
    EXPECT_EQ(changed(road, Kind::Remove, "scale"), road);
}

TEST_F(RoadTextEdits, AChangeThatLeavesNoValidRoadIsRefused) {
    const auto messageOf = [](Kind kind, const char* path, const std::string& value) {
        return failureOf([&] { changed(straights({1, 2}), kind, path, value); }).message;
    };
    EXPECT_THAT(messageOf(Kind::Set, "2/length", "1"), HasSubstr("has no number 2; it has 2"));
    EXPECT_THAT(messageOf(Kind::Add, "3", "{type: straight}"), HasSubstr("has no number 3"));
    EXPECT_THAT(messageOf(Kind::Move, "0", "2"), HasSubstr("has no number 2"));
    EXPECT_THAT(messageOf(Kind::Move, "0/length", "1"), HasSubstr("is not in a list"));
    EXPECT_THAT(messageOf(Kind::Set, "0/length", "-1"), HasSubstr("length"));
    EXPECT_EQ(failureOf([&] { changeRoad(document, {}); }).code, "format-unknown");
}

TEST_F(RoadTextEdits, ARoadHasEitherASeedOrWrittenSections) {
    const std::string random = changed(straights({1}), Kind::Set, "random/seed", "3");
    EXPECT_EQ(random, "version: 1\nrandom: {seed: 3}\n");
    EXPECT_THAT(changed(random, Kind::Move, "0", "0"),
                testing::AllOf(HasSubstr("sections:"), testing::Not(HasSubstr("random"))));
}

TEST_F(RoadTextEdits, ARobotOnARoadDrivesAtTheGivenSpeed) {
    openWithRobot();
    const auto travelled = [&] {
        const int robot = indexOf(world(), modelIn(document, "rig"));
        return (place(world(), {.time = 2}).worldFromModel[robot].translation() -
                place(world()).worldFromModel[robot].translation())
            .norm();
    };
    EXPECT_NEAR(travelled(), 2, 1e-6);
    apply(changeDrive(document, {{"speed", "1.5"}, {"weave", std::nullopt}}));
    EXPECT_NEAR(travelled(), 3, 1e-6);
    EXPECT_EQ(driveIn(document)["speed"].text(), "1.5");
    apply(changeDrive(document, {{"speed", std::nullopt}}));
    EXPECT_FALSE(driveIn(document));
    EXPECT_EQ(travelled(), 0);
}

TEST_F(RoadTextEdits, OnlyARobotOnARoadCanDrive) {
    EXPECT_EQ(failureOf([&] { changeDrive(document, {{"speed", "1"}}); }).code, "edit-ineffective");
    open(newRoadText(), "a.road.yaml");
    EXPECT_EQ(failureOf([&] { changeDrive(document, {{"speed", "1"}}); }).code, "edit-ineffective");
    EXPECT_FALSE(driveIn(document));
}

TEST_F(RoadTextEdits, TheSampleCarIsCopiedBesideTheRoadWithoutReplacingAFile) {
    open(newRoadText(), "a.road.yaml");
    scratch.write("car.sdf", "mine");
    EXPECT_THAT(apply(putSampleCarOnRoad(document)), HasSubstr("car_2.sdf"));
    document.save();
    EXPECT_EQ(scratch.read("car.sdf"), "mine");
    EXPECT_EQ(scratch.read("car_2.sdf"), readFile(projectFolder() / "models/roads/car.sdf"));
    EXPECT_EQ(driveIn(document)["speed"].text(), "1");
}

} // namespace
} // namespace rigsight
