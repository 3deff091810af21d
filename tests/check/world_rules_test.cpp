// The rules about lidars, temperatures, labels and plugins, and how problems are ordered, titled and
// silenced.
#include "tests/check/checked_text.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class WorldRules : public CheckedTextTest {
protected:
    std::vector<Problem> checkSweep(const std::string& sweep, const char* type = "gpu_lidar") const {
        return check(worldOf(rig(fmt::format("<sensor name='s' "
                                             "type='{}'><ray><scan><horizontal>{}</horizontal></"
                                             "scan><range><max>9</max></range></ray></sensor>",
                                             type, sweep))),
                     "lidar-scan");
    }

    static std::string withThermal(const std::string& content, const std::string& inCamera = "") {
        return worldOf(rig(sensorXml("s", "thermal", inCamera)) +
                       prop("p", "3 0 0 0 0 0", boxOf("1 1 1"), gzSystem("Thermal", content)));
    }
};

TEST_F(WorldRules, ABackwardSweepEmptiesOnlyARenderedScan) {
    const std::string backwards = "<samples>5</samples><min_angle>1</min_angle><max_angle>-2</max_angle>";
    EXPECT_THAT(checkSweep(backwards), isOne(Severity::Error, "will be empty"));
    EXPECT_THAT(checkSweep(backwards, "ray"), isOne(Severity::Warning, "will run backwards"));
    EXPECT_THAT(fixOf(checkSweep(backwards)),
                ElementsAre("ray/scan/horizontal/min_angle=-2", "ray/scan/horizontal/max_angle=1"));
    EXPECT_EQ(checkSweep(backwards).at(0).field, "lidar/scan/horizontal/min_angle");
}

TEST_F(WorldRules, AResolutionMultipliesTheSamples) {
    EXPECT_THAT(checkSweep("<samples>10</samples><resolution>0.5</resolution>"),
                isOne(Severity::Warning, "give 5 beams"));
    EXPECT_THAT(checkSweep("<samples>10</samples><resolution>0.09</resolution>"),
                isOne(Severity::Error, "is under 1"));
    EXPECT_THAT(checkSweep("<samples>10</samples><resolution>2</resolution>"), IsEmpty());
}

TEST_F(WorldRules, AFullCircleIsWithinHalfAStepOfTwoPi) {
    EXPECT_THAT(checkSweep("<samples>4</samples><max_angle>5.5</max_angle>"),
                isOne(Severity::Note, "4.712389"));
    EXPECT_THAT(checkSweep("<samples>4</samples><max_angle>5.49</max_angle>"), IsEmpty());
}

TEST_F(WorldRules, SixteenBitsOfAHundredthOfAKelvinEndAt655) {
    EXPECT_THAT(check(withThermal("<temperature>655.35</temperature>"), "thermal-range"), IsEmpty());
    const std::vector<Problem> tooHot =
        check(withThermal("<temperature>655.4</temperature>"), "thermal-range");
    EXPECT_THAT(tooHot, isOne(Severity::Warning, "end at 655.35 K"));
    EXPECT_THAT(fixOf(tooHot), ElementsAre("plugin/resolution=0.011"));
    EXPECT_EQ(tooHot.at(0).field, "thermal/resolution");
}

TEST_F(WorldRules, ATemperatureMustBeOnAVisualAndInKelvin) {
    const std::string code = "thermal-target";
    EXPECT_THAT(fixOf(check(withThermal("<temperature>149</temperature>"), code)),
                ElementsAre(testing::EndsWith("temperature=422.15")));
    EXPECT_THAT(check(worldOf(rig(heated(300))), code), isOne(Severity::Warning, "only on a <visual>"));
    const std::string signature = "<heat_signature>a.png</heat_signature><min_temp>280</min_temp>";
    EXPECT_THAT(
        check(worldOf(prop("p", "0 0 0 0 0 0", boxOf("1 1 1"), gzSystem("Thermal", signature))), code),
        isOne(Severity::Warning, "needs <min_temp> and <max_temp>"));
    EXPECT_THAT(check(withThermal(signature + "<temperature>300</temperature>"), code),
                isOne(Severity::Warning, "signature wins"));
}

TEST_F(WorldRules, LabelsFromOneTo254AreFree) {
    const auto with = [&](int label) {
        return check(worldOf(prop("p", "0 0 0 0 0 0", boxOf("1 1 1"),
                                  gzSystem("Label", fmt::format("<label>{}</label>", label)))),
                     "label-reserved");
    };
    EXPECT_THAT(with(0), isOne(Severity::Warning, "background of segmentation maps"));
    EXPECT_THAT(with(1), IsEmpty());
    EXPECT_THAT(with(255), isOne(Severity::Warning, "background of boxes"));
    EXPECT_THAT(with(256), isOne(Severity::Error, "will ignore it"));
}

TEST_F(WorldRules, ALabelReachesNeitherALinkNorANestedModel) {
    const std::string label = gzSystem("Label", "<label>3</label>");
    const auto around = [&](int innerLabel) {
        return worldOf("<model name='outer'>" + label +
                       prop("inner", "0 0 0 0 0 0", boxOf("1 1 1"), "", innerLabel) + "</model>");
    };
    EXPECT_THAT(check(worldOf(rig(label)), "label-missing"), isOne(Severity::Warning, "no effect on a link"));
    EXPECT_THAT(check(around(0), "label-missing"), isOne(Severity::Warning, "models nested in this one"));
    EXPECT_THAT(check(around(4), "label-missing"), IsEmpty());
}

TEST_F(WorldRules, TheSensorsSystemBelongsInTheWorldOnce) {
    const std::string inModel = "<model name='m'><link name='a'/>" + gzSystem("Sensors") + "</model>";
    EXPECT_THAT(check(worldOf(inModel), "sensors-system-duplicate"),
                isOne(Severity::Warning, "inside a model"));
    EXPECT_THAT(check(worldOf(inModel + gzSystem("Sensors")), "sensors-system-duplicate"),
                isOne(Severity::Error, "a second time"));
}

TEST_F(WorldRules, APluginCannotFindWhatGazeboMergesAway) {
    const auto with = [&](const char* type, const std::string& library, const std::string& content) {
        return check(robot(joint(type) + "<gazebo><plugin name='p' filename='libgazebo_ros_" + library +
                           ".so'><ros/>" + content + "</plugin></gazebo>"),
                     "plugin-name-unknown", "classic-ros2");
    };
    EXPECT_THAT(with("continuous", "p3d", "<body_name>arm</body_name>"), IsEmpty());
    EXPECT_THAT(with("continuous", "p3d", "<body_name>leg</body_name>"),
                isOne(Severity::Error, "no link 'leg'"));
    EXPECT_THAT(with("fixed", "p3d", "<body_name>arm</body_name>"),
                isOne(Severity::Error, "merge the link 'arm' away"));
    EXPECT_THAT(with("fixed", "joint_state_publisher", "<joint_name>j</joint_name>"),
                isOne(Severity::Warning, "merge the fixed joint 'j' away"));
}

TEST_F(WorldRules, ControlHardwareMustSuitTheControlPlugin) {
    const std::string xml = robot(
        joint("continuous") +
        R"(<ros2_control name="c" type="system"><hardware><plugin>gazebo_ros2_control/GazeboSystem</plugin></hardware></ros2_control>
<gazebo><plugin filename="gz_ros2_control-system" name="gz_ros2_control::GazeboSimROS2ControlPlugin"/></gazebo>)");
    EXPECT_THAT(fixOf(check(xml, "plugin-dialect")), ElementsAre("gz_ros2_control/GazeboSimSystem"));
}

TEST_F(WorldRules, TwoSensorsOnOneTopicAreReportedAtTheSecond) {
    const auto imu = [](const char* name) {
        return fmt::format("<sensor name='{}' type='imu'><topic>imu</topic></sensor>\n", name);
    };
    const std::vector<Problem> problems = check(worldOf(rig(imu("a") + imu("b"))), "topic-collision");
    ASSERT_THAT(problems, isOne(Severity::Warning, "b: 'a' also publishes on /imu"));
    EXPECT_EQ(problems[0].where.line, 3);
    EXPECT_EQ(problems[0].subject.id, "rig::link::b");
}

TEST_F(WorldRules, AMisplacedElementIsMovedToItsOnlyPlace) {
    EXPECT_THAT(fixOf(check(camera("<near>0.5</near>"), "element-ignored")),
                ElementsAre("camera/clip/near=0.5", "camera/near="));
    EXPECT_THAT(fixOf(check(camera("<colour_depth>8</colour_depth>"), "element-ignored")), IsEmpty());
    EXPECT_THAT(check(camera("<mine:near>0.5</mine:near>"), "element-ignored"), IsEmpty());
}

using ProblemList = CheckedTextTest;

TEST_F(ProblemList, IsSortedByLineWhicheverRuleFoundEachProblem) {
    const std::vector<Problem> problems =
        check(worldOf(rig(sensorXml("s", "camera")) + "<model name='empty'/>\n" + gzSystem("Sensors")), "");
    ASSERT_GE(problems.size(), 2);
    EXPECT_TRUE(
        std::ranges::is_sorted(problems, {}, [](const Problem& problem) { return problem.where.line; }));
    EXPECT_EQ(problems.back().code, "sdf-invalid");
}

TEST_F(ProblemList, ACommentSilencesItsOwnLineOrStandsAloneAboveIt) {
    const std::string comment = "<!-- rigsight: ignore sdf-invalid-->";
    const auto count = [&](const std::string& before, const std::string& after) {
        return check(worldOf(before + "<model name='empty'/>" + after), "sdf-invalid").size();
    };
    EXPECT_EQ(count("", comment), 0);
    EXPECT_EQ(count(comment + "\n", ""), 0);
    EXPECT_EQ(count("<scene/>" + comment + "\n", ""), 1);
    EXPECT_EQ(count(comment + "\n\n", ""), 1);
    EXPECT_EQ(count("", "\n" + comment), 1);
}

TEST_F(ProblemList, AnUnknownFrameStopsTheLoadExceptInThePoseOfAVisual) {
    const std::string pose = "<pose relative_to='nowhere'>0 0 0 0 0 0</pose>";
    EXPECT_TRUE(check(worldOf(rig(pose)), "frame-unknown").at(0).stopsLoading);
    const Problem ofVisual =
        check(worldOf(prop("p", "0 0 0 0 0 0", boxOf("1 1 1"), pose)), "frame-unknown").at(0);
    EXPECT_FALSE(ofVisual.stopsLoading);
    EXPECT_EQ(ofVisual.severity, Severity::Warning);
}

TEST_F(ProblemList, TitlesAndFieldLabelsReplaceCodesAndPaths) {
    EXPECT_EQ(titleOf({.code = "clip-range"}), "Bad clip range");
    EXPECT_EQ(titleOf({.code = "some-new-code"}), "Some new code");
    EXPECT_EQ(titleOf({}), "");
    const Document document = openText(scratch, camera(""));
    EXPECT_EQ(
        withFieldLabels("camera/image/width is odd, and so is the pose", document.world().sensors.at(0)),
        "'Width' is odd, and so is the pose");
}

} // namespace
} // namespace rigsight
