// Grouping unresolved references by their folder, and recognising that folder from one that the user picks.
#include "core/document/missing_folders.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

TEST(UnresolvedFolders, ReferencesAreGroupedAndEachFileIsListedOnce) {
    const std::vector<MissingFolder> missing =
        missingFolders({{.uri = "package://arm/meshes/a.stl"},
                        {.uri = "model://table"},
                        {.uri = "package://arm/meshes/b.stl"},
                        {.uri = "package://arm/meshes/a.stl"},
                        {.uri = "package://found/c.stl", .file = "/c.stl"},
                        {.uri = "file://media/materials/scripts/gazebo.material"}});
    ASSERT_EQ(missing.size(), 2);
    EXPECT_EQ(missing[0].name, "arm");
    EXPECT_THAT(missing[0].files, testing::ElementsAre("meshes/a.stl", "meshes/b.stl"));
    EXPECT_TRUE(missing[0].isPackage);
    EXPECT_EQ(missing[1].name, "table");
    EXPECT_TRUE(missing[1].files.empty());
    EXPECT_TRUE(missing[1].isPackage);
}

TEST(UnresolvedFolders, ThePickedFolderMayBeInsideOrAroundTheWantedOne) {
    const Scratch scratch;
    scratch.write("src/arm/package.xml", "<package><name>arm</name></package>");
    scratch.write("src/arm/meshes/a.stl", "");
    scratch.write("other/readme", "");
    const MissingFolder arm{"arm", {"meshes/absent.stl", "meshes/a.stl"}, true};
    for (const char* picked : {"src", "src/arm", "src/arm/meshes"})
        EXPECT_EQ(canonicalPath(recogniseFolder(arm, scratch / picked).value()),
                  canonicalPath(scratch / "src/arm"))
            << picked;
    EXPECT_FALSE(recogniseFolder({"leg", {"meshes/leg.stl"}, true}, scratch / "other"));
}

TEST(UnresolvedFolders, AFolderWithNoNeededFileIsKnownByItsManifest) {
    for (const std::string manifest : {"model.config", "model.sdf", "package.xml", "notes.txt"}) {
        const Scratch scratch;
        scratch.write("renamed/" + manifest, "<a/>");
        EXPECT_EQ(recogniseFolder({"table", {}, true}, scratch / "renamed").has_value(),
                  manifest != "notes.txt")
            << manifest;
    }
}

} // namespace
} // namespace rigsight
