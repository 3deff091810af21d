// Project files: the options that they give for reading their model, and each kind of `motion` entry.

#include "core/io/project/project_reader.h"
#include "tests/io/world_file.h"

namespace rigsight {
namespace {

class ProjectFiles : public WorldFileTest {
protected:
    ProjectFiles() {
        scratch.write(
            "w.sdf",
            worldOf(R"(<model name='cube'><link name='l'><sensor name='other' type='imu'/></link></model>
          <model name='rig'><link name='a'/><link name='b'>
            <sensor name='s' type='camera'><camera><triggered>true</triggered></camera></sensor></link>
          <joint name='slide' type='prismatic'><parent>a</parent><child>b</child>
            <axis><limit><lower>0</lower><upper>1</upper></limit></axis></joint>
          <joint name='weld' type='fixed'><parent>world</parent><child>a</child></joint></model>)"));
        scratch.write("car.sdf", "<sdf><model name='car'><link name='l'/></model></sdf>");
        scratch.write("a.road.yaml", "version: 1\nsections: [{type: straight, length: 10}]\n");
    }

    /// The text starts on line 2.
    void readProject(const std::string& text, const ReadOptions& options = {}) {
        read("version: 1\n" + text, "p.rigsight.yaml", options);
    }
    /// The entries are on line 3.
    void readMotion(const std::string& entries) { readProject("model: w.sdf\nmotion: [" + entries + "]\n"); }
    const LaneDrive& readDrive(const std::string& keys) {
        readProject("model: car.sdf\nworld: a.road.yaml\nmotion: [{drive: {" + keys + "}}]\n");
        return std::get<LaneDrive>(world.motion.models.at(static_cast<int>(world.models.size()) - 1).path);
    }
    const Track& trackOfRig() const { return world.motion.models.at(1); }

    static void expectRefusal(const std::function<void()>& job, int line, const std::string& cause) {
        const Diagnostic failure = failureOf(job);
        EXPECT_EQ(failure.where.line, line) << cause;
        EXPECT_THAT(failure.message, testing::HasSubstr(cause));
    }
};

TEST_F(ProjectFiles, AreAnyYamlFilesButRoads) {
    EXPECT_TRUE(isProjectFile("a.rigsight.yaml"));
    EXPECT_TRUE(isProjectFile("A.YML"));
    EXPECT_FALSE(isProjectFile("a.road.yaml"));
    EXPECT_FALSE(isProjectFile("a.sdf"));
}

TEST_F(ProjectFiles, TheUsersOptionsWinOverTheProjects) {
    SourceSet sources;
    const Project project(sources,
                          scratch.write("p/p.yaml",
                                        "version: 1\nmodel: ../car.sdf\nworld: ../w.sdf\npaths: [../models]\n"
                                        "folders: {kit: parts}\narguments: {a: 1, b: 2}\nmacro: mount\n"));
    EXPECT_EQ(project.modelFile(), scratch / "car.sdf");
    const ReadOptions own = project.optionsUnder({});
    EXPECT_EQ(own.macro, "mount");
    EXPECT_EQ(own.folders.at("kit"), scratch / "p/parts");
    EXPECT_EQ(own.surroundings, ReadOptions::Surroundings::WorldFile);
    EXPECT_EQ(own.worldFile, scratch / "w.sdf");

    const ReadOptions both = project.optionsUnder({.searchPaths = {"first"},
                                                   .arguments = {{"a", "9"}},
                                                   .macro = "mine",
                                                   .surroundings = ReadOptions::Surroundings::Nothing});
    EXPECT_EQ(both.searchPaths, (std::vector<fs::path>{"first", scratch / "models"}));
    EXPECT_EQ(both.arguments, (std::map<std::string, std::string>{{"a", "9"}, {"b", "2"}}));
    EXPECT_EQ(both.macro, "mine");
    EXPECT_EQ(both.surroundings, ReadOptions::Surroundings::Nothing);
}

TEST_F(ProjectFiles, ChooseTheWorldAroundTheirModel) {
    readProject("model: car.sdf\n");
    EXPECT_TRUE(world.staged);
    readProject("model: car.sdf\nworld: none\n");
    EXPECT_FALSE(world.staged);
    readProject("model: car.sdf\nworld: w.sdf\nplacement: [1, 2, 30cm, 0, 0, 90deg]\n");
    EXPECT_EQ(world.models.at(2).name, "car");
    EXPECT_TRUE(isAtPose(world.motion.placements.at(2), {1, 2, 0.3, 0, 0, pi / 2}));
    readProject("world: w.sdf\n");
    EXPECT_EQ(world.models.size(), 2);
    readProject("model: w.sdf\nworld: a.road.yaml\npaths: [gone]\n");
    expectProblems(
        {{"warning", "path-not-found", "not a folder"}, {"1: warning", "world-ignored", "own world"}});
    EXPECT_EQ(failureOf([&] { readProject("model: car.sdf\nworld: car.sdf\n"); }).code, "format-unknown");
}

TEST_F(ProjectFiles, ExpandTheirModelWithTheirArguments) {
    scratch.write("r.xacro", "<robot name='$(arg n)' xmlns:xacro='http://www.ros.org/wiki/xacro'/>");
    EXPECT_THAT(expandedText(scratch.write("p.yaml", "version: 1\nmodel: r.xacro\narguments: {n: rover}\n"),
                             {}, problems),
                testing::HasSubstr(R"(<robot name="rover")"));
}

TEST_F(ProjectFiles, RefuseWhatTheyCannotHold) {
    readProject("model: w.sdf\nclasses: {0: sky, 65535: last}\n");
    EXPECT_EQ(world.classNames, (std::map<ClassId, std::string>{{0, "sky"}, {65535, "last"}}));
    const std::vector<std::tuple<std::string, int, std::string>> cases{
        {"model: p.rigsight.yaml", 2, "not another project"},
        {"sections: []", 1, ".road.yaml"},
        {"model: w.sdf\nplacement: [0, 0, 0, 0, 0, 0]", 3, "whole world"},
        {"model: w.sdf\nclasses: {65536: a}", 3, "not a label"},
        {"model: w.sdf\nclasses: {1.5: a}", 3, "not a label"},
        {"model: w.sdf\nclasses: {1: a, 2: a}", 3, "another class"}};
    for (const auto& [text, line, cause] : cases)
        expectRefusal([&, &project = text] { readProject(project); }, line, cause);
}

TEST_F(ProjectFiles, AnOrbitLooksAtItsCentreUnlessItHasAHeading) {
    readMotion("{model: rig, orbit: {center: [1, 2, 3], radius: 50cm, height: 4, period: -5, start: 90deg}}");
    const Orbit orbit = std::get<Orbit>(trackOfRig().path);
    EXPECT_EQ(orbit.centre, Vec3(1, 2, 3));
    EXPECT_EQ(std::tuple(orbit.radius, orbit.height, orbit.period), std::tuple(0.5, 4.0, -5.0));
    EXPECT_DOUBLE_EQ(orbit.start, pi / 2);
    EXPECT_EQ(trackOfRig().lookAt.value().point, Vec3(1, 2, 3));
    readMotion("{model: rig, orbit: {radius: 1, period: 0.01}, heading: slope}");
    EXPECT_FALSE(trackOfRig().lookAt);
    EXPECT_EQ(trackOfRig().heading, Track::Heading::Slope);
}

TEST_F(ProjectFiles, LookAtTakesAPointOrAModel) {
    readMotion("{model: rig, look_at: 1 2 3}");
    EXPECT_EQ(trackOfRig().lookAt.value().point, Vec3(1, 2, 3));
    EXPECT_EQ(trackOfRig().lookAt->model, none);
    readMotion("{model: rig, look_at: cube, aim: s}");
    EXPECT_EQ(std::pair(trackOfRig().lookAt.value().model, trackOfRig().lookAt->sensor), std::pair(0, 1));
}

TEST_F(ProjectFiles, TriggersAreSorted) {
    readMotion("{sensor: s, triggers: [2, 500ms]}, {sensor: s, triggers: [1]}");
    EXPECT_EQ(world.motion.triggers.at(1), (std::vector{0.5, 1.0, 2.0}));
}

TEST_F(ProjectFiles, KeyframesThatWillNotDoAsWrittenGetAWarning) {
    readMotion("{joint: slide, keyframes: [{time: 0, position: 0}, {time: 1, position: 100cm}]}");
    expectProblems({});
    readMotion("{joint: slide, keyframes: [{time: 0, position: -0.001}]}");
    expectProblems({{"3: warning", "joint-limit", "0 to 1 m"}});
    const auto turn = [&](int from, int to) {
        readMotion(fmt::format("{{model: rig, keyframes: [{{time: 0, pose: [0, 0, 0, 0, 0, {}deg]}}, "
                               "{{time: 1, pose: [0, 0, 0, 0, 0, {}deg]}}]}}",
                               from, to));
    };
    turn(90, 270);
    expectProblems({});
    turn(90, 271);
    expectProblems({{"3: warning", "keyframes-apart", "180°"}});
}

TEST_F(ProjectFiles, AFaultyMotionIsRefused) {
    const std::string slide = "{joint: slide, keyframes: [{time: 0, position: 0}]}";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"{joint: weld, keyframes: []}", "cannot move"},
        {"{joint: slide, keyframes: []}", "at least one"},
        {slide + ", " + slide, "has a motion already"},
        {"{model: rig, look_at: cube}, {model: rig, look_at: cube}", "has a motion already"},
        {"{model: rig}", "needs keyframes"},
        {"{model: rig, look_at: rig}", "another model"},
        {"{model: rig, look_at: cube, aim: other}", "a sensor of 'rig'"},
        {"{model: rig, look_at: cube, speed: 1}", "speed"},
        {"{model: rig, waypoints: [[0, 0, 0]], speed: 1}", "two points"},
        {"{model: rig, waypoints: [[0, 0, 0], [1, 0, 0]], speed: 1, level: true}", "needs look_at"},
        {"{model: rig, drive: {speed: 1}}", "needs a road"}};
    for (const auto& [entries, cause] : cases)
        expectRefusal([&, &motion = entries] { readMotion(motion); }, 3, cause);
}

TEST_F(ProjectFiles, ADriveFollowsTheLaneThatTheDriverWouldName) {
    // The road runs 10 m along +X, and its lanes are 0.4 m wide.
    const std::vector<std::pair<std::string, Vec2>> cases{
        {"speed: 2", {2, -0.2}},
        {"speed: 2, lane: left", {2, 0.2}},
        {"speed: 2, lane: middle, offset: 0.2, start: 3", {5, 0.2}},
        {"speed: 2, reverse: true", {8, 0.2}},
        {"speed: 2, weave: 0.05, weave_period: 4", {2, -0.15}},
        {"speed: 20", {10, -0.2}}};
    for (const auto& [keys, afterOneSecond] : cases)
        EXPECT_LT((readDrive(keys).at(1).first - afterOneSecond).norm(), 1e-9) << keys;
    EXPECT_EQ(readDrive("speed: 2, start: 4").duration, 3);
    EXPECT_FALSE(readDrive("speed: 2").height);
    EXPECT_EQ(readDrive("speed: 2, height: 0.5").height, 0.5);
    expectRefusal([&] { readDrive("speed: 1, offset: -0.21"); }, 4, "out of its lane");
    expectRefusal([&] { readDrive("speed: 1, start: 10.1"); }, 4, "past the end");
    expectRefusal([&] { readDrive("lane: left"); }, 4, "speed is missing");
}

} // namespace
} // namespace rigsight
