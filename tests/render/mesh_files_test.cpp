// Valid mesh and image files of every common make load, and show their colours.

#include "core/base/text.h"
#include "core/render/assets/image_decoding.h"
#include "tests/support/worlds.h"

#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

namespace rigsight {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each file holds one triangle in the plane x = 0, which faces the camera 2 m away and covers its middle.
class MeshFiles : public testing::Test {
protected:
    Measurement show(const std::string& name, const std::string& bytes, const std::string& inMesh = "",
                     const FrameOptions& options = {}) {
        scratch.write(name, bytes);
        const Document document = openToRender(scratch.write(
            "w.sdf", worldOf(sun("1 0 0") +
                             prop("m", "2 0 0 0 0 0", "<mesh><uri>" + name + "</uri>" + inMesh + "</mesh>") +
                             rig(sensorXml("s", "rgbd_camera")))));
        problems = textsOf(document.snapshot().problems);
        return measure(document, "s", options);
    }
    bool showsRed(const std::string& name, const std::string& bytes, const FrameOptions& options = {}) {
        const Rgb8 middle = imageOf<Rgb8>(show(name, bytes, "", options), "rgb").at(50, 40);
        EXPECT_THAT(problems, IsEmpty()) << name;
        return middle.r > 150 && middle.g < 60 && middle.b < 60;
    }
    /// Red on the left, and green on the right.
    static std::string twoColours(const std::string& ending) {
        cv::Mat pixels(32, 32, CV_8UC3, cv::Scalar(0, 0, 255));
        pixels.colRange(16, 32) = cv::Scalar(0, 255, 0);
        std::vector<uint8_t> bytes;
        cv::imencode(ending, pixels, bytes);
        return {bytes.begin(), bytes.end()};
    }
    /// `attribute` reads the three corners' 8-bit values, which are (64, 0, 0, 255) each.
    std::string gltfWith(const std::string& attribute, const std::string& type,
                         const std::string& more) const {
        const std::array<float, 9> corners{0, -1, -1, 0, 0, 1, 0, 1, -1};
        const std::string values = attribute == "COLOR_0" ? "\xFF\0\0\xFF"s : "\x40\0\0\xFF"s;
        scratch.write("a b.bin", std::string(reinterpret_cast<const char*>(corners.data()), sizeof(corners)) +
                                     values + values + values);
        return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "buffers": [{"uri": "a%20b.bin", "byteLength": 48}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36, "byteLength": 12, "byteStride": 4}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, -1, -1], "max": [0, 1, 1]},
                          {"bufferView": 1, "componentType": 5121, "normalized": true, "count": 3, "type": ")" +
               type + R"("}],
            "meshes": [{"primitives": [{"material": 0, "attributes": {"POSITION": 0, ")" +
               attribute + R"(": 1}}]}], )" + more + "}";
    }
    static std::string colladaWith(const std::string& colours) {
        const auto source = [](const std::string& id, const std::string& values, const std::string& names) {
            return fmt::format(
                "<source id='{0}'><float_array id='{0}a' "
                "count='9'>{1}</float_array><technique_common><accessor source='#{0}a' count='3' stride='3'>"
                "<param name='{2}' type='float'/><param name='{3}' type='float'/><param name='{4}' "
                "type='float'/></accessor></technique_common></source>",
                id, values, names[0], names[1], names[2]);
        };
        return "<?xml version='1.0'?><COLLADA version='1.4.1'><library_geometries><geometry id='g'><mesh>" +
               source("p", "0 -1 -1 0 0 1 0 1 -1", "XYZ") + source("c", colours, "RGB") +
               "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='1'>"
               "<input semantic='VERTEX' source='#v' offset='0'/><input semantic='COLOR' source='#c' "
               "offset='0' set='0'/><p>0 1 2</p></triangles></mesh></geometry>"
               "</library_geometries><library_visual_scenes><visual_scene id='s'><node id='node-Panel' "
               "name='Panel'><instance_geometry url='#g'/></node>"
               "</visual_scene></library_visual_scenes><scene><instance_visual_scene "
               "url='#s'/></scene></COLLADA>";
    }

    Scratch scratch;
    std::vector<std::string> problems;
    const std::string texturedObj =
        "mtllib m.mtl\nusemtl m\nv 0 -1 -1\nv 0 0 1\nv 0 1 -1\nvt 0.25 0.5\nf 1/1 2/1 3/1\n";
};

TEST_F(MeshFiles, VertexColoursShowInEveryFormatButNotAsGazebo) {
    const std::string ply = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float "
                            "y\nproperty float z\nproperty uchar red\n"
                            "property uchar green\nproperty uchar blue\nelement face 1\nproperty list uchar "
                            "int vertex_indices\nend_header\n"
                            "0 -1 -1 255 0 0\n0 0 1 255 0 0\n0 1 -1 255 0 0\n3 0 1 2\n";
    EXPECT_TRUE(showsRed("m.ply", ply));
    EXPECT_TRUE(showsRed("m.obj", "v 0 -1 -1 1 0 0\nv 0 0 1 1 0 0\nv 0 1 -1 1 0 0\nf 1 2 3\n"));
    EXPECT_TRUE(showsRed("m.dae", colladaWith("1 0 0 1 0 0 1 0 0")));
    EXPECT_TRUE(showsRed("m.gltf", gltfWith("COLOR_0", "VEC4", R"("materials": [{}])")));
    EXPECT_FALSE(showsRed("m.ply", ply, {.measure = {.as = findTarget("harmonic")}}));
}

TEST_F(MeshFiles, AnObjFindsItsTextureHoweverItsMaterialFileSpellsIt) {
    scratch.write("my skin.png", twoColours(".png"));
    scratch.write("skin.webp", twoColours(".webp"));
    scratch.write("skin.tga", "\0\0\x02\0\0\0\0\0\0\0\0\0\x01\0\x01\0\x18\0\0\0\xFF"s);
    for (const std::string map : {"my skin.png ", "my skin.png\t\r", "-bm 1 -s 1 1 1 my skin.png",
                                  "C:\\art\\My Skin.PNG", "skin.webp", "skin.tga"}) {
        scratch.write("m.mtl", "newmtl m\nKd 1 1 1\nmap_Kd " + map + "\n");
        EXPECT_TRUE(showsRed("m.obj", "\xEF\xBB\xBF" + texturedObj)) << map;
    }
    fs::remove(scratch / "m.mtl");
    show("m.obj", texturedObj);
    EXPECT_THAT(problems, testing::ElementsAre(HasSubstr("'m.mtl' is not found")));
}

TEST_F(MeshFiles, GltfTexturesFollowTheirExtensionsOrAreReported) {
    const auto textured = [&](const std::string& image, const std::string& texture,
                              const std::string& inUse) {
        return gltfWith("TEXCOORD_0", "VEC2",
                        R"("images": [{"uri": ")" + image + R"("}], "textures": [)" + texture +
                            R"(], "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0)" +
                            inUse + "}}}]");
    };
    scratch.write("t.webp", twoColours(".webp"));
    scratch.write("t.ktx2", "\xABKTX 20\xBB\r\n\x1A\n");
    const std::string webp = R"({"extensions": {"EXT_texture_webp": {"source": 0}}})";
    EXPECT_TRUE(showsRed("m.gltf", textured("t.webp", webp, "")));
    EXPECT_FALSE(
        showsRed("m.gltf", textured("t.webp", webp,
                                    R"(, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}})")));
    show("m.gltf", textured("t.ktx2", R"({"extensions": {"KHR_texture_basisu": {"source": 0}}})", ""));
    EXPECT_THAT(problems, testing::ElementsAre(HasSubstr("KTX")));
}

TEST_F(MeshFiles, UnusualButValidFilesGiveTheirShape) {
    const std::array<float, 12> facet{0, 0, 0, 0, -1, -1, 0, 0, 1, 0, 1, -1};
    const std::string binary = "solid" + std::string(75, ' ') + "\x01\0\0\0"s +
                               std::string(reinterpret_cast<const char*>(facet.data()), sizeof(facet)) +
                               "\0\0"s;
    const auto depthOf = [&](const std::string& name, const std::string& bytes,
                             const std::string& inMesh = "") {
        return imageOf<float>(show(name, bytes, inMesh), "depth").at(50, 40);
    };
    EXPECT_FLOAT_EQ(depthOf("padded.stl", binary + "\0\0\r\n"s), 2);
    EXPECT_FLOAT_EQ(depthOf("upper.stl", "SOLID A\nFACET NORMAL 0 0 0\nOUTER LOOP\nVERTEX 0 -1 -1\nVERTEX 0 "
                                         "0 1\nVERTEX 0 1 -1\nENDLOOP\nENDFACET\nENDSOLID A\n"),
                    2);
    EXPECT_FLOAT_EQ(
        depthOf("m.dae", colladaWith("1 1 1 1 1 1 1 1 1"), "<submesh><name>Panel</name></submesh>"), 2);
    EXPECT_FLOAT_EQ(depthOf("terse.obj", "v .5 -1 -1\nv\t.5 0. 1 # top\nv +.5 1 -1\nf -3 -2 -1"), 2.5);
    EXPECT_FLOAT_EQ(depthOf("comma.obj", "v 0,5 -1 -1\nv 0,5 0 1\nv 0,5 \\\n 1 -1\nf 1 2 3\n"), 2.5);
    EXPECT_THAT(problems, testing::ElementsAre(HasSubstr("decimal comma")));
    show("cut.stl", binary.substr(0, 100));
    EXPECT_THAT(problems, testing::ElementsAre(HasSubstr("cut short")));
}

TEST_F(MeshFiles, APlyMayChooseItsElementsPropertiesAndTypes) {
    const auto ply = [](const std::string& format, const std::string& ofVertex, const std::string& rest) {
        return "ply\nformat " + format + " 1.0\nelement camera 0\nproperty float a\nelement vertex 3\n" +
               "property float x\nproperty float y\nproperty float z\n" + ofVertex + rest;
    };
    const auto colours = [](const std::string& start) {
        return fmt::format("property {0}red\nproperty {0}green\nproperty {0}blue\n", start);
    };
    const std::string face = "element face 1\nproperty list uchar uchar vertex_indices\n";
    const std::string corners = "end_header\n0 -1 -1 255 0 0\n0 0 1 255 0 0\n0 1 -1 255 0 0\n";
    EXPECT_TRUE(showsRed("int.ply", ply("ascii", colours("int "), face + corners + "3 0 1 2\n")));
    EXPECT_TRUE(showsRed("old.ply", ply("ascii", colours("uchar diffuse_"), face + corners + "3 0 1 2\n")));
    EXPECT_TRUE(showsRed("strip.ply", ply("ascii", colours("uchar "),
                                          "element tristrips 1\nproperty list int int vertex_indices\n" +
                                              corners + "5 2 2 1 0 -1\n")));
    // The first byte of 0.01F is a line feed.
    const std::array<float, 9> places{0.01F, -1, -1, 0, 0, 1, 0, 1, -1};
    const std::string binary = ply(
        "binary_little_endian", "",
        face + colours("uchar ") + "end_header\n" +
            std::string(reinterpret_cast<const char*>(places.data()), sizeof(places)) + "\3\0\1\2\xFF\0\0"s);
    EXPECT_TRUE(showsRed("face.ply", binary));
    show("cut.ply", binary.substr(0, binary.size() - 1));
    EXPECT_THAT(problems, testing::ElementsAre(HasSubstr("cut short")));
}

TEST_F(MeshFiles, CommentsAndLayoutDoNotChangeATextFile) {
    scratch.write("m.png", twoColours(".png"));
    scratch.write(
        "m.mtl",
        "newmtl Material #2\nKd 0 1 0\nnewmtl Material #25\nmap_Kd m.png # the skin\nnewmtl m\nKd 1 0 0\n");
    EXPECT_TRUE(showsRed("a.obj", replaceAll(texturedObj, "usemtl m", "usemtl Material #25")));
    EXPECT_TRUE(
        showsRed("b.obj", replaceAll(replaceAll(texturedObj, "usemtl m", "usemtl m # red"), " 0.5", "")));
    EXPECT_TRUE(showsRed("c.obj", "o plain\nv 0 5 5\nv 0 6 5\nv 0 5 6\nf 1 2 3\no red\n"
                                  "v 0 -1 -1 1 0 0\nv 0 0 1 1 0 0\nv 0 1 -1 1 0 0\nf 4 5 6\n"));
    EXPECT_TRUE(showsRed("m.dae", colladaWith("1 0 0 <!-- top --> 1 0 0 1 0 0")));
    const std::string stl =
        "solid a\nfacet normal 1 0 0 outer loop vertex 0 -1 -1 vertex 0 0 1 vertex 0 1 -1 "
        "endloop endfacet\nendsolid a\n\0"s;
    EXPECT_FLOAT_EQ(imageOf<float>(show("m.stl", stl), "depth").at(50, 40), 2);
}

TEST_F(MeshFiles, AJpegThatIsCutShortIsRefused) {
    const std::string whole = twoColours(".jpg");
    EXPECT_NO_THROW(decodeTexture(whole + "trailer", "a.jpg"));
    EXPECT_THAT(failureOf([&] { decodeTexture(whole.substr(0, whole.size() - 8), "a.jpg"); }).message,
                HasSubstr("cut short"));
}

} // namespace
} // namespace rigsight
