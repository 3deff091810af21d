#include "core/base/units.h"
#include "core/edits/sensors/sensor_edits.h"
#include "core/io/project/project_reader.h"
#include "core/model/class_names.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "tests/support/edits.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

const std::string arm = R"(<model name='rig'><link name='link'/>
  <link name='head'><pose>0 0 1 0 0 0</pose><sensor name='s' type='camera'><pose>0.3 0.2 0.1 0 0.2 0.5</pose></sensor></link>
  <joint name='pan' type='revolute'><parent>link</parent><child>head</child>
    <axis><xyz>0 0 1</xyz><limit><lower>-2</lower><upper>2</upper></limit></axis></joint></model>)";

class Moving : public testing::Test {
protected:
    void move(const std::string& motion) {
        document_.emplace(openProject(scratch_, arm + prop("cube", "4 1 0 0 0 0", boxOf("1 1 1")), motion));
    }
    const World& world() const { return document_.value().world(); }
    Placement placementAt(double time) const { return place(world(), {.time = time}); }
    std::array<double, 6> rigAt(double time) const { return xyzRpyOf(placementAt(time).worldFromModel[0]); }
    static auto is(const std::vector<double>& pose) {
        return testing::Pointwise(testing::DoubleNear(1e-9), pose);
    }
    std::vector<std::string> problems() const { return textsOf(document_.value().snapshot().problems); }

private:
    Scratch scratch_;
    std::optional<Document> document_;
};

TEST_F(Moving, KeyframesBlendHoldAndLoop) {
    const std::string keys =
        "keyframes: [{time: 1, pose: [0, 0, 0, 0, 0, 170deg]}, {time: 3, pose: [4, 0, 20cm, 0, 0, -150deg]}]";
    move("  - {model: rig, " + keys + "}\n");
    EXPECT_THAT(rigAt(0), is({0, 0, 0, 0, 0, 170 * degree}));
    EXPECT_THAT(rigAt(2), is({2, 0, 0.1, 0, 0, -170 * degree}));
    EXPECT_THAT(rigAt(9), is({4, 0, 0.2, 0, 0, -150 * degree}));
    EXPECT_EQ(world().duration(), 3);
    move("  - {model: rig, loop: true, interpolation: smooth, " + keys + "}\n");
    EXPECT_NEAR(rigAt(7.5)[0], 4 * (3.0 / 16 - 2.0 / 64), 1e-9);
}

TEST_F(Moving, ASmoothJointKeepsItsSpeedThroughAKeyAndNeverSwingsPast) {
    move("  - joint: pan\n    interpolation: smooth\n"
         "    keyframes: [{time: 0, position: 0}, {time: 1, position: 0.2}, {time: 2, position: 3}, {time: "
         "4, position: 3}]\n");
    const auto panAt = [&](double time) { return xyzRpyOf(placementAt(time).worldFromLink[1])[5]; };
    EXPECT_NEAR(panAt(1), 0.2, 1e-9);
    EXPECT_NEAR((panAt(1.0001) - panAt(1)) / (panAt(1) - panAt(0.9999)), 1, 0.01);
    for (int step = 0; step < 40; ++step)
        EXPECT_GE(panAt((step + 1) / 10.0), panAt(step / 10.0) - 1e-12);
    EXPECT_THAT(problems(),
                testing::ElementsAre(HasSubstr("test.rigsight.yaml:6: warning: 3 is outside the limits")));
}

TEST_F(Moving, AnOrbitFacesItsCentre) {
    move("  - {model: rig, orbit: {centre: [1, 0, 1], radius: 2, height: 2, period: 8}}\n");
    EXPECT_THAT(rigAt(2), is({1, 2, 3, 0, pi / 4, -pi / 2}));
}

TEST_F(Moving, WaypointsAreTravelledAtOneSpeedRoundTheirCorners) {
    move("  - {model: rig, waypoints: [[0, 0, 0], [4, 0, 0], [4, 4, 0]], speed: 2, turn_radius: 1}\n");
    EXPECT_THAT(rigAt(1), is({2, 0, 0, 0, 0, 0}));
    EXPECT_THAT(rigAt((3 + pi / 4) / 2), is({3 + std::sqrt(0.5), 1 - std::sqrt(0.5), 0, 0, 0, pi / 4}));
    EXPECT_THAT(rigAt(60), is({4, 4, 0, 0, 0, pi / 2}));
    EXPECT_NEAR(world().duration(), (6 + pi / 2) / 2, 1e-9);
    move("  - {model: rig, waypoints: [[0, 0, 0], [3, 0, 0], [3, 4, 0]], speed: 1, loop: true, heading: "
         "fixed}\n");
    EXPECT_THAT(rigAt(12 + 9.5), is({1.5, 2, 0, 0, 0, 0}));
}

TEST_F(Moving, LookAtKeepsAMovingModelOnAnOffsetSensorsAxis) {
    move("  - {model: cube, orbit: {radius: 5, height: 3, period: 7}}\n"
         "  - {joint: pan, keyframes: [{time: 0, position: 0}, {time: 5, position: 1}]}\n"
         "  - {model: rig, look_at: {model: cube, offset: [0, 0, 0.5]}, aim: s}\n");
    for (const double time : {0, 2, 4}) {
        const Placement placement = placementAt(time);
        const Sensor& sensor = world().sensors[0];
        const Pose eye = worldFromSensorOf(sensor, {kindOf(sensor), sensor.settings}, placement);
        EXPECT_TRUE((eye.inverse() * placement.worldFromModel[1] * Vec3(0, 0, 0.5))
                        .normalized()
                        .isApprox(Vec3::UnitX(), 1e-9))
            << time;
        EXPECT_NEAR(xyzRpyOf(eye)[3], 0, 1e-9) << "the image is upright";
    }
    move("  - {model: rig, look_at: [0, 3, 9], level: true}\n");
    EXPECT_THAT(rigAt(0), is({0, 0, 0, 0, 0, pi / 2}));
}

TEST(Project, BringsWorldPlacementArgumentsAndClassesAndIsEditedThrough) {
    const Scratch scratch;
    scratch.write("yard.sdf", worldOf(prop("cube_1", "3 0 0 0 0 0", boxOf("1 9 9"), "", 7)));
    scratch.write("robots/r.xacro",
                  "<robot name='r' xmlns:xacro='http://www.ros.org/wiki/xacro'><link name='base'/>\n"
                  "<gazebo reference='base'><sensor name='$(arg eye)' type='depth'/></gazebo></robot>");
    Document document = openToRender(scratch.write(
        "p/a.rigsight.yaml", "version: 1\nmodel: ../robots/r.xacro\nworld: ../yard.sdf\narguments: {eye: s}\n"
                             "placement: [1, 0, 0, 0, 0, 0]\nclasses: {7: wall}\n"));
    EXPECT_NEAR(imageOf<float>(measure(document, "s"), "depth")[0], 1.5, 1e-5);
    EXPECT_EQ(classNamesOf(document.world()).at(7), "wall");
    document.apply(editSensor(document, "r::base::s", {{"update_rate", "5"}}));
    document.save();
    EXPECT_THAT(scratch.read("robots/r.xacro"), HasSubstr("<update_rate>5<"));
}

TEST(Project, AMistakeNamesItsLineAndCause) {
    const Scratch scratch;
    scratch.write("w.sdf", worldOf(arm));
    const std::string head = "version: 1\nmodel: w.sdf\nmotion:\n";
    for (const auto& [text, line, cause] : std::vector<std::tuple<std::string, int, std::string>>{
             {"model: w.sdf\n", 1, "version: 1"},
             {"model: w.sdf\nversion: 2\n", 2, "later Rigsight"},
             {"version: 1\nmodel: gone.sdf\n", 2, "gone.sdf"},
             {"version: 1\nmodel: w.sdf\nmotoin: []\n", 3, "did you mean 'motion'"},
             {"version: 1\nmodel: w.sdf\nclasses: {a: b}\n", 3, "not a label"},
             {head + "  - [\n", 5, "not valid YAML"},
             {head + "  - {model: rigg, look_at: [0, 0, 0]}\n", 4, "did you mean 'rig'"},
             {head + "  - model: rig\n    orbit: {radius: 1, period: 0}\n", 5, "period must be"},
             {head + "  - model: rig\n    orbit: {radius: .nan, period: 1}\n", 5, "radius is '.nan'"},
             {head + "  - model: rig\n    waypoints: [[0, 0, 0], [1, 0]]\n    speed: 1\n", 5, "3 numbers"},
             {head + "  - joint: pan\n    keyframes:\n      - {time: 1, position: 0}\n      - {time: 1, "
                     "position: 1}\n",
              7, "later than"},
             {head + "  - {sensor: s, triggers: [1]}\n", 4, "not triggered"}}) {
        const fs::path file = scratch.write("p.rigsight.yaml", text);
        const Diagnostic failure = failureOf([&] { openToRender(file); });
        EXPECT_EQ(failure.where, (SourceLocation{file, line})) << text;
        EXPECT_THAT(failure.message, HasSubstr(cause));
    }
}

} // namespace
} // namespace rigsight
