// What the workbench asks of a document: drags, keyframes, lights, props and typed text.

#include "core/base/text.h"
#include "core/document/journal.h"
#include "core/document/pending_text.h"
#include "core/edits/project/motion_edits.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/scene/drag_edits.h"
#include "core/edits/sensors/linked_values.h"
#include "core/sensors/kinds.h"
#include "tests/support/edits.h"
#include "tests/support/program.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string bentArm = R"(<robot name="r"><link name="a"/><link name="b"/><link name="eye"/>
  <joint name="pan" type="continuous"><parent link="a"/><child link="b"/><origin xyz="0 0 1"/><axis xyz="0 0 1"/></joint>
  <joint name="mount" type="fixed"><parent link="b"/><child link="eye"/><origin xyz="0.5 0 0"/></joint>
  <gazebo reference="eye"><sensor name="cam" type="camera"/></gazebo></robot>)";

TEST(Drags, LandWhereTheyWereDroppedThoughAJointIsBent) {
    const Scratch scratch;
    Document document = openText(scratch, bentArm, "r.urdf");
    const Overrides bent{.jointPositions = {{"r::pan", pi / 2}}};
    const Entity camera = sensorIn(document, "cam");
    EXPECT_LT((shownPoseOf(document.world(), bent, camera)->translation() - Vec3(0, 0.5, 1)).norm(), 1e-12);
    const Pose dropped = poseAt({0, 0.75, 1.25}, {0, 0, pi / 2});
    EXPECT_TRUE(shownPoseOf(document.world(), draggedTo(document.world(), bent, camera, dropped), camera)
                    ->isApprox(dropped));

    Document rehung = document;
    document.apply(dropAt(document, bent, camera, dropped));
    EXPECT_THAT(document.sources().file(0).text(), HasSubstr(R"(<origin xyz="0.75 0 0.25"/>)"));
    rehung.apply(dropOnLink(rehung, bent, camera, dropped, 0));
    EXPECT_TRUE(shownPoseOf(rehung.world(), {}, camera)->isApprox(dropped, 1e-5)) << "no joint moves it now";
}

TEST(Drags, OfARobotGoToItsProjectAndBecomeKeyframesOnceItHasOne) {
    const Scratch scratch;
    Document document = openText(scratch, bentArm, "r.urdf");
    const Entity robot = modelIn(document, "r");
    document.apply(dropAt(document, {}, robot, poseAt({1, 2, 0})));
    document.apply(setKeyframe(document, robot, 0, {1, 2, 0, 0, 0, 0}));
    document.apply(dropAt(document, {.time = 4}, robot, poseAt({3, 2, 0})));
    document.save();
    EXPECT_EQ(scratch.read("r.urdf"), bentArm);
    const Document project(scratch / "r.rigsight.yaml", {}, nullptr);
    EXPECT_LT((place(project.world(), {.time = 2}).worldFromModel[0].translation() - Vec3(2, 2, 0)).norm(),
              1e-9);
}

TEST(ProjectEdits, KeepCommentsInBlockAndFlowStyleAndAreUndoneExactly) {
    for (const std::string motion :
         {"motion:\n  - joint: pan # sweep\n    keyframes:\n      - time: 0\n        position: 0\n",
          "motion: [{joint: pan, keyframes: [{time: 0, position: 0}]}] # sweep\n",
          "motion:\r\n- joint: pan # sweep\r\n  keyframes:\r\n  - {time: 0, position: 0}"}) {
        SCOPED_TRACE(motion);
        const Scratch scratch;
        scratch.write("r.urdf", bentArm);
        const std::string text = "# mine\nversion: 1\nmodel: r.urdf\n" + motion;
        Document document = openText(scratch, text, "p.rigsight.yaml");
        const Entity pan{Entity::Kind::Joint, "r::pan"};
        document.apply(setKeyframe(document, pan, 2, {1}));
        document.apply(setKeyframe(document, pan, 1, {0.5}));
        document.apply(setKeyframe(document, pan, 0, {}));
        document.apply(nameClass(document, 3, "a: \"b\" # c"));
        EXPECT_THAT(keyframeTimes(document.world(), pan), testing::ElementsAre(1, 2));
        EXPECT_EQ(document.world().classNames.at(3), "a: \"b\" # c");
        EXPECT_THAT(document.sources().file(0).text(), AllOf(HasSubstr("# mine"), HasSubstr("# sweep")));
        while (document.nextUndo())
            document.undo();
        EXPECT_EQ(document.sources().file(0).text(), text);
    }
}

TEST(TypedText, WithAFaultIsHeldBlocksOtherEditsAndIsKeptByTheJournal) {
    const Scratch scratch;
    Document document = openText(scratch, bentArm, "r.urdf");
    PendingText typing;
    typing.type(document, 0, replaceAll(bentArm, "0.5", "0.6"), false);
    typing.type(document, 0, "<robot", false);
    ASSERT_TRUE(typing.fault());
    EXPECT_EQ(document.world().links.size(), 3);
    EXPECT_THROW(typing.apply(document, [&] { return nameClass(document, 1, "x"); }), Failure);

    const Journal journal =
        readJournal(scratch.write("j.json", journalOf(document, typing.textsOf(document))));
    EXPECT_EQ(journal.texts.at(0).typed, "<robot");
    EXPECT_THAT(documentOf(journal, nullptr).sources().file(0).text(), HasSubstr("0.6"));
    typing.undo(document);
    EXPECT_FALSE(typing.fault());
    typing.undo(document);
    EXPECT_FALSE(document.isModified());
}

TEST(LinkedValues, AWiderImageScalesKAndKeepsTheAngle) {
    const Scratch scratch;
    Document document = openText(
        scratch,
        worldOf(rig(sensorXml(
            "cam", "camera",
            "<lens><intrinsics><fx>50</fx><fy>60</fy><cx>40</cx><cy>30</cy><s>0</s></intrinsics></lens>"))));
    const Sensor old = document.world().sensors[0];
    const std::string width = "camera/image/width";
    document.apply(
        editSensor(document, old.id, withLinkedValues(old, {kindOf(old).findParam(width), 0, width}, "200")));
    EXPECT_THAT(document.sources().file(0).text(),
                HasSubstr("<fx>100</fx><fy>120</fy><cx>80</cx><cy>30</cy>"));
    const Config config(kindOf(old), document.world().sensors[0].settings);
    EXPECT_NEAR(std::get<double>(effectiveValue(config, "camera/horizontal_fov")), pi / 2, 1e-9);
}

TEST(WorkbenchVerbs, AddPropsEditLightsNameClassesKeyAndMergeClouds) {
    const Scratch scratch;
    scratch.write("w.sdf", worldOf(prop("crate", "2.5 0 0 0 0 0", boxOf("1 1 1")) +
                                   rig(sensorXml("cam", "depth_camera"))));
    scratch.write("models/shed/model.config",
                  "<model><name>shed</name><sdf version='1.9'>model.sdf</sdf></model>");
    scratch.write("models/shed/model.sdf",
                  "<sdf version='1.9'>" + prop("shed", "0 0 0 0 0 0", boxOf("1 1 1")) + "</sdf>");
    const auto run = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--path", "models"});
        const Outcome outcome = runRigsight(scratch, arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    };
    run({"add", "w.sdf", "--prop", "shed", "--pose", "-5 0 0 0 0 0"});
    run({"add", "w.sdf", "--prop", "point_light"});
    run({"set", "w.sdf", "--light", "point_light", "intensity=2"});
    run({"rename", "w.sdf", "--light", "point_light", "--name", "lamp"});
    EXPECT_THAT(scratch.read("w.sdf"), AllOf(HasSubstr("<uri>model://shed</uri>"),
                                             HasSubstr("<intensity>2</intensity>"), HasSubstr("lamp")));
    run({"label", "w.sdf", "--model", "crate", "--label", "4", "--class", "cargo"});
    run({"keyframe", "w.rigsight.yaml", "--model", "crate", "--time", "0", "--pose", "5.5 0 0 0 0 0"});
    EXPECT_THAT(scratch.read("w.rigsight.yaml"), HasSubstr("cargo"));
    run({"render", "w.rigsight.yaml", "--out", "out", "--merge-in", "world"});
    EXPECT_THAT(scratch.read("out/merged_points.pcd"), HasSubstr("POINTS 400\n"))
        << "20 by 20 pixels, at 5 m";
}

} // namespace
} // namespace rigsight
