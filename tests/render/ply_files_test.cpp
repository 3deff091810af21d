// PLY files: the types, byte orders, elements and properties that the format allows, and damaged files.

#include "core/base/random/rng.h"
#include "core/base/text.h"
#include "tests/render/mesh_reading.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using testing::HasSubstr;

class PlyFiles : public MeshReading {
protected:
    static std::string properties(const std::string& type, std::string_view names) {
        std::string lines;
        for (const std::string_view name : splitWords(names))
            lines += fmt::format("property {} {}\n", type, name);
        return lines;
    }

    /// An ASCII file whose vertices have a position and then the properties `ofVertex`.
    static std::string ascii(int vertices, const std::string& ofVertex, const std::string& elements,
                             const std::string& body) {
        return fmt::format("ply\nformat ascii 1.0\nelement vertex {}\n{}{}{}end_header\n{}", vertices,
                           properties("float", "x y z"), ofVertex, elements, body);
    }

    static std::string faces(int count) {
        return fmt::format("element face {}\nproperty list uchar int vertex_indices\n", count);
    }

    /// Checks that one triangle with these coordinates comes back, in both byte orders.
    template <typename Number>
    void expectBinary(std::string_view typeNames, const std::vector<Number>& coordinates) {
        for (const std::string_view type : splitWords(typeNames)) {
            for (const bool big : {false, true}) {
                std::string body = packedAs(coordinates);
                for (auto at = body.begin(); big && at != body.end(); at += sizeof(Number))
                    std::reverse(at, at + sizeof(Number));
                const std::string file =
                    fmt::format("ply\nformat binary_{}_endian 1.0\nelement vertex 3\n{}element face 1\n"
                                "property list uchar uchar vertex_index\nend_header\n{}{}",
                                big ? "big" : "little", properties(std::string(type), "x y z"), body,
                                packedAs<uint8_t>({3, 0, 1, 2}));
                EXPECT_THAT(cornersOf(onlyPart("m.ply", file).mesh),
                            areFloats({coordinates.begin(), coordinates.end()}))
                    << type << (big ? " big-endian" : " little-endian");
            }
        }
    }

    const std::string threePoints = "0 0 0\n1 0 0\n0 2 0\n";
    const std::vector<float> triangle{0, 0, 0, 1, 0, 0, 0, 2, 0};
};

TEST_F(PlyFiles, EveryTypeIsReadInBothByteOrders) {
    expectBinary<int8_t>("char int8", {-128, 0, 1, 127, -1, 0, 0, 5, 0});
    expectBinary<uint8_t>("uchar uint8", {128, 0, 1, 255, 1, 0, 0, 5, 0});
    expectBinary<int16_t>("short int16", {1, 2, 3, -32768, -1, 0, 0, 32767, 300});
    expectBinary<uint16_t>("ushort uint16", {1, 2, 3, 32768, 1, 0, 0, 65535, 300});
    expectBinary<int32_t>("int int32", {1, 2, 3, -70000, -1, 0, 0, 70000, 300});
    expectBinary<uint32_t>("uint uint32", {1, 2, 3, 1U << 31U, 1, 0, 0, 70000, 300});
    expectBinary<int64_t>("int64", {1, 2, 3, -70000, -1, 0, 0, int64_t{1} << 40U, 300});
    expectBinary<uint64_t>("uint64", {1, 2, 3, uint64_t{1} << 63U, 1, 0, 0, 7, 300});
    expectBinary<float>("float float32", {0.5F, -2, 3, 1e-3F, 1, 0, 0, 7.25F, 300});
    expectBinary<double>("double float64", {0.5, -2, 3, 1e-3, 1, 0, 0, 7.25, 300});
}

TEST_F(PlyFiles, RandomTrianglesComeBackInOrder) {
    Rng rng(5);
    std::vector<Vec3f> points;
    std::string body;
    for (int i = 0; i < 40; ++i) {
        const Vec3f point = points.emplace_back(rng.inCube().cast<float>());
        body += fmt::format("{:+} {:e} {}\n", point.x(), point.y(), point.z());
    }
    TriangleMesh expected{.positions = points};
    for (int i = 0; i < 60; ++i) {
        const auto first = static_cast<uint32_t>(rng.below(38));
        expected.triangles.push_back({first + 2, first, first + 1});
        body += fmt::format("3 {} {} {}\n", first + 2, first, first + 1);
    }
    EXPECT_THAT(cornersOf(onlyPart("m.ply", ascii(40, "", faces(60), body)).mesh),
                areFloats(cornersOf(expected)));
}

TEST_F(PlyFiles, UnknownPropertiesAndElementsAreSkipped) {
    const TriangleMesh mesh =
        onlyPart("m.ply",
                 ascii(3, "property float confidence\nproperty list uchar float weights\n",
                       "element edge 1\nproperty int a\nproperty int b\nelement nothing 5\n" + faces(1),
                       "0 0 0 9 2 7 7\n1 0 0 9 0\n0 2 0 9 1 7\n0 1\n3 0 1 2\n"))
            .mesh;
    EXPECT_THAT(cornersOf(mesh), areFloats(triangle));
    EXPECT_TRUE(mesh.normals.empty());
    EXPECT_TRUE(mesh.uvs.empty());
    EXPECT_TRUE(mesh.colours.empty());
}

TEST_F(PlyFiles, NormalsAndEachSpellingOfTextureCoordinatesAreKept) {
    for (const std::string names : {"s t", "u v", "texture_u texture_v", "texture_s texture_t", "tx ty"}) {
        const TriangleMesh mesh =
            onlyPart("m.ply", ascii(3, properties("float", "nx ny nz " + names), faces(1),
                                    "0 0 0 0 0 2 0 0\n1 0 0 3 0 4 1 0.25\n0 2 0 0 1 0 0.5 1\n3 0 1 2\n"))
                .mesh;
        EXPECT_THAT(byCorner(mesh, mesh.normals), areFloats({0, 0, 1, 0.6F, 0, 0.8F, 0, 1, 0}));
        EXPECT_THAT(byCorner(mesh, mesh.uvs), areFloats({0, 1, 1, 0.75F, 0.5F, 0})) << names;
    }
}

TEST_F(PlyFiles, ColoursAreSrgbOnTheScaleOfTheirType) {
    // The sRGB standard gives 0.0331048 for a fifth of full scale.
    for (const auto& [type, full, fifth] : {std::tuple{"uchar", 255.0, 51.0},
                                            {"short", 255.0, 51.0},
                                            {"ushort", 65535.0, 13107.0},
                                            {"float", 1.0, 0.2},
                                            {"float", 255.0, 51.0}}) {
        const std::string body =
            fmt::format("0 0 0 {0} 0 {1}\n1 0 0 0 {0} 0\n0 2 0 {1} 0 {0}\n3 0 1 2\n", full, fifth);
        const TriangleMesh mesh = onlyPart("m.ply", ascii(3, properties(type, "r g b"), faces(1), body)).mesh;
        EXPECT_THAT(byCorner(mesh, mesh.colours), areFloats({1, 0, 0.0331048F, 0, 1, 0, 0.0331048F, 0, 1}))
            << type << " " << full;
    }
}

TEST_F(PlyFiles, ALayerOfPlainWhiteOrBlackIsNotUsed) {
    for (const auto& [level, used] : {std::pair{0, false}, {255, false}, {128, true}}) {
        const std::string body =
            fmt::format("0 0 0 {0} {0} {0}\n1 0 0 {0} {0} {0}\n0 2 0 {0} {0} {0}\n3 0 1 2\n", level);
        const auto part = onlyPart("m.ply", ascii(3, properties("uchar", "red green blue"), faces(1), body));
        EXPECT_EQ(!part.mesh.colours.empty(), used) << level;
    }
}

TEST_F(PlyFiles, FacesThatShareVerticesKeepTheirOwnColours) {
    const TriangleMesh mesh = onlyPart("m.ply", ascii(3, "", faces(2) + properties("uchar", "red green blue"),
                                                      threePoints + "3 0 1 2 255 0 0\n3 2 1 0 0 0 255\n"))
                                  .mesh;
    EXPECT_THAT(cornersOf(mesh), areFloats({0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 2, 0, 1, 0, 0, 0, 0, 0}));
    EXPECT_THAT(byCorner(mesh, mesh.colours),
                areFloats({1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1}));
}

TEST_F(PlyFiles, TextureCoordinatesMayBelongToCornersAndACommentNamesTheTexture) {
    scratch.write("skin.png", "");
    const std::string file = ascii(3, "", faces(2) + "property list uchar float texcoord\n",
                                   threePoints + "3 0 1 2 6 0 0 1 0 0 1\n3 0 1 2 6 .5 .5 .25 1 1 .75\n");
    const auto part = onlyPart("m.ply", replaceAll(file, "1.0\n", "1.0\ncomment TextureFile skin.png\n"));
    EXPECT_THAT(byCorner(part.mesh, part.mesh.uvs),
                areFloats({0, 1, 1, 1, 0, 0, 0.5F, 0.5F, 0.25F, 0, 1, 0.25F}));
    EXPECT_EQ(part.material.albedoMap, canonicalPath(scratch / "skin.png").string());
}

TEST_F(PlyFiles, AllTrianglesOfStripsFaceTheSameWay) {
    const TriangleMesh mesh =
        onlyPart("m.ply", ascii(5, "", "element tristrips 1\nproperty list int int vertex_indices\n",
                                "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 3 0\n9 0 1 2 3 4 -1 0 1 4\n"))
            .mesh;
    std::vector<float> areas;
    areas.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles)
        areas.push_back(
            (mesh.positions[b] - mesh.positions[a]).cross(mesh.positions[c] - mesh.positions[a]).z() / 2);
    EXPECT_THAT(areas, areFloats({0.5F, 0.5F, 1, 1.5F}));
}

TEST_F(PlyFiles, FacesWithTooFewOrMissingVerticesAreDropped) {
    const std::string body = threePoints + "2 0 1\n3 0 1 3\n3 -1 1 2\n3 0 1 2\n";
    EXPECT_THAT(cornersOf(onlyPart("m.ply", ascii(3, "", faces(4), body)).mesh), areFloats(triangle));
    EXPECT_EQ(refusal("m.ply", ascii(3, "", faces(3), body)), "it holds no triangles");
}

TEST_F(PlyFiles, MapCoordinatesKeepTheirMillimetres) {
    const ImportedMesh far =
        read("m.ply", ascii(3, "", faces(1),
                            "640000.001 6400000 0\n640001 6400000 0\n640000 6400002.002 0\n3 0 1 2\n"));
    EXPECT_EQ(far.origin, Vec3(640000, 6400000, 0));
    EXPECT_THAT(cornersOf(far.parts.at(0).mesh), areFloats({0.001F, 0, 0, 1, 0, 0, 0, 2.002F, 0}));
    EXPECT_EQ(read("m.ply", ascii(3, "", faces(1), "9999 0 0\n20000 0 0\n0 1 0\n3 0 1 2\n")).origin,
              Vec3::Zero());
}

TEST_F(PlyFiles, WindowsLineEndingsAndAByteOrderMarkAreAccepted) {
    const std::string text = ascii(3, "", faces(1), threePoints + "3 0 1 2\n");
    EXPECT_THAT(cornersOf(onlyPart("m.ply", "\xEF\xBB\xBF" + replaceAll(text, "\n", "\r\n")).mesh),
                areFloats(triangle));
    const std::string header = replaceAll(ascii(3, "", faces(1), ""), "ascii", "binary_little_endian");
    const std::string body = packedAs(triangle) + "\3" + packedAs<int32_t>({0, 1, 2});
    EXPECT_THAT(cornersOf(onlyPart("m.ply", replaceAll(header, "\n", "\r\n") + body).mesh),
                areFloats(triangle));
}

TEST_F(PlyFiles, DecimalCommasAreReadWithOneWarningAtTheFirst) {
    const ImportedMesh mesh = read("m.ply", ascii(3, "", faces(1), "0 0 0\n1,5 0 0\n0 2,5 0\n3 0 1 2\n"));
    EXPECT_THAT(cornersOf(mesh.parts.at(0).mesh), areFloats({0, 0, 0, 1.5F, 0, 0, 0, 2.5F, 0}));
    EXPECT_THAT(mesh.warnings,
                testing::ElementsAre(testing::Pair("decimal-comma", HasSubstr("line 11 of m.ply"))));
}

TEST_F(PlyFiles, ADamagedFileIsRefusedWithItsCause) {
    const std::string whole = ascii(3, "", faces(1), threePoints + "3 0 1 2\n");
    const auto changed = [&](std::string_view from, std::string_view to) {
        return refusal("m.ply", replaceAll(whole, from, to));
    };
    EXPECT_EQ(changed("ply\n", "obj\n"), "it has no PLY header");
    EXPECT_EQ(changed("end_header", "end"), "it has no PLY header");
    EXPECT_THAT(changed("float y", "real y"), HasSubstr("unknown type 'real'"));
    EXPECT_THAT(changed("vertex 3", "vertex 3000"), HasSubstr("cannot hold the 3000 elements"));
    EXPECT_THAT(changed("vertex 3", "vertex many"), HasSubstr("cannot hold the many elements"));
    EXPECT_THAT(changed("3 0 1 2", "3 0 1"), HasSubstr("cut short"));
    EXPECT_EQ(changed("0 2 0", "0 two 0"), "line 12 has 'two' in place of a number");
    EXPECT_THAT(changed("1 0 0", "1, 0, 0"), HasSubstr("line 11 of m.ply has commas between its numbers"));
}

} // namespace
} // namespace rigsight
