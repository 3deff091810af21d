// Measuring a folder of meshes, and the project that is made from it.
#include "core/edits/project/mesh_project.h"
#include "core/model/class_names.h"
#include "core/model/kinematics/placement.h"
#include "core/render/picking.h"
#include "core/render/scene.h"
#include "tests/edits/edited_text.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::Pair;

class MeshFolderProject : public EditedTextTest {
protected:
    /// Writes a tetrahedron whose bounding box starts at the origin and is `size` by half by a quarter of it.
    void writeMesh(const std::string& name, double size) const {
        scratch.write(
            "in/" + name,
            fmt::format("v 0 0 0\nv {} 0 0\nv 0 {} 0\nv 0 0 {}\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n", size,
                        size / 2, size / 4));
    }

    MeshSurvey survey() { return surveyMeshes(scratch / "in", problems); }

    /// Writes and opens the project, and returns the bounds of its last model in the world frame.
    Bounds boundsInProject(const MeshProjectOptions& options, const std::string& name = "p") {
        writeMeshProject(survey(), options, scratch / (name + ".rigsight.yaml"));
        document = openToRender(scratch / (name + ".rigsight.yaml"));
        const Scene scene(document.snapshot().world, place(world()), *document.assets());
        return boundsWhere(
            scene, [&](const Instance& instance) { return instance.link + 1 == std::ssize(world().links); });
    }

    Diagnostics problems;
};

TEST_F(MeshFolderProject, MillimetresAreGuessedWhenTheMedianMeshIsLongerThanSix) {
    writeMesh("a.obj", 2);
    writeMesh("b.obj", 6);
    writeMesh("c.obj", 900);
    EXPECT_EQ(survey().likelyUnit, "m");
    writeMesh("b.obj", 6.5);
    const MeshSurvey found = survey();
    EXPECT_EQ(found.summary("auto"), "3 meshes in 3 classes, from 2 mm to 900 mm long");
    EXPECT_EQ(found.summary("cm"), "3 meshes in 3 classes, from 20 mm to 9 m long");
    EXPECT_TRUE(found.sizeOf(found.meshes[0], "in").isApprox(Vec3(2, 1, 0.5) * 0.0254));
}

TEST_F(MeshFolderProject, AStatedUnitGivesWayOnlyIfEveryFileStatesOne) {
    const SurveyedMesh mesh{.bounds = {Vec3::Zero(), Vec3::Ones()}, .statesUnit = true};
    EXPECT_EQ((MeshSurvey{.likelyUnit = "mm"}.sizeOf(mesh, "cm").x()), 1);
    EXPECT_EQ((MeshSurvey{.likelyUnit = "m", .allStateUnits = true}.sizeOf(mesh, "cm").x()), 0.01);
}

TEST_F(MeshFolderProject, LengthsChangeUnitWhereTheyRoundToAMetre) {
    EXPECT_EQ(lengthText(0.9994), "999 mm");
    EXPECT_EQ(lengthText(0.9996), "1 m");
    EXPECT_EQ(lengthText(12345), "12345 m");
}

TEST_F(MeshFolderProject, CollisionAndUnreadableMeshesAreLeftOutWithANotice) {
    writeMesh("a.obj", 1);
    writeMesh("a_Collision.obj", 1);
    scratch.write("in/broken.obj", "nonsense");
    EXPECT_EQ(survey().summary("auto"), "1 mesh in 1 class, 1 m long");
    ASSERT_EQ(problems.size(), 2);
    EXPECT_EQ(problems[0].code, "collision-meshes");
    EXPECT_EQ(problems[1].where.file, scratch / "in/broken.obj");
}

TEST_F(MeshFolderProject, AFolderWithNothingToUseIsRefused) {
    EXPECT_THAT(failureOf([&] { survey(); }), isRefusal("resource-not-found", "no such folder"));
    scratch.write("in/notes.txt", "");
    EXPECT_THAT(failureOf([&] { survey(); }), isRefusal("resource-not-found", "holds no STL"));
    scratch.write("in/gear.STEP", "");
    EXPECT_THAT(failureOf([&] { survey(); }), isRefusal("resource-not-found", "can be read"));
    writeMesh("gear.obj", 1);
    EXPECT_EQ(survey().meshes.size(), 1);
}

TEST_F(MeshFolderProject, FoldersAreClassesAndBopModelsKeepTheirIds) {
    for (const char* name : {"bolts/m3.obj", "bolts/m4.obj", "nut.obj", "obj_000002.obj"})
        writeMesh(name, 1);
    boundsInProject({});
    EXPECT_THAT(world().classNames, ElementsAre(Pair(1, "bolts"), Pair(2, "obj_000002"), Pair(3, "nut")));
    EXPECT_EQ(world().models.at(indexOf(world(), modelIn(document, "bolts_2"))).label, 1);
    EXPECT_FALSE(document.snapshot().problems.hasErrors());
}

TEST_F(MeshFolderProject, AMeshStandsOnTheGroundAtItsTrueSizeWithTheChosenAxisUp) {
    writeMesh("part.obj", 400);
    const Bounds zUp = boundsInProject({});
    EXPECT_TRUE(zUp.isApprox(Bounds(Vec3(-0.2, -0.1, 0), Vec3(0.2, 0.1, 0.1)), 1e-5));
    EXPECT_THAT(world().models.back().worldFromModel, isPose({0, 0, 0.05}));
    const Bounds yUp = boundsInProject({.up = "y", .recentres = false}, "q");
    EXPECT_TRUE(yUp.isApprox(Bounds(Vec3(-0.2, -0.05, 0), Vec3(0.2, 0.05, 0.2)), 1e-5));
    EXPECT_THAT(world().models.back().worldFromModel, isPose({-0.2, 0.05, 0}));
}

TEST_F(MeshFolderProject, PlainMeshesGetRandomColoursBesideColouredOnes) {
    writeMesh("plain.obj", 1);
    scratch.write("in/scan.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 1 1 0 0\nf 1 2 3\n");
    boundsInProject({});
    EXPECT_THAT(world().datasetConfig->value("randomise/colours/models").words, ElementsAre("plain"));
    EXPECT_TRUE(world().datasetConfig->has("randomise/gloss"));
}

TEST_F(MeshFolderProject, FloatingDistractorsThinOutWithTheObjectsUnlessTheyAreStated) {
    writeMesh("part.obj", 1);
    const std::string floating = "randomise/distractors/floating";
    boundsInProject({.changes = {{"randomise/scatter/count", "6"}}});
    EXPECT_THAT(world().datasetConfig->range(floating), Pair(3, 9)) << "a fifth of 15 to 45";
    boundsInProject({.changes = {{"randomise/scatter/count", "6"}, {floating, "40"}}}, "q");
    EXPECT_THAT(world().datasetConfig->range(floating), Pair(40, 40));
}

TEST_F(MeshFolderProject, ADistanceFromWhichNothingCouldBeLabelledIsRefused) {
    writeMesh("part.obj", 0.1);
    const auto writeAt = [&](const char* metres) {
        boundsInProject({.changes = {{"randomise/viewpoint/distance", metres}}});
    };
    // The focal length is 554 pixels, so 0.1 m is 4 pixels at 13.9 m.
    EXPECT_THAT(failureOf([&] { writeAt("14"); }), isRefusal("value-invalid", "under 4 pixels"));
    EXPECT_THAT(failureOf([&] { writeAt("0.04"); }), isRefusal("value-invalid", "inside an object"));
    writeAt("13");
    EXPECT_FALSE(world().datasetConfig->has("randomise/viewpoint/object_size"));
}

TEST_F(MeshFolderProject, TheUsersSettingsReplaceTheDefaultsAndNoFileIsOverwritten) {
    writeMesh("part.obj", 1);
    boundsInProject({.changes = {{"record/frames", "12"}}});
    EXPECT_EQ(world().datasetConfig->whole("record/frames"), 12);
    EXPECT_TRUE(world().datasetConfig->has("randomise/colours")) << "the mesh has no colours of its own";
    EXPECT_EQ(failureOf([&] { boundsInProject({}); }).code, "file-exists");
    EXPECT_THAT(failureOf([&] { boundsInProject({.backgrounds = scratch / "in"}, "q"); }),
                isRefusal("resource-not-found", "holds no JPEG"));
    EXPECT_EQ(meshProjectPath(scratch / "in/", "/out"), "/out/in.rigsight.yaml");
    EXPECT_EQ(meshProjectPath(scratch / "in", "/out/x.rigsight.yaml"), "/out/x.rigsight.yaml");
}

} // namespace
} // namespace rigsight
