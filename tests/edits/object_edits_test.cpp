// Shapes, meshes and people that are added to a world, their appearance, and the overlay that they go into.

#include "core/edits/project/mesh_project.h"
#include "core/edits/scene/appearance_edits.h"
#include "core/edits/scene/object_edits.h"
#include "core/edits/scene/part_edits.h"
#include "core/model/kinematics/placement.h"
#include "core/render/object_extents.h"
#include "core/render/scene.h"
#include "tests/edits/edited_text.h"
#include "tests/support/cad_files.h"
#include "tests/support/edits.h"
#include "tests/support/verbs.h"

namespace rigsight {
namespace {

using testing::HasSubstr;
using testing::Not;

class ObjectVerbs : public VerbTest {
protected:
    /// The box around a model's visuals, in the world.
    static Bounds boundsIn(const fs::path& file, const std::string& model) {
        const Document document = openToRender(file);
        const World& own = document.world();
        const Scene scene(document.snapshot().world, place(own), *document.assets());
        Bounds bounds;
        for (const Instance& instance : scene.instances())
            if (own.models[own.links[instance.link].model].name == model)
                bounds.extend(tightBounds(instance, Pose::Identity()));
        return bounds;
    }
    void expectBounds(const std::string& model, const Vec3& low, const Vec3& high,
                      double tolerance = 1e-6) const {
        const Bounds bounds = boundsIn(world, model);
        EXPECT_LT((bounds.min() - low).cwiseAbs().maxCoeff(), tolerance)
            << model << ": " << bounds.min().transpose();
        EXPECT_LT((bounds.max() - high).cwiseAbs().maxCoeff(), tolerance)
            << model << ": " << bounds.max().transpose();
    }

    std::string world = scratch.write("w.sdf", worldOf(""));
};

TEST_F(ObjectVerbs, AShapeHasItsSizeAndStandsOnItsPose) {
    run({"add", world, "--shape", "box", "--size", "10cm", "--pose", "1 2 0 0 0 0"});
    run({"add", world, "--shape", "wall", "--size", "4x2"});
    run({"add", world, "--shape", "cylinder", "--size", "0.2 1"});
    expectBounds("box", {0.95, 1.95, 0}, {1.05, 2.05, 0.1});
    expectBounds("wall", {-0.05, -2, 0}, {0.05, 2, 2});
    expectBounds("cylinder", {-0.1, -0.1, 0}, {0.1, 0.1, 1}, 1e-3);
    EXPECT_THAT(refusal(1, {"add", world, "--shape", "sphere", "--size", "1 2"}),
                HasSubstr("only one diameter"));
    EXPECT_THAT(run({"check", world}), HasSubstr("0 errors"));
}

TEST_F(ObjectVerbs, AResizedShapeStillStandsAndItsCollisionFollows) {
    run({"add", world, "--shape", "box", "--size", "1 2 4"});
    run({"set", world, "--model", "box", "size=1"});
    expectBounds("box", {-0.125, -0.25, 0}, {0.125, 0.25, 1});
    run({"set", world, "--model", "box", "size/z=30cm"});
    expectBounds("box", {-0.125, -0.25, 0}, {0.125, 0.25, 0.3});
    const Document document = openToRender(world);
    const Collision& collision = document.world().links.at(0).collisions.at(0);
    EXPECT_EQ(std::get<BoxShape>(collision.shape).size, Vec3(0.25, 0.5, 0.3));
    EXPECT_THAT(collision.linkFromCollision, isPose({0, 0, 0.15}));
    EXPECT_THAT(refusal(1, {"set", world, "--model", "box", "radius=1"}), HasSubstr("size/x"));
}

TEST_F(ObjectVerbs, AColourIsLinearAndABuiltInTextureIsCopiedBesideTheWorld) {
    run({"add", world, "--shape", "box"});
    const auto material = [&] {
        return openToRender(world).world().links.at(0).visuals.at(0).material.value();
    };
    run({"set", world, "--model", "box", "colour=#ff8000"});
    EXPECT_NEAR(srgbLevel(material().diffuse[1]), 128, 0.1);
    run({"set", world, "--model", "box", "material=Bricks"});
    EXPECT_TRUE(fs::path(material().albedoMap).parent_path() == scratch / "textures" &&
                isFile(material().albedoMap));
    run({"set", world, "--model", "box", "--unset", "texture"});
    EXPECT_EQ(material().albedoMap, "");
    EXPECT_THAT(refusal(1, {"set", world, "--model", "box", "texture=w.sdf"}), HasSubstr("w.sdf"));
}

TEST_F(ObjectVerbs, AMeshTakesItsUnitAndUpAxis) {
    scratch.write("part.obj", "v 0 0 0\nv 100 0 0\nv 0 300 0\nv 0 0 200\nf 1 2 3\nf 1 2 4\n");
    run({"add", world, "--mesh", "part.obj", "--unit", "mm", "--up", "y"});
    expectBounds("part", {-0.05, -0.1, 0}, {0.05, 0.1, 0.3});
    run({"set", world, "--model", "part", "scale=0.002"});
    expectBounds("part", {-0.1, -0.2, 0}, {0.1, 0.2, 0.6});
}

TEST_F(ObjectVerbs, ACadFileIsConvertedInItsOwnUnit) {
    scratch.write("small.STEP", stepSphere(50, ".MILLI."));
    scratch.write("large.stp", stepSphere(0.5, "$"));
    scratch.write("plate.igs", igesPlate());
    for (const char* file : {"small.STEP", "large.stp", "plate.igs"})
        run({"add", world, "--mesh", file, "--unit", "mm"}); // which a CAD file's own unit overrules
    expectBounds("small", {-0.05, -0.05, 0}, {0.05, 0.05, 0.1}, 4e-4);
    expectBounds("large", {-0.5, -0.5, 0}, {0.5, 0.5, 1}, 4e-3);
    expectBounds("plate", {-0.0508, -0.0254, 0}, {0.0508, 0.0254, 0});
    EXPECT_THAT(scratch.read("w.sdf"), HasSubstr("meshes/small.obj"));

    scratch.write("cut.step", stepSphere(50, "$").substr(0, 400));
    EXPECT_THAT(refusal(1, {"add", world, "--mesh", "cut.step"}), HasSubstr("cut.step"));
}

TEST_F(ObjectVerbs, NewMakesAProjectOfCadFiles) {
    scratch.write("parts/ball.step", stepSphere(20, ".MILLI."));
    scratch.write("parts/plate.iges", igesPlate());
    EXPECT_THAT(run({"new", "--meshes", "parts"}), HasSubstr("2 meshes in 2 classes"));
    run({"record", "parts.rigsight.yaml", "--frames", "1", "--out", "out"});
}

TEST_F(ObjectVerbs, ForGazeboClassicAPersonsWaypointsAreInTheWorld) {
    run({"add", world, "--person", "waving", "--pose", "2 3 0 0 0 0"});
    run({"export", world, "--whole", "--target", "classic-ros2", "--out", "out"});
    const Document exported = openToRender(scratch / "out/world.sdf");
    EXPECT_THAT(exported.world().models.at(0).worldFromModel, isPose({0, 0, 0}));
    EXPECT_THAT(exported.world().models[0].actor->trajectories.at(0).waypoints.at(1).value,
                isPose({2, 3, 0}));
}

TEST_F(ObjectVerbs, ADryRunWritesNoAsset) {
    run({"add", world, "--person", "standing", "--dry-run"});
    EXPECT_FALSE(fs::exists(scratch / "person"));
}

TEST_F(ObjectVerbs, EachPoseOfThePersonRestsOnTheFloorAndHasItsHeight) {
    for (const auto& [doing, least, most] : {std::tuple{"standing", 1.7, 1.8},
                                             {"sitting", 1.2, 1.4},
                                             {"crouching", 0.9, 1.2},
                                             {"lying", 0.2, 0.4}}) {
        run({"add", world, "--person", doing, "--name", doing});
        const Bounds bounds = boundsIn(world, doing);
        EXPECT_NEAR(bounds.min().z(), 0, 0.02) << doing;
        EXPECT_TRUE(bounds.max().z() > least && bounds.max().z() < most) << doing << " " << bounds.max().z();
    }
    EXPECT_THAT(run({"check", world}), HasSubstr("0 errors"));
}

class VendorWorld : public ObjectVerbs {
protected:
    std::vector<std::string> inWorld(std::vector<std::string> words) const {
        words.insert(words.begin() + 1, {robot, "--world", vendor});
        return words;
    }

    std::string text = worldOf(prop("shelf", "5 0 0 0 0 0", boxOf("1 1 1")));
    std::string vendor = scratch.write("vendor/hall.sdf", text);
    std::string robot = scratch.write("mine/r.urdf", "<robot name='r'><link name='base'/></robot>");
    std::string project = scratch / "mine/r.rigsight.yaml";
};

TEST_F(VendorWorld, AdditionsGoIntoAnOverlayWhichAnExportMerges) {
    run(inWorld({"add", "--shape", "box", "--size", "1", "--name", "crate"}));
    run(inWorld({"add", "--prop", "chair"}));
    EXPECT_THAT(scratch.read("mine/hall_overlay.sdf"), HasSubstr("chair")) << "one scene has one project";
    run({"move", project, "--model", "crate", "--by", "0 3 0"});
    EXPECT_EQ(scratch.read("vendor/hall.sdf"), text);
    EXPECT_THAT(scratch.read("mine/hall_overlay.sdf"), HasSubstr("crate"));

    run({"export", project, "--whole", "--out", "out"});
    EXPECT_EQ(boundsIn(scratch / "out/world.sdf", "crate").center(), Vec3(0, 3, 0.5));
    EXPECT_EQ(boundsIn(scratch / "out/world.sdf", "shelf").center(), Vec3(5, 0, 0));

    run({"remove", project, "--model", "crate"});
    EXPECT_THAT(scratch.read("mine/hall_overlay.sdf"), Not(HasSubstr("crate")));
    EXPECT_THAT(refusal(1, {"add", project, "--shape", "box", "--name", "shelf"}), HasSubstr("shelf"));
}

TEST_F(VendorWorld, TheWorldsOwnFileIsWrittenOnlyWhenAskedFor) {
    run(inWorld({"add", "--shape", "box", "--name", "first", "--into-world"}));
    EXPECT_FALSE(isFile(project));
    run(inWorld({"add", "--shape", "box", "--name", "second"}));
    run({"add", project, "--shape", "box", "--name", "third", "--into-world"});
    EXPECT_THAT(scratch.read("vendor/hall.sdf"),
                testing::AllOf(HasSubstr("first"), Not(HasSubstr("second")), HasSubstr("third")));
}

TEST_F(VendorWorld, TheRobotInAWorldExportsAsUrdf) {
    run(inWorld({"export", "--whole", "--format", "urdf", "--out", "out"}));
    const Document exported =
        openToRender(scratch / "out/robot.urdf", {.surroundings = ReadOptions::Surroundings::Nothing});
    ASSERT_EQ(exported.world().links.size(), 1);
    EXPECT_EQ(exported.world().links[0].name, "base");
}

} // namespace
} // namespace rigsight
