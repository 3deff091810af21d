// Finding the sensors and plugins that a xacro file has with other arguments.
#include "core/document/branches.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

class XacroBranches : public testing::Test {
protected:
    Document open(const std::string& content) const {
        return openText(scratch, "<robot name='r' xmlns:xacro='x'><link name='base'/>" + content + "</robot>",
                        "r.xacro");
    }

    static std::string behind(const std::string& flag, const std::string& content,
                              const char* initial = "false") {
        return fmt::format("<xacro:arg name='{0}' default='{2}'/><xacro:if value='$(arg {0})'>{1}</xacro:if>",
                           flag, content, initial);
    }

    static std::string imu(const std::string& name) {
        return "<gazebo reference='base'><sensor name='" + name + "' type='imu'/></gazebo>";
    }

    static std::vector<Branch> branchesIn(const Document& document) {
        SourceSet sources = document.sources();
        return branchesOf(document, sources);
    }

    std::vector<std::string> branchTexts(const std::string& content) const {
        std::vector<std::string> texts;
        std::ranges::transform(branchesIn(open(content)), std::back_inserter(texts), &Branch::text);
        return texts;
    }

    Scratch scratch;
    const std::string classic = "<gazebo><plugin name='p' "
                                "filename='libgazebo_ros_p3d.so'><bodyName>base</bodyName></plugin></gazebo>";
    const std::string sim =
        "<gazebo><plugin name='gz::sim::systems::Imu' filename='gz-sim-imu-system'/></gazebo>";
};

TEST_F(XacroBranches, OnlyAnArgumentThatAddsASensorOrAPluginMakesABranch) {
    EXPECT_THAT(branchTexts(imu("a")), testing::IsEmpty());
    EXPECT_THAT(branchTexts(behind("on", imu("a"), "true")), testing::IsEmpty());
    EXPECT_THAT(branchTexts(behind("paint", "<material name='red'/>")), testing::IsEmpty());
    EXPECT_THAT(branchTexts(behind("a", imu("a")) + behind("b", sim)),
                testing::ElementsAre("a=true", "b=true"));
}

TEST_F(XacroBranches, ABranchThatCannotBeReadIsLeftOut) {
    EXPECT_THAT(branchTexts(behind("a", imu("${undefined}")) + behind("b", imu("b"))),
                testing::ElementsAre("b=true"));
}

TEST_F(XacroBranches, ASecondArgumentIsFoundAmongOthersThatDoNothing) {
    const std::string inner = behind("idle1", "") + behind("lidar", imu("b")) + behind("idle2", "");
    EXPECT_THAT(branchTexts(behind("sim", imu("a") + inner)),
                testing::ElementsAre("sim=true", "lidar=true and sim=true"));
}

TEST_F(XacroBranches, ABranchKeepsTheUsersOtherArguments) {
    Document document = open("<xacro:arg name='n' default='a'/>" + behind("on", imu("$(arg n)")));
    document.reread({.arguments = {{"n", "mine"}}});
    const std::vector<Branch> branches = branchesIn(document);
    const auto on = std::ranges::find(branches, "on=true", &Branch::text);
    ASSERT_NE(on, branches.end());
    EXPECT_EQ(on->options.arguments, (InputValues{{"n", "mine"}, {"on", "true"}}));
    EXPECT_EQ(on->snapshot.world->sensors.at(0).name, "mine");
}

TEST_F(XacroBranches, HiddenSensorsAreNamedWithTheInputThatEnablesThem) {
    const auto hidden =
        hiddenSensorsOf(open(imu("own") + behind("more", imu("a") + imu("b")) + behind("truth", classic)));
    ASSERT_EQ(hidden.size(), 1);
    EXPECT_EQ(hidden[0].text(), "the argument more=true gives 2 more sensors: a, b");
    EXPECT_EQ((HiddenSensors{{{"$EYE", "1"}, {"sim", "true"}}, {"eye"}}.text()),
              "the environment variable EYE=1 with the argument sim=true gives 1 more sensor: eye");
}

TEST_F(XacroBranches, ASecondSimulatorBesideTheFirstIsAMixture) {
    const auto mixes = [&](const std::string& content) {
        const Document document = open(content);
        return mixesSimulators(branchesIn(document).at(0), document.world());
    };
    EXPECT_TRUE(mixes(classic + behind("gz", sim)));
    EXPECT_FALSE(mixes(behind("gz", sim)));
    EXPECT_FALSE(mixes(classic + sim + behind("more", imu("a"))));
}

TEST_F(XacroBranches, AMigrationStartsFromTheDialectThatTheFileServes) {
    const auto source = [&](const std::string& content, const char* target) {
        const Document document = open(content);
        return sourceDialectOf(document.world(), branchesIn(document), *findTarget(target));
    };
    EXPECT_EQ(source(classic + behind("gz", sim), "harmonic"), Dialect::Classic);
    EXPECT_EQ(source(behind("old", classic), "harmonic"), Dialect::Classic);
    EXPECT_EQ(source(behind("gz", sim), "classic-ros2"), Dialect::Gz);
    const std::string both = behind("old", classic) + behind("gz", sim);
    EXPECT_EQ(source(both, "harmonic"), Dialect::Gz);
    EXPECT_EQ(source(both, "classic-ros2"), Dialect::Classic);
}

} // namespace
} // namespace rigsight
