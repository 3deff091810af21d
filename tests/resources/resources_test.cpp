#include "core/resources/fuel/fuel_cache.h"
#include "core/resources/mesh_references.h"
#include "core/resources/resource_finder.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

TEST(ResourceFinder, FindsAPackageByItsManifestAndAModelByItsFolder) {
    const Scratch scratch;
    scratch.write("ws/repo/folder/package.xml", "<package><name>bot_description</name></package>");
    const fs::path mesh = scratch.write("ws/repo/folder/meshes/a.stl", "");
    const fs::path model = scratch.write("ws/crate/model.sdf", "");
    ResourceFinder finder({scratch / "ws"});
    EXPECT_EQ(finder.find("package://bot_description/meshes/a.stl", scratch / "robot.urdf"), mesh);
    EXPECT_EQ(finder.find("model://crate/model.sdf", scratch / "robot.urdf"), model);
    EXPECT_EQ(finder.find("package://bot_description/meshes/b.stl", scratch / "robot.urdf"), std::nullopt);
}

TEST(ResourceFinder, ANamedFolderWinsOverASearchPath) {
    const Scratch scratch;
    scratch.write("path/crate/a.stl", "");
    const fs::path wanted = scratch.write("mine/a.stl", "");
    ResourceFinder finder({scratch / "path"}, {{"crate", scratch / "mine"}});
    EXPECT_EQ(finder.find("model://crate/a.stl", scratch / "world.sdf"), wanted);
}

TEST(FuelUris, AreSplitAndNeverLeadOutOfTheCache) {
    const auto uri = FuelUri::parse("https://fuel.example:8/1.0/Owner/models/Red%20Box/3/files/meshes/a.dae");
    ASSERT_TRUE(uri);
    EXPECT_EQ(uri->host, "fuel.example:8");
    EXPECT_EQ(uri->name, "Red Box");
    EXPECT_EQ(uri->version, 3);
    EXPECT_EQ(uri->file, "meshes/a.dae");
    for (const char* other : {"model://box", "https://fuel.example/1.0/o/models/%2E%2E",
                              "https://fuel.example/1.0/o/models/m/1/files/../../x"})
        EXPECT_FALSE(FuelUri::parse(other)) << other;
}

TEST(MeshReferences, ATextureIsFoundDespiteTheArtistsOwnPath) {
    const Scratch scratch;
    const fs::path mesh = scratch.write("model/meshes/a.obj", "");
    const fs::path texture = scratch.write("model/materials/textures/wood.png", "");
    const auto found = findBesideMesh(mesh, R"(C:\art\Wood.PNG)");
    ASSERT_TRUE(found);
    EXPECT_TRUE(fs::equivalent(*found, texture));
}

TEST(MeshReferences, AnMtlTextureHasOptionsBeforeANameWithSpaces) {
    const MtlTexture texture = parseMtlTexture("-s 2 3 1 -o 0.5 0 -clamp on old wood.png");
    EXPECT_EQ(texture.file, "old wood.png");
    EXPECT_EQ(texture.scale, Vec2(2, 3));
    EXPECT_EQ(texture.offset, Vec2(0.5, 0));
    EXPECT_TRUE(texture.clamps);
}

} // namespace
} // namespace rigsight
