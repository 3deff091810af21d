// Where moved, dragged and new things end up: relative moves, new parents, drags and suggested poses.
#include "core/base/random/rng.h"
#include "core/edits/scene/drag_edits.h"
#include "core/edits/scene/free_placement.h"
#include "core/edits/scene/mount.h"
#include "core/edits/scene/move_edits.h"
#include "core/render/scene.h"
#include "tests/edits/edited_text.h"

namespace rigsight {
namespace {

using testing::ElementsAre;

class PlacementEdits : public EditedTextTest {
protected:
    void openArm() {
        openRobot(limb("arm", "continuous", "0 0 1") + limb("hand", "continuous", "1 0 0", "arm") +
                  "<gazebo reference='base'><sensor name='s' type='imu'><pose>0 2 0 0 0 "
                  "0</pose></sensor></gazebo>");
    }

    Scene sceneOf(const std::string& content) {
        document = openToRender(scratch.write("w.sdf", worldOf(content)));
        return {document.snapshot().world, place(world()), *document.assets()};
    }

    Pose poseOf(const Entity& entity) const { return worldFromEntity(world(), entity); }

    /// A level plate whose top is at z = 0.1.
    const std::string floor = prop("floor", "0 0 0 0 0 0", boxOf("50 50 0.2"));
};

TEST_F(PlacementEdits, ARelativeMoveAddsToEachOfTheSixNumbers) {
    open(worldOf(prop("p", "1 2 3 0.1 0.2 0.3", boxOf("1 1 1"))));
    apply(moveEntity(document, modelIn(document, "p"), {.pose = "10cm 0 -1 0.4 0 0.5", .relative = true}));
    EXPECT_THAT(text(), testing::HasSubstr("<pose>1.1 2 2 0.5 0.2 0.8</pose>"));
    apply(moveEntity(document, modelIn(document, "p"), {.pose = "7 8 9"}));
    EXPECT_THAT(text(), testing::HasSubstr("<pose>7 8 9 0.5 0.2 0.8</pose>"));
    EXPECT_EQ(failureOf([&] { moveEntity(document, modelIn(document, "p"), {.pose = "1 2"}); }).code,
              "value-invalid");
}

TEST_F(PlacementEdits, ADropAtARandomPoseLandsThereForEveryKindOfEntity) {
    open(worldOf(R"(<light name="lamp" type="point"/><model name="m"><pose>1 2 0 0 0 1</pose><link name="a"/>
<link name="b"><pose>0 1 0 0.3 0 0</pose><visual name="v"><geometry><sphere/></geometry></visual><sensor name="s" type="imu"/></link>
<joint name="j" type="revolute"><parent>a</parent><child>b</child></joint></model>)"));
    using enum Entity::Kind;
    Rng rng(11);
    for (const Entity& entity : std::vector<Entity>{
             {Model, "m"}, {Link, "m::b"}, {Visual, "m::b::v"}, {Sensor, "m::b::s"}, {Light, "lamp"}}) {
        const Vec3 position = rng.inCube() * 3;
        const Vec3 angles = rng.inCube();
        apply(dropAt(document, {}, entity, poseAt(position, angles)));
        EXPECT_LT((shownPoseOf(world(), {}, entity)->matrix() - poseAt(position, angles).matrix()).norm(),
                  1e-4)
            << entity.id;
    }
}

TEST_F(PlacementEdits, ADragShowsTheEntityAtThePoseWithoutAnEdit) {
    openArm();
    for (const Entity& entity : {linkIn(document, "base"), linkIn(document, "arm"), sensorIn(document, "s")})
        EXPECT_THAT(
            shownPoseOf(world(), draggedTo(world(), {}, entity, poseAt({1, 2, 3}, {0, 0, 0.5})), entity)
                .value(),
            isPose({1, 2, 3}, {0, 0, 0.5}))
            << entity.id;
    EXPECT_THAT(linksMovedWith(world(), linkIn(document, "base")), ElementsAre(0, 1, 2));
    EXPECT_THAT(linksMovedWith(world(), linkIn(document, "arm")), ElementsAre(1, 2));
    EXPECT_FALSE(shownPoseOf(world(), {}, {Entity::Kind::Link, "r::gone"}));
}

TEST_F(PlacementEdits, ASensorDroppedOnABentLinkIsAttachedToIt) {
    openArm();
    const Overrides bent{.jointPositions = {{"r::arm_joint", 0.5}}};
    apply(dropOnLink(document, bent, sensorIn(document, "s"), poseAt({1, 0, 2}), 2));
    EXPECT_EQ(world().sensors.at(0).id, "r::hand::s");
    EXPECT_THAT(shownPoseOf(world(), bent, sensorIn(document, "s")).value(), isPose({1, 0, 2}));
}

TEST_F(PlacementEdits, ALinkCannotBeAttachedToWhatItCarries) {
    openArm();
    const Entity arm = linkIn(document, "arm");
    EXPECT_THAT(parentChoices(world(), arm).links, ElementsAre(0));
    EXPECT_THAT(parentChoices(world(), linkIn(document, "hand")).links, ElementsAre(0, 1));
    EXPECT_EQ(parentChoices(world(), linkIn(document, "hand")).current, 1);
    EXPECT_THAT(parentChoices(world(), sensorIn(document, "s")).links, ElementsAre(0, 1, 2));
    EXPECT_THAT(failureOf([&] { moveEntity(document, arm, {.parent = linkIn(document, "hand")}); }),
                isRefusal("edit-ineffective", "part of what is being moved"));
    EXPECT_THAT(failureOf([&] { moveEntity(document, linkIn(document, "base"), {.pose = "1 0 0"}); }),
                isRefusal("edit-ineffective", "the robot's root"));
    EXPECT_THAT(failureOf([&] { moveEntity(document, modelIn(document, "r"), {.pose = "1 0 0"}); }),
                isRefusal("edit-ineffective", "has no pose of its own"));
}

TEST_F(PlacementEdits, ARigidModelIsOneDeviceOnlyWhileItsSensorsAreWithinHalfAMetre) {
    for (const auto& [distance, moved] : {std::pair{"0.5", "rig"}, {"0.51", "rig::link::a"}}) {
        open(worldOf(rig(sensorXml("a", "camera") +
                         sensorXml("b", "camera", "", fmt::format("<pose>{} 0 0 0 0 0</pose>", distance)))));
        EXPECT_EQ(mountOf(world(), sensorIn(document, "a")).moved.id, moved);
    }
}

TEST_F(PlacementEdits, AMergedIncludeIsMovedByThePoseOfItsInclude) {
    scratch.write("head.sdf", "<sdf version='1.9'><model name='head'><link name='skull'><pose>0 0 1 0 0 "
                              "0</pose></link></model></sdf>");
    open("<sdf version='1.9'><model name='m'><link name='body'/><include "
         "merge='true'><uri>head.sdf</uri></include>"
         "<joint name='neck' type='fixed'><parent>body</parent><child>skull</child></joint></model></sdf>");
    apply(moveEntity(document, linkIn(document, "skull"), {.pose = "2 0 0"}));
    EXPECT_THAT(poseOf(linkIn(document, "skull")), isPose({2, 0, 1}));
    EXPECT_EQ(document.sources().modifiedFiles(), std::vector{document.mainFile()});
}

TEST_F(PlacementEdits, AModelRestsOnASurfaceAndASensorLooksOutOfAWall) {
    const Scene scene =
        sceneOf(prop("p", "0 0 5 0 0 0.7", boxOf("1 1 0.4")) +
                "<model name='m'><link name='a'><sensor name='s' type='imu'/></link></model>");
    const Entity box = modelIn(document, "p");
    const Entity sensor = sensorIn(document, "s");
    EXPECT_THAT(poseOnSurface(scene, box, poseOf(box), {0, {3, 4, 1}, Vec3::UnitZ()}),
                isPose({3, 4, 1.2}, {0, 0, 0.7}));
    EXPECT_THAT(poseOnSurface(scene, sensor, poseOf(sensor), {0, {3, 4, 1}, Vec3::UnitY()}),
                isPose({3, 4.001, 1}, {0, 0, pi / 2}));
    EXPECT_THAT(poseOnSurface(scene, sensor, poseOf(sensor), {0, {3, 4, 1}, Vec3::UnitZ()}),
                isPose({3, 4, 1.001}));
}

TEST_F(PlacementEdits, ANewModelGoesOnTheGroundTwoMetresAheadOrBesideWhatIsThere) {
    const std::string eye = rig(sensorXml("s", "camera", "", "<pose>1 0 1 0 0.3 1.5707963268</pose>"));
    const Scene empty = sceneOf(floor + eye);
    EXPECT_THAT(freePoseIn(empty, &world().sensors.at(0)), isPose({1, 2, 0.1}));
    EXPECT_THAT(freePoseIn(empty, nullptr), isPose({0, 0, 0.1}));
    const Scene crowded = sceneOf(floor + prop("p", "0.3 0 0.3 0 0 0", boxOf("0.2 0.2 0.4")));
    EXPECT_THAT(freePoseIn(crowded, nullptr), isPose({0, 0.7, 0.1}));
}

TEST_F(PlacementEdits, ANewDeviceGoesJustAboveTheFrontOfItsLink) {
    const Scene scene =
        sceneOf(prop("p", "5 5 0 0 0 1", boxOf("1 2 0.4"), "<pose>0 0.3 0 0 0 0</pose>") + rig(""));
    EXPECT_THAT(freePoseOnLink(scene, 0), isPose({0.5, 0.3, 0.22}));
    EXPECT_THAT(freePoseOnLink(scene, 1), isPose({0, 0, 0}));
}

} // namespace
} // namespace rigsight
