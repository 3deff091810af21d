// Routes, recorded trajectories and rolling wheels, from the command line.

#include "core/base/units.h"
#include "core/edits/project/route_edits.h"
#include "core/model/kinematics/placement.h"
#include "tests/edits/edited_text.h"
#include "tests/support/verbs.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

/// A box 0.6 m long on two wheels of radius 0.1 m that are 0.5 m apart.
std::string cartUrdf() {
    std::string text = "<robot name='cart'><link name='base'><visual><geometry><box size='0.6 0.4 "
                       "0.1'/></geometry></visual></link>";
    for (const auto& [side, y] : {std::pair{"left", 0.25}, {"right", -0.25}})
        text += fmt::format("<link name='{0}'><visual><origin rpy='1.5707963 0 0'/><geometry><cylinder "
                            "radius='0.1' length='0.05'/></geometry></visual></link>"
                            "<joint name='{0}_joint' type='continuous'><parent link='base'/><child "
                            "link='{0}'/><origin xyz='0 {1} 0'/><axis xyz='0 1 0'/></joint>",
                            side, y);
    return text + "<gazebo reference='base'>" +
           sensorXml("eye", "camera", "", "<pose>0.4 0 0 0 0 0</pose><update_rate>10</update_rate>") +
           "</gazebo></robot>";
}

class RouteVerbs : public VerbTest {
protected:
    RouteVerbs() {
        scratch.write("cart.urdf", cartUrdf());
        scratch.write("yard.sdf", worldOf(prop("post", "3 0 0.5 0 0 0", boxOf("0.2 0.2 1"))));
        writeProject("");
    }
    void writeProject(const std::string& more) const {
        scratch.write(project,
                      "version: 1\nmodel: cart.urdf\nworld: yard.sdf\nplacement: [0, 0, 0.1, 0, 0, 0]\n" +
                          more);
    }
    Pose cartAt(double time) const {
        const Document document = openToRender(scratch / project);
        return place(document.world(), {.time = time}).worldFromModel[document.world().standaloneModel()];
    }
    double angleOf(const std::string& joint, double time) const {
        const Document document = openToRender(scratch / project);
        return jointPositionOf(document.world(),
                               *std::ranges::find(document.world().joints, joint, &Joint::name),
                               {.time = time});
    }
    void follow(const std::string& text) {
        scratch.write("path.txt", text);
        run({"route", project, "--follow", "path.txt", "--as-recorded"});
    }

    std::string project = "p.rigsight.yaml";
};

TEST_F(RouteVerbs, ACornerIsRoundedAndTheOuterWheelRollsFurther) {
    const auto route =
        json({"route", project, "--waypoints", "0 0, 2 0, 2 2", "--speed", "1", "--turn-radius", "1"});
    EXPECT_NEAR(route["seconds"], 2 + pi / 2, 0.01);
    EXPECT_TRUE(route["collisions"].empty());
    EXPECT_THAT(cartAt(1 + pi / 4), isPose({1 + std::sqrt(0.5), 1 - std::sqrt(0.5), 0.1}, {0, 0, pi / 4}));
    EXPECT_NEAR(angleOf("left_joint", 9), (2 + 0.75 * pi / 2) / 0.1, 0.02);
    EXPECT_NEAR(angleOf("right_joint", 9), (2 + 1.25 * pi / 2) / 0.1, 0.02);
    run({"route", project, "--unset"});
    EXPECT_THAT(cartAt(1), isPose({0, 0, 0.1}));
}

TEST_F(RouteVerbs, ACollisionLastsWhileTheBodiesOverlap) {
    const auto hits = json({"route", project, "--waypoints", "0 0, 5 0", "--speed", "1"})["collisions"];
    ASSERT_EQ(hits.size(), 1);
    EXPECT_EQ(hits[0]["model"], "post");
    EXPECT_NEAR(hits[0]["from"], 2.9 - 0.3, 0.05);
    EXPECT_NEAR(hits[0]["to"], 3.1 + 0.3, 0.05);
    EXPECT_TRUE(json({"route", project, "--waypoints", "0 0.39, 5 0.39"})["collisions"].empty())
        << "a wheel passes by 15 mm";
    EXPECT_FALSE(json({"route", project, "--waypoints", "0 0.36, 5 0.36"})["collisions"].empty());
}

TEST_F(RouteVerbs, AWheeledRobotSteersBetweenKeyframesUnlessItsHeadingIsFixed) {
    const std::string keys = "motion:\n  - model: cart\n    keyframes: [{time: 0, pose: [0, 0, 0.1, 0, 0, "
                             "0]}, {time: 4, pose: [2, 2, 0.1, 0, 0, 0]}]\n";
    const auto sideways = [&](double time) {
        return (cartAt(time).inverse() * cartAt(time + 0.01)).translation().normalized().y();
    };
    writeProject(keys);
    for (const double time : {0.5, 2.0, 3.0})
        EXPECT_NEAR(sideways(time), 0, 0.02) << time;
    EXPECT_THAT(cartAt(4), isPose({2, 2, 0.1}));
    writeProject(keys + "    heading: fixed\n");
    EXPECT_NEAR(sideways(2), std::sqrt(0.5), 1e-6);
}

TEST_F(RouteVerbs, EachUsualFormOfATrajectoryGivesTheSamePoses) {
    for (const char* text :
         {"# timestamp tx ty tz qx qy qz qw\n1305031102.5 1 0 0 0 0 0 1\n1305031104.5 3 2 0 0 0 0.70710678 "
          "0.70710678\n",
          "\xEF\xBB\xBFtime,x,y,yaw_deg\r\n0,1,0,0\r\n\r\n2,3,2,90",
          "Time (ms),X (mm),Y (mm),Yaw [deg]\n-500,1000,0,0\n1500,3000,2000,90\n,,,\n",
          "time_s,x_m,y_m,qx,qy,qz,w\n0,1,0,0,0,0,1\n2,3,2,0,0,0.70710678,0.70710678\n",
          "\"t\";\"x\";\"y\";\"theta\"\n5;1;0;0\n7;3;2;1.5707963\n",
          "#timestamp [ns],p_RS_R_x [m],p_RS_R_y [m],p_RS_R_z [m],q_RS_w [],q_RS_x [],q_RS_y [],q_RS_z []\n"
          "1403636580000000000,1,0,0,1,0,0,0\n1403636582000000000,3,2,0,0.70710678,0,0,0.70710678\n"}) {
        follow(text);
        EXPECT_THAT(cartAt(1), isPose({2, 1, 0}, {0, 0, pi / 4})) << text;
    }
}

TEST_F(RouteVerbs, ATrajectoryStartsWhereTheModelStandsAndMovesItsJoints) {
    scratch.write("path.csv", "time,x,y,yaw,left_joint\n0,50,50,1.5707963268,0\n2,50,52,1.5707963268,3\n");
    run({"route", project, "--follow", "path.csv"});
    EXPECT_THAT(cartAt(1), isPose({1, 0, 0.1}));
    EXPECT_NEAR(angleOf("left_joint", 1), 1.5, 1e-9);
    EXPECT_NEAR(angleOf("right_joint", 1), 10, 0.02) << "a wheel that was not recorded rolls";
}

TEST_F(RouteVerbs, ABadTrajectoryIsRefusedWithItsLine) {
    const std::string before = scratch.read(project);
    for (const auto& [text, cause] :
         {std::pair{"0 0 0 0 0 0 0 1\n1 1 0 0\n", "path.txt:2: error: this row has 4 values"},
          {"time,x,y\n2,0,0\n1,1,0\n", "path.txt:3: error: the time is earlier"},
          {"time,x,y\n0,0,0\n1,nan,0\n", "path.txt:3: error: x is 'nan'"},
          {"time,x,y,yaw\n0,0,0,0\n1,1,0,45\n", "path.txt:3: error: an angle jumps"},
          {"a,b\n1,2\n", "path.txt:1: error: the heading must name"}}) {
        scratch.write("path.txt", text);
        EXPECT_THAT(refusal(1, {"route", project, "--follow", "path.txt"}), HasSubstr(cause));
    }
    EXPECT_EQ(scratch.read(project), before);
}

TEST_F(RouteVerbs, ABagGivesTheDriveThatItRecorded) {
    run({"route", project, "--waypoints", "0 0, 1 0, 1 1", "--speed", "1"});
    const Pose halfWay = cartAt(1);
    const double wheel = angleOf("left_joint", 1);
    run({"record", project, "--format", "mcap", "--seconds", "1.5", "--out", "out"});
    writeProject("");
    run({"route", project, "--follow", "out"});
    EXPECT_TRUE(cartAt(1).isApprox(halfWay, 1e-4));
    EXPECT_NEAR(angleOf("left_joint", 1), wheel, 1e-3);
    EXPECT_THAT(refusal(1, {"route", project, "--follow", "out/mcap", "--topic", "/gps"}),
                HasSubstr("'/gps' is neither"));
}

TEST_F(RouteVerbs, ARouteIsMovedCopiedAndDeletedWithItsModel) {
    run({"route", project, "--model", "post", "--waypoints", "1 1, 2 1"});
    run({"move", project, "--model", "post", "--pose", "0 5 0.5 0 0 90deg"});
    run({"duplicate", project, "--model", "post", "--name", "twin"});
    run({"remove", project, "--model", "post"});
    EXPECT_THAT(scratch.read(project), testing::AllOf(HasSubstr("twin"), HasSubstr("[[0, 5], [0, 6]]"),
                                                      testing::Not(HasSubstr("post"))));
}

TEST_F(RouteVerbs, ADriveThatReversesIsKeptAsItWasDriven) {
    Document document = openToRender(scratch / project);
    const Keyframes<Pose> drive{
        {{0, poseAt({0, 0, 0.1})}, {1, poseAt({1, 0, 0.1})}, {2, poseAt({0.5, 0, 0.1})}}};
    document.apply(keepDrive(document, {Entity::Kind::Model, "cart"}, drive));
    EXPECT_THAT(place(document.world(), {.time = 1.5}).worldFromModel[document.world().standaloneModel()],
                isPose({0.75, 0, 0.1}));
}

TEST(KeyboardDrives, ADriveBecomesItsCornersAndItsSpeedWhileMoving) {
    Keyframes<Pose> drive;
    for (int step = 0; step <= 50; ++step)
        drive.keys.push_back(
            {step * 0.1, poseAt({std::min(step, 20) * 0.08, std::max(step - 30, 0) * 0.08, 0})});
    const RoutePlan plan = routeFromDrive(drive);
    ASSERT_EQ(plan.points.size(), 3);
    EXPECT_TRUE(plan.points[1].isApprox(Vec3(1.6, 0, 0)));
    EXPECT_DOUBLE_EQ(plan.speed, 0.8);
}

} // namespace
} // namespace rigsight
