// Rigsight's own edits of a robot raise no finding.

#include "tests/support/xacro_robot.h"

namespace rigsight {
namespace {

using testing::HasSubstr;
using testing::Not;

using RobotEdits = XacroRobotTest;

TEST_F(RobotEdits, OwnEditsLeaveTheRobotAloneAndRaiseNoFinding) {
    write("");
    run({"add", "--link", "mast", "--type", "camera", "--name", "eye", "--target", "classic-ros1"});
    ASSERT_EQ(run({"set", "--sensor", "eye", "camera/image/width=200", "camera/image/height=100"}).status, 0);
    ASSERT_EQ(run({"move", "--sensor", "eye", "--by", "0.3 0 0"}).status, 0);
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr("<child link='mast'/><origin xyz='0 0 1'/>"));
    const auto result = run({"check", "--strict"});
    EXPECT_EQ(result.status, 0) << result.err;
}

TEST_F(RobotEdits, ASensorTakesItsOpticalFrameToItsNewLink) {
    write(wheel);
    run({"add", "--link", "base", "--type", "camera", "--name", "eye", "--target", "harmonic"});
    ASSERT_EQ(run({"move", "--sensor", "eye", "--parent", "wheel", "--pose", "0.2 0 0.4"}).status, 0);
    const auto result = run({"check", "--strict"});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr("<parent link='wheel'"));
}

TEST_F(RobotEdits, AResizedDeviceAndGpsNoiseInMetresRaiseNoFinding) {
    write("");
    ASSERT_EQ(run({"add", "--link", "mast", "--preset", "realsense-d435", "--name", "d", "--target",
                   "classic-ros1"})
                  .status,
              0);
    ASSERT_EQ(run({"set", "--sensor", "d_color", "camera/image/width=320", "camera/image/height=180"}).status,
              0);
    EXPECT_THAT(run({"check"}).err, Not(HasSubstr("[intrinsics-stale]")));

    write(onMast("<sensor name='g' type='navsat'><gz_frame_id>mast</gz_frame_id></sensor>"));
    ASSERT_EQ(run({"set", "--sensor", "g", "navsat/position_sensing/horizontal/noise/stddev=1.1132"}).status,
              0);
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr("<stddev>1e-05<"));
}

} // namespace
} // namespace rigsight
