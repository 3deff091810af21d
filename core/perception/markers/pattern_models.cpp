// Writes markers and calibration boards as textured meshes and SDF models. patterns.h declares the functions.

#include "core/base/numbers.h"
#include "core/perception/markers/patterns.h"
#include "core/render/assets/codecs.h"
#include "core/render/matrices.h"
#include "core/text/xml/xml_printer.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr double sheetThickness = 0.0005;

Vec3 solidSizeOf(const PatternSpec& spec, const Pattern& pattern) {
    return spec.kind == "cube" ? Vec3::Constant(pattern.size().y() / 2)
                               : Vec3(pattern.size().x(), pattern.size().y(), sheetThickness);
}

/// Returns the OBJ text. A cube's faces take their ids in the order of `outAndUp`. A sheet has its image on
/// the first face, and its margin's white on the rest.
std::string patternObjOf(const PatternSpec& spec, const Pattern& pattern, const std::string& stem) {
    const Vec3 x = Vec3::UnitX();
    const Vec3 y = Vec3::UnitY();
    const Vec3 z = Vec3::UnitZ();
    const std::array<std::pair<Vec3, Vec3>, 6> outAndUp{{{z, y}, {x, z}, {y, z}, {-x, z}, {-y, z}, {-z, y}}};
    const Vec3 half = solidSizeOf(spec, pattern) / 2;
    std::string obj = fmt::format("mtllib {0}.mtl\no {0}\nusemtl {0}\n", stem);
    for (int face = 0; const auto& [out, up] : outAndUp) {
        for (const Vec2& corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
            const Vec3 point = (out + up.cross(out) * (2 * corner.x() - 1) + up * (2 * corner.y() - 1) + z)
                                   .cwiseProduct(half);
            Vec2 uv = face == 0 ? corner : Vec2((corner + Vec2::Ones()) * 0.002);
            if (spec.kind == "cube")
                uv = (corner + Vec2(face % 3, face < 3 ? 1 : 0)).cwiseQuotient(Vec2(3, 2));
            obj += fmt::format("v {}\nvt {}\n", formatNumbers({point.data(), 3}, 9),
                               formatNumbers({uv.data(), 2}, 9));
        }
        const Vec3 normal = out + Vec3::Zero();
        obj += fmt::format(
            "vn {0}\nf {1}/{1}/{5} {2}/{2}/{5} {3}/{3}/{5}\nf {1}/{1}/{5} {3}/{3}/{5} {4}/{4}/{5}\n",
            formatNumbers({normal.data(), 3}), 4 * face + 1, 4 * face + 2, 4 * face + 3, 4 * face + 4,
            face + 1);
        ++face;
    }
    return obj;
}

/// Gazebo caches meshes and textures by name, so the size is part of the name.
std::string meshStemOf(const PatternSpec& spec) {
    return fmt::format("{}_{}mm", spec.name(), formatNumber(spec.size * 1000, 6));
}

} // namespace

std::vector<FileContent> patternMeshFiles(const PatternSpec& spec) {
    const Pattern pattern = patternOf(spec);
    const std::string stem = meshStemOf(spec);
    const Image<uint8_t> grey = pattern.enlarged();
    // The texture is RGB, because Gazebo Sim shows a single-channel texture as red.
    cv::Mat colour;
    cv::merge(std::vector(3, matrixOf(grey, CV_8UC1)), colour);

    return {{stem + ".obj", patternObjOf(spec, pattern, stem)},
            {stem + ".mtl", fmt::format("newmtl {0}\nKa 1 1 1\nKd 1 1 1\nKs 0 0 0\nmap_Kd {0}.png\n", stem)},
            {stem + ".png", encodeMatrix(colour, ".png", 9)}};
}

std::string patternModelXml(const PatternSpec& spec, const std::string& folder) {
    const Vec3 size = solidSizeOf(spec, patternOf(spec));
    return fmt::format(R"(  <model name="{0}">
    <static>true</static>
    <link name="link">
      <visual name="marker">
        <geometry><mesh><uri>{1}/{2}.obj</uri></mesh></geometry>
      </visual>
      <collision name="collision">
        <pose>0 0 {3} 0 0 0</pose>
        <geometry><box><size>{4}</size></box></geometry>
      </collision>
    </link>
  </model>
)",
                       spec.name(), escapeXml(folder), meshStemOf(spec), formatNumber(size.z() / 2, 6),
                       formatNumbers({size.data(), 3}, 6));
}

std::vector<FileContent> patternModelFiles(const PatternSpec& spec) {
    std::vector<FileContent> files = patternMeshFiles(spec);
    for (FileContent& file : files)
        file.path = "meshes" / file.path;
    files.push_back({"model.sdf", "<?xml version=\"1.0\"?>\n<sdf version=\"1.6\">\n" +
                                      patternModelXml(spec, "meshes") + "</sdf>\n"});
    files.push_back({"model.config",
                     fmt::format("<?xml version=\"1.0\"?>\n<model>\n  <name>{}</name>\n  "
                                 "<version>1.0</version>\n  <sdf version=\"1.6\">model.sdf</sdf>\n</model>\n",
                                 spec.name())});
    return files;
}

} // namespace rigsight
