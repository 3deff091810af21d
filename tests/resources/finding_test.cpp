// Resolving URIs through search paths, workspaces and named folders, and the files that meshes refer to.

#include "core/resources/installed.h"
#include "core/resources/mesh_references.h"
#include "core/resources/resource_finder.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

class FindingFiles : public testing::Test {
protected:
    void writePackage(const std::string& folder, const std::string& name) const {
        scratch.write(folder + "/package.xml", "<package><name>" + name + "</name></package>");
    }

    /// The path found, relative to the scratch folder, or `nothing`.
    std::string found(const std::string& uri, const std::string& referrer = "elsewhere/a.sdf") const {
        const auto path = ResourceFinder(searchPaths, named, remembered).find(uri, scratch / referrer);
        return path ? path->lexically_relative(scratch.folder()).string() : "nothing";
    }

    Scratch scratch;
    Variable home{"HOME", scratch / "home"};
    std::vector<fs::path> searchPaths;
    NamedFolders named, remembered;
};

TEST(UriSplitting, GivesThePackageOrFolderAndTheRest) {
    using testing::FieldsAre;
    EXPECT_THAT(partsOf(" package://kit/meshes/a.stl "), FieldsAre("kit", "meshes/a.stl"));
    EXPECT_THAT(partsOf("model://crate.v2"), FieldsAre("crate.v2", ""));
    EXPECT_THAT(partsOf("file:///art/meshes/a.stl"), FieldsAre("/art/meshes", "a.stl"));
    EXPECT_THAT(partsOf("a.stl"), FieldsAre(".", "a.stl"));
    EXPECT_THAT(partsOf("crate"), FieldsAre("crate", ""));
    EXPECT_THAT(partsOf("https://fuel.example/1.0/o/models/Box/2/files/m/a.dae"),
                FieldsAre("Box", "m/a.dae"));
}

TEST_F(FindingFiles, APlainPathIsRelativeToItsFileAndMayBeEscaped) {
    const fs::path mesh = scratch.write("m/meshes/a b.stl", "");
    EXPECT_EQ(found("meshes/a b.stl", "m/model.sdf"), "m/meshes/a b.stl");
    EXPECT_EQ(found("file://meshes/a%20b.stl", "m/model.sdf"), "m/meshes/a b.stl");
    EXPECT_EQ(found("file://" + mesh.string()), "m/meshes/a b.stl");
    for (const char* uri : {"ftp://meshes/a b.stl", "model://", "/meshes/a b.stl"})
        EXPECT_EQ(found(uri, "m/model.sdf"), "nothing") << uri;
}

TEST_F(FindingFiles, EachSourceOfFoldersWinsOverTheLaterOnes) {
    const std::vector<std::string> order{
        "named",     "path/crate", "variable/crate", "home/.gazebo/models/crate", "elsewhere/models/crate",
        "remembered"};
    for (const std::string& folder : order)
        scratch.write(folder + "/a.stl", "");
    named = {{"crate", scratch / "named"}};
    searchPaths = {scratch / "path"};
    remembered = {{"crate", scratch / "remembered"}};
    const Variable variable("GZ_SIM_RESOURCE_PATH", ":" + (scratch / "variable").string());
    for (const std::string& folder : order) {
        EXPECT_EQ(found("model://crate/a.stl"), folder + "/a.stl");
        fs::remove(scratch / folder / "a.stl");
    }
    EXPECT_EQ(found("model://crate/a.stl"), "nothing");
}

TEST_F(FindingFiles, EveryVariableOfGazeboAndRosIsRead) {
    scratch.write("prefix/share/kit/a.stl", "");
    for (const char* name : {"IGN_GAZEBO_RESOURCE_PATH", "GAZEBO_MODEL_PATH", "GAZEBO_RESOURCE_PATH",
                             "SDF_PATH", "ROS_PACKAGE_PATH"}) {
        const Variable variable(name, scratch / "prefix/share");
        EXPECT_EQ(found("package://kit/a.stl"), "prefix/share/kit/a.stl") << name;
    }
    const Variable ament("AMENT_PREFIX_PATH", scratch / "prefix");
    EXPECT_EQ(found("package://kit/a.stl"), "prefix/share/kit/a.stl");
}

TEST_F(FindingFiles, AModelFindsItselfInAFolderOfAnotherName) {
    scratch.write("download-main/model.config", "<model><name>Red Box</name></model>");
    scratch.write("download-main/a.stl", "");
    scratch.write("Blue%20Box/3/model.config", "<model/>");
    scratch.write("Blue%20Box/3/a.stl", "");
    EXPECT_EQ(found("model://red_box/a.stl", "download-main/model.sdf"), "download-main/a.stl");
    EXPECT_EQ(found("model://blue_box/a.stl", "Blue%20Box/3/model.sdf"), "Blue%20Box/3/a.stl");
    EXPECT_EQ(found("model://green_box/a.stl", "download-main/model.sdf"), "nothing");
}

TEST_F(FindingFiles, ABarePackageIsTheFolderWithItsManifest) {
    writePackage("ws/src/kit/kit_ros", "kit");
    writePackage("ws/src/group/robot", "robot");
    scratch.write("ws/src/group/robot/kit/__init__.py", "");
    EXPECT_EQ(found("package://kit", "ws/src/group/robot/a.xacro"), "ws/src/kit/kit_ros");
    EXPECT_EQ(workspaceAround(scratch / "ws/src/group/robot/kit"), scratch / "ws/src");
    EXPECT_EQ(workspaceAround(scratch / "ws/src/group"), "");
    writePackage("loose/robot", "robot");
    EXPECT_EQ(workspaceAround(scratch / "loose/robot"), scratch / "loose");
}

TEST_F(FindingFiles, TheIndexGoesFiveFoldersDownAndPrefersTheNearest) {
    writePackage("1/2/3/4/5", "deep");
    writePackage("1/2/3/4/5/6", "too_deep");
    writePackage("a/far", "twice");
    writePackage("z", "twice");
    writePackage(".hidden/p", "hidden");
    writePackage("build/p", "ignored");
    scratch.write("build/COLCON_IGNORE", "");
    scratch.write("crate/model.config", "");
    writePackage("crate/p", "inside_a_model");
    scratch.write("broken/package.xml", "<package>");
    PackageIndex index;
    indexPackages(scratch.folder(), index);
    EXPECT_EQ(index, (PackageIndex{{"deep", scratch / "1/2/3/4/5"},
                                   {"twice", scratch / "z"},
                                   {"crate", scratch / "crate"},
                                   {"broken", scratch / "broken"}}));
}

TEST_F(FindingFiles, InstalledFilesAreToldFromTheUsersOwn) {
    const Variable conda("CONDA_PREFIX", scratch / "env");
    scratch.write("install/share/ament_index/marker", "");
    for (const char* path :
         {"env/share/kit/a.urdf", "install/share/kit/a.urdf", "other/.gz/fuel/m/model.sdf"})
        EXPECT_TRUE(isInstalled(scratch / path)) << path;
    EXPECT_TRUE(isInstalled("/opt/ros/jazzy/a.urdf"));
    fs::create_symlink(scratch.write("src/a.urdf", ""), scratch / "install/share/linked.urdf");
    for (const char* path : {"env/a.urdf", "fuel/model.sdf", "install/share/linked.urdf"})
        EXPECT_FALSE(isInstalled(scratch / path)) << path;
}

TEST_F(FindingFiles, AMeshsFilesAreFoundUnderEachSpelling) {
    const fs::path mesh = scratch / "meshes/a.obj";
    const fs::path texture = scratch.write("meshes/textures/old wood.png", "");
    for (const char* written :
         {"old%20wood.png", R"("old wood.png")", "file:///art/old wood.png", "old wood.png # oak"})
        EXPECT_EQ(findBesideMesh(mesh, written), texture) << written;
    EXPECT_EQ(findBesideMesh(mesh, "new.png"), std::nullopt);
    const fs::path library = scratch.write("meshes/a.mtl", "");
    EXPECT_EQ(findMaterialLibrary(mesh, "renamed.mtl"), library);
    EXPECT_THAT(materialLibrariesIn("a.mtl b.MTL", mesh), testing::ElementsAre("a.mtl", "b.MTL"));
    EXPECT_THAT(materialLibrariesIn(" my file.mtl ", mesh), testing::ElementsAre("my file.mtl"));
}

TEST(MeshText, LinesAreTrimmedAndJoinedAtABackslash) {
    std::vector<std::pair<std::string, size_t>> lines;
    forEachMeshLine(" v 1\r\nf 1\\\n2\r# c:\\\nend",
                    [&](std::string_view line, size_t number) { lines.emplace_back(line, number); });
    EXPECT_EQ(lines, (decltype(lines){{"v 1", 1}, {"f 1 2", 3}, {"# c:\\", 4}, {"end", 5}}));
    EXPECT_EQ(meshTextOf("\xEF\xBB\xBFv \xE9", "a.obj"), "v \xE9");
    EXPECT_EQ(withoutTrailingComment("a#1\t# note"), "a#1");
}

TEST(MeshText, AGlbFileHasPaddedChunksAndItsTotalLength) {
    using namespace std::string_literals;
    const std::string glb = "glTF\2\0\0\0\x24\0\0\0\4\0\0\0JSON{}  \4\0\0\0BIN\0data"s;
    EXPECT_THAT(splitGltf(glb), testing::FieldsAre("{}  ", "data", true));
    EXPECT_EQ(joinGltf(splitGltf(glb), "{}"), glb);
    EXPECT_EQ(joinGltf({.isBinary = true}, "{}"), "glTF\2\0\0\0\x18\0\0\0\4\0\0\0JSON{}  "s);
    EXPECT_THAT(splitGltf(std::string_view(glb).substr(0, 27)), testing::FieldsAre("{}  ", "", true));
    EXPECT_EQ(joinGltf(splitGltf("{}"), "[1]"), "[1]");
}

} // namespace
} // namespace rigsight
