// OBJ files with their MTL libraries, and STL files in both encodings.

#include "core/base/text.h"
#include "core/render/assets/mesh_asset.h"
#include "tests/render/mesh_reading.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

class ObjFiles : public MeshReading {
protected:
    /// Returns a textured triangle whose material has these MTL statements.
    ImportedMesh::Part withMaterial(const std::string& statements) {
        scratch.write("m.mtl", "newmtl paint\n" + statements);
        return onlyPart("m.obj", "mtllib m.mtl\nusemtl paint\n" + vertices +
                                     "vt 0 0\nvt 1 0\nvt .5 .25\nf 1/1 2/2 3/3\n");
    }

    const std::string vertices = "v 0 0 0\nv 1 0 0\nv 0 2 0\n";
};

TEST_F(ObjFiles, NumbersMayLackALeadingZeroAndLinesMayEndInComments) {
    const TriangleMesh mesh = onlyPart("m.obj", "# a triangle\n\nv .5 .25 0 # first\nv 1 0 .125\nv 0 2 0\n"
                                                "vn .6 0 .8\nvt .25\nf 1/1/1 2/1/1 3/1/1 # only\n")
                                  .mesh;
    EXPECT_THAT(cornersOf(mesh), areFloats({0.5F, 0.25F, 0, 1, 0, 0.125F, 0, 2, 0}));
    EXPECT_THAT(byCorner(mesh, mesh.normals), areFloats({0.6F, 0, 0.8F, 0.6F, 0, 0.8F, 0.6F, 0, 0.8F}));
    EXPECT_THAT(byCorner(mesh, mesh.uvs), areFloats({0.25F, 1, 0.25F, 1, 0.25F, 1}));
}

TEST_F(ObjFiles, VerticesWithoutAColourAreWhiteAmongColouredOnes) {
    const TriangleMesh mesh =
        onlyPart("m.obj", "v 0 0 0\nv 1 0 0 1 0 0\nv 0 2 0 0 0.2 1 0.5\nf 1 2 3\n").mesh;
    EXPECT_THAT(cornersOf(mesh), areFloats({0, 0, 0, 1, 0, 0, 0, 2, 0}));
    EXPECT_THAT(byCorner(mesh, mesh.colours), areFloats({1, 1, 1, 1, 0, 0, 0, 0.0331048F, 1}));
}

TEST_F(ObjFiles, MapCoordinatesGetALocalOriginThatSurvivesTheChildProcess) {
    const fs::path file = scratch.write(
        "m.obj", "v 640000.001 6400000 0\nv 640001 6400000 0\nv 640000 6400002.002 0\nf 1 2 3\n");
    const ImportedMesh imported = importMesh(file.string());
    EXPECT_EQ(imported.origin, Vec3(640000, 6400000, 0));
    EXPECT_THAT(cornersOf(imported.parts.at(0).mesh), areFloats({0.001F, 0, 0, 1, 0, 0, 0, 2.002F, 0}));
    const auto loaded = loadMesh(file.string());
    EXPECT_EQ(loaded->origin, imported.origin);
    EXPECT_EQ(cornersOf(loaded->parts.at(0).mesh), cornersOf(imported.parts.at(0).mesh));
    EXPECT_EQ(read("m.obj", "v 9999 0 0\nv 20000 0 0\nv 0 1 0\nf 1 2 3\n").origin, Vec3::Zero());
}

TEST_F(ObjFiles, MaterialStatementsAreReadInAnyCaseAndOneNumberIsAGrey) {
    const Material material = withMaterial("KD 0.1 0.2 0.3 # blue\nks 0.5\nKe 0 1 0\nd 0.25\n").material;
    EXPECT_THAT(channelsOf(material.diffuse), areFloats({0.1F, 0.2F, 0.3F}));
    EXPECT_THAT(channelsOf(material.specular), areFloats({0.5F, 0.5F, 0.5F}));
    EXPECT_THAT(channelsOf(material.emissive), areFloats({0, 1, 0}));
    EXPECT_FLOAT_EQ(material.opacity, 0.25F);
    EXPECT_FLOAT_EQ(withMaterial("Tr 0.25\n").material.opacity, 0.75F);
    EXPECT_FLOAT_EQ(withMaterial("d 0\n").material.opacity, 1);
    EXPECT_THAT(channelsOf(withMaterial("Kd 1 0 0\nKd spectral red.rfl\n").material.diffuse),
                areFloats({1, 0, 0}));
}

TEST_F(ObjFiles, ATextureReplacesTheColourAndMayBeScaledShiftedAndClamped) {
    scratch.write("skin.png", "");
    const auto plain = withMaterial("Kd 1 0 0\nmap_Kd skin.png\n");
    EXPECT_EQ(plain.material.albedoMap, canonicalPath(scratch / "skin.png").string());
    EXPECT_THAT(channelsOf(plain.material.diffuse), areFloats({1, 1, 1}));
    EXPECT_THAT(plain.material.wrap, testing::Each(Material::Wrap::Repeat));
    EXPECT_THAT(byCorner(plain.mesh, plain.mesh.uvs), areFloats({0, 1, 1, 1, 0.5F, 0.75F}));

    // MTL maps (u, v) to (0.1 + 2u, 0.2 + 3v), with v running up the image.
    const auto moved = withMaterial("map_Kd -s 2 3 -o 0.1 0.2 -clamp on skin.png\n");
    EXPECT_THAT(byCorner(moved.mesh, moved.mesh.uvs), areFloats({0.1F, 0.8F, 2.1F, 0.8F, 1.1F, 0.05F}));
    EXPECT_THAT(moved.material.wrap, testing::Each(Material::Wrap::Clamp));
}

TEST_F(ObjFiles, EachMaterialIsAPartEvenIfItsLibraryIsNamedLater) {
    scratch.write("a.mtl", "newmtl red\nKd 1 0 0\n");
    scratch.write("b.mtl", "newmtl blue # the sky\nKd 0 0 1\n");
    const ImportedMesh mesh =
        read("m.obj",
             vertices + "o front\nusemtl red\nf 1 2 3\no back\nusemtl blue\nf 3 2 1\nmtllib a.mtl b.mtl\n");
    ASSERT_EQ(mesh.parts.size(), 2U);
    EXPECT_THAT(mesh.warnings, IsEmpty());
    EXPECT_THAT(mesh.parts[0].names, testing::Contains("front"));
    EXPECT_THAT(channelsOf(mesh.parts[0].material.diffuse), areFloats({1, 0, 0}));
    EXPECT_THAT(mesh.parts[1].names, testing::Contains("back"));
    EXPECT_THAT(channelsOf(mesh.parts[1].material.diffuse), areFloats({0, 0, 1}));
}

TEST_F(ObjFiles, AnUndefinedMaterialIsReportedOnlyIfEveryLibraryWasRead) {
    scratch.write("a.mtl", "newmtl red\nKd 1 0 0\n");
    const auto warningsOf = [&](const std::string& start) {
        return read("m.obj", start + vertices + "f 1 2 3\n").warnings;
    };
    EXPECT_THAT(warningsOf("mtllib a.mtl\nusemtl gold\n"),
                ElementsAre(Pair("mesh-material-unknown", HasSubstr("'gold'"))));
    EXPECT_THAT(warningsOf("mtllib a.mtl gone.mtl\nusemtl gold\n"),
                ElementsAre(Pair("resource-not-found", HasSubstr("'gone.mtl'"))));
    EXPECT_THAT(warningsOf("usemtl gold\n"), IsEmpty());
    EXPECT_THAT(warningsOf("mtllib a.mtl\nusemtl None\n"), IsEmpty());
    EXPECT_THAT(warningsOf("mtllib a.mtl\nusemtl (null)\n"), IsEmpty());
}

TEST_F(ObjFiles, CommasAreDecimalPointsOrAnError) {
    scratch.write("a.mtl", "newmtl red\n\nKd 0,5 0 0\n");
    const ImportedMesh mesh = read("m.obj", "mtllib a.mtl\nusemtl red\n" + vertices + "f 1 2 3\n");
    EXPECT_THAT(channelsOf(mesh.parts.at(0).material.diffuse), areFloats({0.5F, 0, 0}));
    EXPECT_THAT(mesh.warnings, ElementsAre(Pair("decimal-comma", HasSubstr("line 3 of a.mtl"))));
    EXPECT_THAT(refusal("m.obj", vertices + "v 1, 2, 3\n"), HasSubstr("line 4 of m.obj has commas between"));
}

TEST_F(ObjFiles, LinesAndTrianglesAtInfinityAreNotSurfaces) {
    EXPECT_EQ(refusal("m.obj", vertices + "l 1 2 3\n"), "it holds no triangles");
    const TriangleMesh mesh = onlyPart("m.obj", vertices + "v 1 1 inf\nf 1 2 4\nf 1 2 3\n").mesh;
    EXPECT_THAT(cornersOf(mesh), areFloats({0, 0, 0, 1, 0, 0, 0, 2, 0}));
    EXPECT_TRUE(std::ranges::all_of(mesh.positions, [](const Vec3f& point) { return point.allFinite(); }));
}

class StlFiles : public MeshReading {
protected:
    /// A binary file of `held` copies of the triangle, whose header counts `counted`.
    std::string binary(uint32_t counted, int held) const {
        std::string bytes = "solid" + std::string(75, ' ') + packedAs<uint32_t>({counted});
        for (int i = 0; i < held; ++i)
            bytes.append(packedAs<float>({1, 0, 0})).append(packedAs(triangle)).append(2, '\0');
        return bytes;
    }

    const std::vector<float> triangle{0, 0, 0, 1.5F, 0, 0, 0, 2, 0};
    const std::string text =
        "solid plate\nfacet normal nan nan nan\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\n"
        "vertex 0 2 0\nendloop\nendfacet\nendsolid plate\n";
};

TEST_F(StlFiles, ABinaryFileGivesTheTrianglesThatItCountsAndNoNormals) {
    for (const int held : {1, 2}) {
        const TriangleMesh mesh = onlyPart("m.STL", binary(1, held)).mesh;
        EXPECT_THAT(cornersOf(mesh), areFloats(triangle));
        EXPECT_THAT(mesh.normals, IsEmpty());
    }
    EXPECT_EQ(refusal("m.stl", binary(3, 2)),
              "it is cut short: its header counts 3 triangles, and it holds 2");
    EXPECT_THAT(refusal("m.stl", binary(1, 1).substr(0, 133)),
                HasSubstr("counts 1 triangle, and it holds 0"));
}

TEST_F(StlFiles, TextIsReadWhateverItsNormalsNameAndEncoding) {
    std::string utf16 = "\xFF\xFE";
    for (const char c : text)
        utf16.append(1, c).append(1, '\0');
    for (const std::string& file :
         {text, utf16, text + std::string(9, '\0'), replaceAll(text, "plate", "Gehäuse"),
          replaceAll(text, "plate", "facet"), replaceAll(text, "\nvertex", " VERTEX")})
        EXPECT_THAT(cornersOf(onlyPart("m.stl", file).mesh), areFloats(triangle)) << file;
    EXPECT_THAT(onlyPart("m.stl", text).names, testing::Contains("plate"));
}

TEST_F(StlFiles, EachSolidOfATextFileIsAPart) {
    const ImportedMesh mesh =
        read("m.stl", text + replaceAll(replaceAll(text, "plate", "lid"), "1.5", "2,5"));
    ASSERT_EQ(mesh.parts.size(), 2U);
    EXPECT_THAT(mesh.parts[1].names, testing::Contains("lid"));
    EXPECT_THAT(cornersOf(mesh.parts[1].mesh), areFloats({0, 0, 0, 2.5F, 0, 0, 0, 2, 0}));
    EXPECT_THAT(mesh.warnings, ElementsAre(Pair("decimal-comma", HasSubstr("line 14 of m.stl"))));
}

TEST_F(StlFiles, OtherTextIsRefused) {
    EXPECT_THAT(refusal("m.stl", "version 1\nsize 12\n"), HasSubstr("neither binary STL nor text"));
    EXPECT_THAT(refusal("m.stl", ""), HasSubstr("neither binary STL nor text"));
}

} // namespace
} // namespace rigsight
