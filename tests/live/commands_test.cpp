// The topics that command a world, what each message does to it, and the state that holds the result.

#include "core/base/units.h"
#include "core/live/topics/commands.h"
#include "core/live/topics/live_state.h"
#include "core/model/world.h"
#include "core/ros/messages/message_parts.h"
#include "core/ros/messages/message_type.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;
using testing::Pair;

/// A model with a fixed joint, `weld`, and a joint, `j`, that turns from -1 to 2 radians.
std::string jointedModel(const std::string& name, const std::string& pose = "0 0 0 0 0 0") {
    return fmt::format(R"(<model name='{}'><pose>{}</pose><link name='a'/><link name='b'/><link name='c'/>
        <joint name='weld' type='fixed'><parent>a</parent><child>c</child></joint>
        <joint name='j' type='revolute'><parent>a</parent><child>b</child>
        <axis><xyz>0 0 1</xyz><limit><lower>-1</lower><upper>2</upper></limit></axis></joint></model>)",
                       name, pose);
}

class LiveCommands : public testing::Test {
protected:
    void send(const std::string& type, const Json& fields, const std::string& model = "one") {
        applyCommand(document.world(), {"/t", type, model},
                     MessageType::known(type, Ros::Jazzy).encode(fields), overrides, problems);
    }

    Pose poseAfter(double seconds) const { return overrides.twists.at("one").at(overrides.time + seconds); }

    std::vector<CommandTopic> topicsOfWorld(const std::string& content,
                                            const std::string& target = "harmonic") const {
        return commandTopicsOf(openText(scratch, worldOf(content), "other.sdf").world(), *findTarget(target));
    }

    Scratch scratch;
    Document document = openText(scratch, worldOf(jointedModel("one", "5 0 0 0 0 0") + jointedModel("two")));
    Overrides overrides{.time = 10};
    Diagnostics problems;
};

TEST_F(LiveCommands, DefaultTopicsExistOnlyForWhatCanMove) {
    EXPECT_THAT(topicsOfWorld(wallAt(1)), IsEmpty());
    EXPECT_THAT(topicsOfWorld(jointedModel("m")),
                ElementsAre(CommandTopic{"/joint_states", "sensor_msgs/JointState", ""},
                            CommandTopic{"/joint_commands", "sensor_msgs/JointState", ""}));
    const std::string robot = wallAt(1) + rig(sensorXml("s", "camera"));
    EXPECT_THAT(topicsOfWorld(robot), ElementsAre(CommandTopic{"/cmd_vel", "geometry_msgs/Twist", "rig"}));
    EXPECT_EQ(topicsOfWorld(robot, "ionic").at(0).type, "geometry_msgs/TwistStamped");
}

TEST_F(LiveCommands, ADrivesOwnTopicComesFirstAndIsNotRepeated) {
    const auto driven = [](const std::string& topic) {
        return fmt::format("<model name='bot'><link name='l'/><plugin name='gz::sim::systems::DiffDrive' "
                           "filename='gz-sim-diff-drive-system'><topic>{}</topic></plugin></model>",
                           topic);
    };
    const CommandTopic usual{"/cmd_vel", "geometry_msgs/Twist", "bot"};
    EXPECT_THAT(topicsOfWorld(driven("go")),
                ElementsAre(CommandTopic{"/go", "geometry_msgs/Twist", "bot"}, usual));
    EXPECT_THAT(topicsOfWorld(driven("cmd_vel")), ElementsAre(usual));
}

TEST_F(LiveCommands, EachTwistStartsWhereTheLastOneLeftTheModel) {
    send("geometry_msgs/TwistStamped", {{"twist", {{"linear", {{"x", 1}, {"z", -2}}}}}});
    overrides.time += 3;
    send("geometry_msgs/Twist", {{"angular", {{"z", 0.25}}}});
    EXPECT_TRUE(poseAfter(2).isApprox(poseAt({8, 0, -6}, {0, 0, 0.5})));
}

TEST_F(LiveCommands, APoseStopsTheModelThereWithANormalisedRotation) {
    send("geometry_msgs/Twist", {{"linear", {{"x", 1}}}});
    send("geometry_msgs/PoseStamped",
         {{"pose", {{"position", {{"y", 4}}}, {"orientation", {{"z", 3}, {"w", 3}}}}}});
    EXPECT_TRUE(poseAfter(9).isApprox(poseAt({0, 4, 0}, {0, 0, pi / 2})));
    send("geometry_msgs/Pose", Json::object());
    EXPECT_TRUE(poseAfter(9).isApprox(Pose::Identity()));
}

TEST_F(LiveCommands, AnOdometryGivesItsTwistOnlyWhereItsPositionIsZero) {
    Json odometry{{"twist", {{"twist", {{"linear", {{"y", 2}}}}}}}};
    send("nav_msgs/Odometry", odometry);
    EXPECT_TRUE(poseAfter(1).isApprox(poseAt({5, 2, 0})));
    odometry["pose"]["pose"] = rosPoseOf(poseAt({0, 0, 7}));
    send("nav_msgs/Odometry", odometry);
    EXPECT_TRUE(poseAfter(1).isApprox(poseAt({0, 0, 7})));
}

TEST_F(LiveCommands, ANumberBeyondItsLimitChangesNothing) {
    for (const auto& [type, fields] : std::vector<std::pair<std::string, Json>>{
             {"geometry_msgs/Twist", {{"linear", {{"x", -1000.5}}}}},
             {"geometry_msgs/Twist", {{"angular", {{"y", 1000.5}}}}},
             {"geometry_msgs/Pose", {{"position", {{"z", 1'000'001}}}}},
             {"geometry_msgs/Pose", {{"orientation", {{"w", INFINITY}}}}},
             {"sensor_msgs/JointState", {{"name", Json::array({"j", "j"})}, {"position", {1, 1'000'001}}}}}) {
        EXPECT_EQ(failureOf([&, &name = type, &message = fields] { send(name, message); }).code,
                  "command-ignored");
        EXPECT_TRUE(overrides.twists.empty() && overrides.jointPositions.empty()) << fields;
    }
    send("geometry_msgs/Twist", {{"linear", {{"x", -1000}}}});
    EXPECT_EQ(overrides.twists.at("one").velocity.x(), -1000);
    send("geometry_msgs/Pose", {{"position", {{"z", 1'000'000}}}});
    EXPECT_EQ(poseAfter(0).translation().z(), 1e6);
}

TEST_F(LiveCommands, AJointIsFoundByNameOrIdWithinTheTopicsModel) {
    const auto bend = [&](const std::string& name, double position, const std::string& model) {
        overrides.jointPositions.clear();
        send("sensor_msgs/JointState", {{"name", {name}}, {"position", {position}}}, model);
        return overrides.jointPositions;
    };
    EXPECT_THAT(bend("j", 0.5, "two"), ElementsAre(Pair("two::j", 0.5)));
    EXPECT_THAT(bend("j", -3, ""), ElementsAre(Pair("one::j", -1)));
    EXPECT_THAT(bend("two::j", 3, ""), ElementsAre(Pair("two::j", 2)));
    EXPECT_THAT(textsOf(problems), IsEmpty());
    EXPECT_THAT(bend("two::j", 1, "one"), IsEmpty());
    EXPECT_THAT(bend("weld", 1, ""), IsEmpty());
    EXPECT_THAT(textsOf(problems), ElementsAre(HasSubstr("'two::j'"), HasSubstr("'weld'")));
}

TEST_F(LiveCommands, AnEditCancelsTheCommandsOfWhatItMovesOrRemoves) {
    const auto afterEdit = [&](const std::string& content) {
        Overrides kept{.twists = {{"one", {}}, {"two", {}}},
                       .jointPositions = {{"one::j", 1}, {"two::j", 1}}};
        forgetOutdated(document.world(), openText(scratch, worldOf(content), "edited.sdf").world(), kept);
        return kept;
    };
    const Overrides moved = afterEdit(jointedModel("two") + jointedModel("one", "6 0 0 0 0 0"));
    EXPECT_THAT(moved.twists, ElementsAre(Key("two")));
    EXPECT_EQ(moved.jointPositions.size(), 2U);
    const Overrides removed = afterEdit(jointedModel("one", "5 0 0 0 0 0"));
    EXPECT_THAT(removed.twists, ElementsAre(Key("one")));
    EXPECT_THAT(removed.jointPositions, ElementsAre(Key("one::j")));
}

// Only differences between two clock times are compared, so the real time that passes does not matter.
TEST(LiveClock, CommandedMotionGoesOnWhetherOrNotTheKeyframesPlay) {
    for (const bool playing : {true, false}) {
        LiveState state;
        state.change(
            [](LiveMoment& moment) { moment.overrides.twists["m"] = {0, Pose::Identity(), {2, 0, 0}}; });
        state.setTime(5000, playing);
        const auto xAt = [&](double seconds) {
            const Overrides overrides = state.at(seconds).overrides;
            return overrides.twists.at("m").at(overrides.time).translation().x();
        };
        EXPECT_NEAR(xAt(100), 200, 1e-6) << playing;
        EXPECT_NEAR(xAt(103), 206, 1e-6) << playing;
        EXPECT_NEAR(state.at(103).overrides.time - state.at(100).overrides.time, playing ? 3 : 0, 1e-9);
        EXPECT_GE(state.at(state.now()).overrides.time, 5000);
    }
}

TEST(LiveClock, AChangeThatThrowsIsNotKept) {
    LiveState state;
    failureOf([&] {
        state.change([](LiveMoment& moment) {
            moment.overrides.jointPositions["j"] = 1;
            throw Failure({}, "command-ignored", "bad");
        });
    });
    EXPECT_THAT(state.at(0).overrides.jointPositions, IsEmpty());
}

TEST(LiveClock, EachProblemIsGivenOnceUpToTwoHundred) {
    LiveState state;
    const Diagnostic cause{.code = "code", .message = "cause"};
    state.warn(cause, "effect");
    EXPECT_THAT(textsOf(state.takeProblems()), ElementsAre(HasSubstr("warning: effect: cause [code]")));
    state.warn(cause, "effect");
    EXPECT_TRUE(state.takeProblems().empty());
    for (int i = 0; i < 250; ++i)
        state.warn(cause, std::to_string(i));
    EXPECT_EQ(state.takeProblems().size(), 199U);
}

} // namespace
} // namespace rigsight
