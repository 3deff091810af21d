// The TF tree of a model's links, the URDF that describes it, and the plan for publishing it.

#include "core/base/units.h"
#include "core/model/world.h"
#include "core/ros/robot_description.h"
#include "core/ros/tf_plan.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string sdfJoint(const std::string& name, const std::string& type, const std::string& parent,
                     const std::string& child, const std::string& more = "") {
    return fmt::format("<joint name='{}' type='{}'><parent>{}</parent><child>{}</child>{}</joint>", name,
                       type, parent, child, more);
}

/// A model whose link `tip` is 2 m along the X axis of `base`, on the joint `j`.
std::string twoLinkArm(const std::string& type, const std::string& inJoint = "",
                       const std::string& inModel = "") {
    return "<model name='arm'><link name='base'><pose>0 0 1 0 0 0</pose></link>"
           "<link name='tip'><pose>2 0 1 0 0 0</pose></link>" +
           sdfJoint("j", type, "base", "tip", inJoint) + inModel + "</model>";
}

std::vector<std::string> frameNamesIn(const LinkTree& tree) {
    std::vector<std::string> names;
    for (const auto& entry : tree)
        names.push_back(entry.second.name);
    return names;
}

class DescribedRobot : public testing::Test {
protected:
    const World& open(const std::string& content) {
        return document_.emplace(openText(scratch, worldOf(content))).world();
    }

    std::string describe(const std::string& model, DescriptionUse use = DescriptionUse::Exported) {
        const World& world = open(model);
        return robotDescriptionOf(world, linkTreeOf(world, {0}, true), {}, use);
    }

    /// The description, read back as a URDF.
    const World& reread(const std::string& model) {
        const std::string urdf = describe(model);
        return document_.emplace(openText(scratch, urdf, "described.urdf")).world();
    }

    TfPlan plan(const std::string& model, const std::vector<Topic>& topics = {},
                const std::string& target = "harmonic", bool isUrdf = false) {
        return tfPlanOf(open(model), {0}, {}, topics, *findTarget(target), isUrdf);
    }

    Scratch scratch;

private:
    std::optional<Document> document_;
};

TEST_F(DescribedRobot, OnlyAmbiguousLinkNamesGetTheirModelsName) {
    const World& world = open("<model name='a'><link name='base'/><link name='world'/></model>"
                              "<model name='b'><link name='base'/><link name='mast'/></model>");
    EXPECT_THAT(frameNamesIn(linkTreeOf(world, {0, 1}, true)),
                ElementsAre("a/base", "a/world", "b/base", "mast"));
    EXPECT_THAT(frameNamesIn(linkTreeOf(world, {0}, false)), ElementsAre("base", "world"));
}

TEST_F(DescribedRobot, AJointThatClosesALoopIsLeftOut) {
    const World& world =
        open("<model name='m'><link name='a'/><link name='b'/><link name='c'/>" +
             sdfJoint("ab", "fixed", "a", "b") + sdfJoint("bc", "fixed", "b", "c") +
             sdfJoint("ca", "fixed", "c", "a") + sdfJoint("ac", "fixed", "a", "c") + "</model>");
    const LinkTree tree = linkTreeOf(world, {0}, true);
    EXPECT_EQ(tree.at(0).joint, nullptr);
    EXPECT_EQ(tree.at(1).joint->name, "ab");
    EXPECT_EQ(tree.at(2).joint->name, "bc");
}

TEST_F(DescribedRobot, RootsHangFromTheWorldOnlyIfThereAreSeveral) {
    const World& world =
        open(twoLinkArm("fixed") + "<model name='post'><pose>5 0 0 0 0 0</pose><link name='top'/></model>");
    const std::vector<StaticFrame> alone = restingFramesOf(world, linkTreeOf(world, {0}, true));
    ASSERT_EQ(alone.size(), 1U);
    EXPECT_EQ(alone[0].parent, "base");
    EXPECT_TRUE(alone[0].parentFromFrame.isApprox(poseAt({2, 0, 0})));

    const LinkTree tree = linkTreeOf(world, {0, 1}, true);
    const std::vector<StaticFrame> both = restingFramesOf(world, tree);
    ASSERT_EQ(both.size(), 3U);
    EXPECT_EQ(both[2].parent, "world");
    EXPECT_TRUE(both[2].parentFromFrame.isApprox(poseAt({5, 0, 0})));
    EXPECT_THAT(robotDescriptionOf(world, tree, {}, DescriptionUse::Live),
                HasSubstr(R"(<link name="world")"));
}

TEST_F(DescribedRobot, JointsKeepTheirTypeAxisAndLimits) {
    const std::string limited =
        "<axis><xyz>0 1 0</xyz><limit><lower>-0.5</lower><upper>2</upper></limit></axis>";
    for (const auto& [name, type] :
         {std::pair{"revolute", Joint::Type::Revolute}, {"prismatic", Joint::Type::Prismatic}}) {
        const Joint& joint = reread(twoLinkArm(name, limited)).joints.at(0);
        EXPECT_EQ(joint.type, type);
        EXPECT_TRUE(joint.axis.isApprox(Vec3::UnitY()));
        EXPECT_EQ(joint.lower, -0.5);
        EXPECT_EQ(joint.upper, 2);
    }
    EXPECT_EQ(reread(twoLinkArm("revolute")).joints.at(0).type, Joint::Type::Continuous);
    EXPECT_EQ(reread(twoLinkArm("prismatic")).joints.at(0).upper, 1e9);
    EXPECT_EQ(reread(twoLinkArm("ball")).joints.at(0).type, Joint::Type::Fixed);
}

TEST_F(DescribedRobot, AJointAwayFromItsChildsOriginTurnsAboutTheSamePoint) {
    const std::string arm =
        twoLinkArm("revolute", "<pose>-0.5 0 0 0 0 0</pose><axis><xyz>0 0 1</xyz></axis>");
    EXPECT_THAT(describe(arm, DescriptionUse::Live),
                testing::AllOf(HasSubstr("floating"), Not(HasSubstr("j_axis"))));
    const World& world = reread(arm);
    const auto tip = std::ranges::find(world.links, "tip", &Link::name) - world.links.begin();
    EXPECT_TRUE(place(world, {.jointPositions = {{"arm::j", pi / 2}}})
                    .worldFromLink.at(tip)
                    .isApprox(poseAt({1.5, 0.5, 0}, {0, 0, pi / 2}), 1e-9));
}

TEST_F(DescribedRobot, AMimicJointKeepsItsLeader) {
    const Document source =
        openText(scratch, R"(<robot name='r'><link name='a'/><link name='b'/><link name='c'/>
        <joint name='lead' type='continuous'><parent link='a'/><child link='b'/></joint>
        <joint name='follow' type='continuous'><parent link='a'/><child link='c'/>
        <mimic joint='lead' multiplier='-2' offset='0.25'/></joint></robot>)",
                 "r.urdf");
    EXPECT_THAT(
        robotDescriptionOf(source.world(), linkTreeOf(source.world(), {0}, true), {}, DescriptionUse::Live),
        HasSubstr(R"(<mimic joint="lead" multiplier="-2" offset="0.25")"));
}

TEST_F(DescribedRobot, AMeshIsExportedOnlyIfItIsInAPackage) {
    const fs::path mesh = scratch.write("kit/meshes/m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const std::string model = prop("m", "0 0 0 0 0 0", "<mesh><uri>kit/meshes/m.obj</uri></mesh>");
    EXPECT_THAT(describe(model, DescriptionUse::Live), HasSubstr("file://" + canonicalPath(mesh).string()));
    EXPECT_THAT(describe(model), Not(HasSubstr("<visual")));
    scratch.write("kit/package.xml", "<package><name>parts</name></package>");
    EXPECT_THAT(describe(model),
                testing::AllOf(HasSubstr("package://parts/meshes/m.obj"), Not(HasSubstr("<material"))));
    EXPECT_THAT(describe(prop("b", "0 0 0 0 0 0", boxOf("1 2 3"), coloured("0 0.5 1 1"))),
                testing::AllOf(HasSubstr(R"(size="1 2 3")"), HasSubstr(R"(rgba="0 0.5 1 1")")));
}

TEST_F(DescribedRobot, AnSdfModelGetsStaticFramesUnlessItsJointsArePublished) {
    const TfPlan resting = plan(twoLinkArm("revolute"));
    EXPECT_EQ(resting.root, "base");
    EXPECT_EQ(resting.frames.size(), 1U);
    EXPECT_FALSE(resting.needsJointStates);

    const std::vector<Topic> states{{.role = "joint_states", .name = "/arm/joints"}};
    const TfPlan moving = plan(twoLinkArm("revolute"), states);
    EXPECT_THAT(moving.frames, IsEmpty());
    EXPECT_EQ(moving.jointStates, "/arm/joints");
    EXPECT_FALSE(moving.needsJointStates);
    EXPECT_EQ(plan(twoLinkArm("fixed"), states).frames.size(), 1U);
    EXPECT_EQ(plan("<model name='m'><link name='a'/><link name='b'/></model>").root, "world");
}

TEST_F(DescribedRobot, JointsThatNothingPublishesAreHeldAtRest) {
    EXPECT_TRUE(plan(twoLinkArm("revolute"), {}, "harmonic", true).needsJointStates);
    EXPECT_FALSE(plan(twoLinkArm("fixed"), {}, "harmonic", true).needsJointStates);
    const std::string controlled =
        twoLinkArm("revolute", "", "<plugin name='c' filename='libgz_ros2_control.so'/>");
    EXPECT_FALSE(plan(controlled, {}, "harmonic", true).needsJointStates);
}

TEST_F(DescribedRobot, OnlyFramesThatATopicUsesAreAdded) {
    const TfPlan planned =
        plan(twoLinkArm("fixed", "",
                        "<frame name='used' attached_to='tip'><pose>0 3 0 0 0 0</pose></frame>"
                        "<frame name='idle' attached_to='tip'/>"),
             {{.frame = "used"}});
    ASSERT_EQ(planned.frames.size(), 2U);
    EXPECT_EQ(planned.frames[1].parent, "tip");
    EXPECT_EQ(planned.frames[1].name, "used");
    EXPECT_TRUE(planned.frames[1].parentFromFrame.isApprox(poseAt({0, 3, 0})));
    EXPECT_THAT(planned.description, HasSubstr(R"(<link name="used")"));
}

} // namespace
} // namespace rigsight
