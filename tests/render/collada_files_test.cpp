// COLLADA files: units, node transforms and names, and the colours of effects.

#include "core/base/text.h"
#include "tests/render/mesh_reading.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using testing::HasSubstr;

class ColladaFiles : public MeshReading {
protected:
    /// The parts of a file with one triangle. `nodes` marks each instance of the triangle with `@`.
    struct Parts {
        std::string asset;
        std::string nodes = "<node id='n'>@</node>";
        std::string parameters;
        std::string phong = "<diffuse><color>1 0 0 1</color></diffuse>";
        std::string extra;
    };

    static std::string source(const std::string& id, const std::string& values) {
        return fmt::format(
            "<source id='{0}'><float_array id='{0}a' count='9'>{1}</float_array><technique_common>"
            "<accessor source='#{0}a' count='3' stride='3'><param name='X' type='float'/>"
            "<param name='Y' type='float'/><param name='Z' type='float'/></accessor>"
            "</technique_common></source>",
            id, values);
    }

    static std::string fileOf(const Parts& parts) {
        const std::string instance =
            "<instance_geometry url='#g'><bind_material><technique_common><instance_material symbol='s' "
            "target='#m'/></technique_common></bind_material></instance_geometry>";
        return fmt::format(
            "<?xml version='1.0'?>\n<COLLADA version='1.4.1'>\n<asset>{}</asset>\n"
            "<library_effects><effect id='e'><profile_COMMON>{}<technique "
            "sid='t'><phong>{}</phong></technique>{}"
            "</profile_COMMON></effect></library_effects>\n"
            "<library_materials><material id='m'><instance_effect url='#e'/></material></library_materials>\n"
            "<library_geometries><geometry id='g'><mesh>{}{}<vertices id='v'><input semantic='POSITION' "
            "source='#p'/></vertices><triangles count='1' material='s'><input semantic='VERTEX' source='#v' "
            "offset='0'/><input semantic='NORMAL' source='#q' offset='0'/><p>0 1 2</p></triangles></mesh>"
            "</geometry></library_geometries>\n"
            "<library_visual_scenes><visual_scene id='w'>{}</visual_scene></library_visual_scenes>\n"
            "<scene><instance_visual_scene url='#w'/></scene></COLLADA>",
            parts.asset, parts.parameters, parts.phong, parts.extra, source("p", "1 0 0 0 2 0 0 0 3"),
            source("q", "1 1 0 0 1 0 0 0 1"), replaceAll(parts.nodes, "@", instance));
    }

    ImportedMesh::Part partOf(const Parts& parts) const { return onlyPart("m.dae", fileOf(parts)); }
};

TEST_F(ColladaFiles, TheUnitAppliesAndTheUpAxisDoesNot) {
    for (const char* axis : {"X_UP", "Y_UP", "Z_UP"})
        EXPECT_THAT(
            cornersOf(partOf({.asset = fmt::format("<unit meter='0.5'/><up_axis>{}</up_axis>", axis)}).mesh),
            areFloats({0.5F, 0, 0, 0, 1, 0, 0, 0, 1.5F}))
            << axis;
}

TEST_F(ColladaFiles, TheTransformsOfNestedNodesApplyFromTheInside) {
    const auto part = partOf({.nodes = "<node id='a'><translate>10 0 0</translate><node id='b'>"
                                       "<rotate>0 0 1 90</rotate>@</node></node>"});
    EXPECT_THAT(cornersOf(part.mesh), areFloats({10, 1, 0, 8, 0, 0, 10, 0, 3}));
}

TEST_F(ColladaFiles, NormalsStayPerpendicularUnderAScale) {
    // Stretching x by 4/3 turns the normal (1, 1, 0) towards (3/4, 1, 0).
    const auto part = partOf({.nodes = "<node id='a'><scale>4 3 3</scale>@</node>"});
    EXPECT_THAT(byCorner(part.mesh, part.mesh.normals), areFloats({0.6F, 0.8F, 0, 0, 1, 0, 0, 0, 1}));
}

TEST_F(ColladaFiles, AMirroredNodeKeepsItsFacesOutward) {
    const auto part = partOf({.nodes = "<node id='a'><scale>-1 1 1</scale>@</node>"});
    EXPECT_THAT(cornersOf(part.mesh), areFloats({-1, 0, 0, 0, 0, 3, 0, 2, 0}));
}

TEST_F(ColladaFiles, ANodeWithNoNameHasThatOfTheNodeAroundIt) {
    const ImportedMesh mesh = read(
        "m.dae",
        fileOf(
            {.nodes =
                 "<node id='a' name='Wheel'><node id='b'>@</node><node id='c' name='Hub'>@</node></node>"}));
    ASSERT_EQ(mesh.parts.size(), 2U);
    EXPECT_THAT(mesh.parts[0].names, testing::IsSupersetOf({"Wheel", "b"}));
    EXPECT_THAT(mesh.parts[1].names,
                testing::AllOf(testing::Contains("Hub"), testing::Not(testing::Contains("Wheel"))));
}

TEST_F(ColladaFiles, AColourMayBeAReferenceToAParameter) {
    const auto part = partOf({.parameters = "<newparam sid='tint'><float4>0.1 0.2 0.3 1</float4></newparam>"
                                            "<newparam sid='other'><float4>1 1 1 1</float4></newparam>",
                              .phong = "<diffuse><param ref='tint'/></diffuse>"});
    EXPECT_THAT(channelsOf(part.material.diffuse), areFloats({0.1F, 0.2F, 0.3F}));
}

TEST_F(ColladaFiles, TheAmbientColourCountsOnlyWhereThereIsNoDiffuseOne) {
    const std::string ambient = "<ambient><color>0 0.5 0 1</color></ambient>";
    const Material both = partOf({.phong = ambient + "<diffuse><color>1 0 0 1</color></diffuse>"}).material;
    EXPECT_THAT(channelsOf(both.diffuse), areFloats({1, 0, 0}));
    EXPECT_THAT(channelsOf(both.ambient), areFloats({0, 0, 0}));
    const Material unstated = partOf({.phong = ambient}).material;
    EXPECT_THAT(channelsOf(unstated.diffuse), areFloats({0, 0.5F, 0}));
    const std::string blackDiffuse = "<diffuse><color>0 0 0 1</color></diffuse>";
    EXPECT_THAT(channelsOf(partOf({.phong = ambient + blackDiffuse}).material.ambient),
                areFloats({0, 0.5F, 0}));
    EXPECT_THAT(channelsOf(partOf({.phong = blackDiffuse}).material.ambient), areFloats({0, 0, 0}));
}

TEST_F(ColladaFiles, AnEffectMayBeDoubleSided) {
    EXPECT_FALSE(partOf({}).material.doubleSided);
    EXPECT_TRUE(partOf({.extra = "<extra><technique profile='GOOGLEEARTH'><double_sided>1</double_sided>"
                                 "</technique></extra>"})
                    .material.doubleSided);
}

TEST_F(ColladaFiles, DecimalCommasAreReadAndReportedWithTheirLine) {
    const ImportedMesh moved =
        read("m.dae", fileOf({.nodes = "<node id='a'><translate>0,5 0 0</translate>@</node>"}));
    EXPECT_THAT(cornersOf(moved.parts.at(0).mesh), areFloats({1.5F, 0, 0, 0.5F, 2, 0, 0.5F, 0, 3}));
    EXPECT_THAT(moved.warnings, testing::ElementsAre(testing::Pair("decimal-comma", HasSubstr("line 7 of"))));
    EXPECT_THAT(read("m.dae", fileOf({.asset = "<unit meter='0,5'/>"})).warnings,
                testing::ElementsAre(testing::Pair("decimal-comma", HasSubstr("line 3 of"))));
}

TEST_F(ColladaFiles, AFileThatAssimpRefusesGivesItsReasonOnOneLine) {
    const std::string reason = refusal("m.dae", replaceAll(fileOf({}), "source='#p'", "source='#missing'"));
    EXPECT_THAT(reason, HasSubstr("missing"));
    EXPECT_THAT(reason, testing::Not(HasSubstr("\n")));
}

} // namespace
} // namespace rigsight
