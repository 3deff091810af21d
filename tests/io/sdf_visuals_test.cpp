// The shapes, materials and other properties of SDF visuals, with the defaults of SDF's specification.

#include "core/io/sdf/ogre_script.h"
#include "tests/io/world_file.h"

namespace rigsight {
namespace {

class SdfVisuals : public WorldFileTest {
protected:
    const Visual& readVisual(const std::string& content, const std::string& geometry = "<sphere/>") {
        readModel(fmt::format("<link name='l'><visual name='v'><geometry>{}</geometry>{}</visual></link>",
                              geometry, content));
        return world.links.at(0).visuals.at(0);
    }
    template <typename Kind>
    Kind readShape(const std::string& geometry) {
        return std::get<Kind>(readVisual("", geometry).shape);
    }
    std::optional<Material> readMaterial(const std::string& content) {
        return readVisual("<material>" + content + "</material>").material;
    }
    std::optional<Material> readScript(const std::string& name) {
        return readMaterial("<script><uri>scripts</uri><name>" + name + "</name></script>");
    }
};

TEST_F(SdfVisuals, PrimitivesHaveTheirStatedSizes) {
    EXPECT_EQ(readShape<BoxShape>(boxOf("1 2 3")).size, Vec3(1, 2, 3));
    EXPECT_EQ(readShape<SphereShape>("<sphere><radius>2</radius></sphere>").radius, 2);
    const auto cylinder =
        readShape<CylinderShape>("<cylinder><radius>2</radius><length>3</length></cylinder>");
    EXPECT_EQ(std::pair(cylinder.radius, cylinder.length), std::pair(2.0, 3.0));
    const auto cone = readShape<ConeShape>("<cone><radius>4</radius><length>5</length></cone>");
    EXPECT_EQ(std::pair(cone.radius, cone.length), std::pair(4.0, 5.0));
    EXPECT_EQ(readShape<EllipsoidShape>("<ellipsoid><radii>3 2 1</radii></ellipsoid>").radii, Vec3(3, 2, 1));
    const auto plane = readShape<PlaneShape>("<plane><normal>0 5 0</normal><size>6 7</size></plane>");
    EXPECT_EQ(plane.normal, Vec3(0, 1, 0));
    EXPECT_EQ(plane.size, Vec2(6, 7));
}

TEST_F(SdfVisuals, PrimitivesWithNoSizeHaveSdfsDefaults) {
    EXPECT_EQ(readShape<BoxShape>("<box/>").size, Vec3(1, 1, 1));
    EXPECT_EQ(readShape<SphereShape>("<sphere/>").radius, 1);
    EXPECT_EQ(readShape<CylinderShape>("<cylinder/>").length, 1);
    EXPECT_EQ(readShape<CapsuleShape>("<capsule/>").radius, 0.5);
    EXPECT_EQ(readShape<PlaneShape>("<plane/>").normal, Vec3(0, 0, 1));
}

TEST_F(SdfVisuals, UnusableGeometryIsReported) {
    std::string points;
    for (int i = 0; i <= 10'000; ++i)
        points += "<point/>";
    const std::vector<std::pair<std::string, ExpectedProblem>> cases{
        {"", {"2: warning", "geometry-missing", "<visual>"}},
        {"<image/>", {"2: warning", "geometry-unsupported", "<image>"}},
        {"<mesh/>", {"2: error", "value-invalid", "<mesh> has no <uri>"}},
        {"<heightmap/>", {"2: error", "value-invalid", "<heightmap> has no <uri>"}},
        {"<sphere><radius>1e8</radius></sphere>", {"2: error", "value-invalid", "maximum of 10000000"}},
        {"<polyline>" + points + "</polyline>", {"2: error", "limit-exceeded", "10000 points"}}};
    for (const auto& [geometry, problem] : cases) {
        readVisual("", geometry);
        expectProblems({problem});
    }
}

TEST_F(SdfVisuals, EachHeightmapTextureTakesOverHalfwayThroughItsBlend) {
    const std::string file = scratch.write("h.png", "");
    const auto shape =
        readShape<HeightmapShape>(R"(<heightmap><uri>h.png</uri><size>8 9 2</size><pos>1 2 3</pos>
      <texture><diffuse>h.png</diffuse><size>4</size></texture><texture/><texture/>
      <blend><min_height>1</min_height><fade_dist>0.5</fade_dist></blend></heightmap>)");
    EXPECT_EQ(shape.size, Vec3(8, 9, 2));
    EXPECT_EQ(shape.position, Vec3(1, 2, 3));
    ASSERT_EQ(shape.layers.size(), 2) << "the third texture has no blend";
    EXPECT_EQ(shape.layers[0].texture, file);
    EXPECT_EQ(std::pair(shape.layers[0].tileSize, shape.layers[0].from), std::pair(4.0, 0.0));
    EXPECT_EQ(std::pair(shape.layers[1].tileSize, shape.layers[1].from), std::pair(10.0, 1.25));
}

TEST_F(SdfVisuals, AMaterialHasItsColoursAndFlags) {
    const Material material = readMaterial(R"(<ambient>1 1 1</ambient><diffuse>0.1 0.2 0.3 0.4</diffuse>
      <specular>0.5 0.6 0.7</specular><emissive>0 0.8 0</emissive><lighting>false</lighting>
      <double_sided>1</double_sided><pbr><specular><roughness>0.25</roughness></specular></pbr>)")
                                  .value();
    EXPECT_TRUE(isRgb(material.diffuse, 0.1F, 0.2F, 0.3F));
    EXPECT_TRUE(isRgb(material.specular, 0.5F, 0.6F, 0.7F));
    EXPECT_TRUE(isRgb(material.emissive, 0, 0.8F, 0));
    EXPECT_EQ(std::pair(material.opacity, material.roughness), std::pair(0.4F, 0.25F));
    EXPECT_FALSE(material.lit);
    EXPECT_TRUE(material.doubleSided);
}

TEST_F(SdfVisuals, ColoursFarAboveOneAreOutOf255) {
    EXPECT_TRUE(isRgb(readMaterial("<diffuse>255 51 0 1</diffuse>")->diffuse, 1, 0.2F, 0));
    EXPECT_TRUE(isRgb(readMaterial("<diffuse>2 0.5 0</diffuse>")->diffuse, 1, 0.5F, 0));
    EXPECT_FALSE(readMaterial("<diffuse>1 0</diffuse>"));
    expectProblems({{"2: error", "value-invalid", "diffuse is '1 0'"}});
}

TEST_F(SdfVisuals, TheDiffuseColourFallsBackOnTheOtherElements) {
    scratch.write("t.png", "");
    EXPECT_TRUE(isRgb(readMaterial("<ambient>0 1 0</ambient>")->diffuse, 0, 1, 0));
    EXPECT_TRUE(isRgb(readMaterial("<emissive>0 1 0</emissive>")->diffuse, 0, 0, 0));
    EXPECT_TRUE(
        isRgb(readMaterial("<ambient>0 1 0</ambient><pbr><metal><albedo_map>t.png</albedo_map></metal></pbr>")
                  ->diffuse,
              1, 1, 1));
    EXPECT_FALSE(readMaterial("<specular>1 1 1</specular>"));
}

TEST_F(SdfVisuals, AMissingEmissiveMapEmitsNothing) {
    const auto material = readMaterial(
        "<emissive>1 1 1</emissive><pbr><metal><emissive_map>gone.png</emissive_map></metal></pbr>");
    EXPECT_TRUE(isRgb(material->emissive, 0, 0, 0));
    expectProblems({{"2: warning", "resource-not-found", "texture 'gone.png'"}});
}

TEST_F(SdfVisuals, HaveTheirFlagsLabelsAndTemperatures) {
    const std::string signature = scratch.write("heat.png", "");
    const Visual& visual = readVisual(
        "<transparency>0.25</transparency><laser_retro>70</laser_retro><cast_shadows>false</cast_shadows>"
        "<visibility_flags>6</visibility_flags>" +
        own("surface", "<emissivity>0.5</emissivity>") + systemXmlOf("Label", "<label>65535</label>") +
        systemXmlOf("Thermal", "<heat_signature>heat.png</heat_signature><max_temp>400</max_temp>"));
    expectProblems({});
    EXPECT_EQ(std::tuple(visual.transparency, visual.laserRetro, visual.emissivity),
              std::tuple(0.25F, 70.0F, 0.5F));
    EXPECT_FALSE(visual.castsShadows);
    EXPECT_EQ(visual.visibilityFlags, 6);
    EXPECT_EQ(visual.label, 65535);
    EXPECT_EQ(visual.heat->signature, signature);
    EXPECT_EQ(std::pair(visual.heat->temperature, visual.heat->hottest), std::pair(288.15, 400.0));
}

TEST_F(SdfVisuals, ValuesOutOfRangeAreErrors) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<transparency>1.1</transparency>", "maximum of 1"},
        {"<cast_shadows>yes</cast_shadows>", "not true or false"},
        {systemXmlOf("Label", "<label>65536</label>"), "'65536'"},
        {systemXmlOf("Label", "<label>1.5</label>"), "'1.5'"},
        {systemXmlOf("Thermal", "<temperature>-1</temperature>"), "minimum of 0"},
        {"<material><pbr><metal><metalness>0,5</metalness></metal></pbr></material>", "decimal comma"}};
    for (const auto& [content, cause] : cases) {
        readVisual(content);
        expectProblems({{"2: error", "value-invalid", cause}});
    }
}

TEST_F(SdfVisuals, AScriptOverridesItsParentAndUsesItsFirstTexture) {
    const std::string texture = scratch.write("scripts/first.png", "");
    scratch.write("scripts/a.material", R"(material Base { technique { pass {
        diffuse 1 0 0
        emissive 0 0 0.5
        cull_hardware none
      } } }
      /* material Child { } */
      material Child: Base { technique { pass {
        diffuse 0 2 0.5 0.25
        lighting off
        texture_unit { texture first.png }
        texture_unit { texture second.png }
      } } })");
    const Material material = readScript("Child").value();
    expectProblems({});
    EXPECT_TRUE(isRgb(material.diffuse, 0, 1, 0.5F));
    EXPECT_TRUE(isRgb(material.emissive, 0, 0, 0.5F));
    EXPECT_EQ(material.opacity, 0.25F);
    EXPECT_TRUE(material.doubleSided);
    EXPECT_FALSE(material.lit);
    EXPECT_EQ(material.albedoMap, texture);
}

TEST_F(SdfVisuals, FaultyScriptsAreReported) {
    scratch.write("scripts/a.material", "material Loop : Loop {\n/* two\nlines */\ndiffuse 0,5 0 0\n}\n");
    readScript("Loop");
    expectProblems({{"a.material:4: error", "value-invalid", "write '0.5 0 0'"}});
    EXPECT_FALSE(readScript("Mine"));
    expectProblems({{"2: warning", "resource-not-found", "'Mine'"}});
    EXPECT_FALSE(readScript("Gazebo/Tartan"));
    expectProblems({{"2: warning", "material-unknown", "'Gazebo/Tartan'"}});
    EXPECT_FALSE(readScript("__default__"));
    expectProblems({});
    EXPECT_TRUE(isRgb(readScript("Gazebo/YellowGlow")->emissive, 1, 1, 0));
}

TEST(OgreScripts, AreSplitIntoDefinitionsAndPrintedWithoutComments) {
    const Scratch scratch;
    const auto definitions = ogreDefinitionsAt(
        {scratch.write("a.material", "abstract pass Base { lighting off }\nmaterial \"A b\" :Base { // "
                                     "unclosed\n pass { x 1 }\nmaterial C {}")});
    ASSERT_EQ(definitions.size(), 3);
    EXPECT_EQ(definitions[0].kind + "/" + definitions[0].name, "pass/Base");
    EXPECT_EQ(definitions[1].name + "/" + definitions[1].parent, "A b/Base");
    EXPECT_EQ(definitions[1].text(), "material \"A b\" :Base\n{\n  pass\n  {\n    x 1\n  }\n");
    EXPECT_EQ(definitions[2].parent, "");
}

} // namespace
} // namespace rigsight
