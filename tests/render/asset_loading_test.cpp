// The asset cache: what it loads, keeps and reports, and the meshes that it makes of heightmaps and
// polylines.

#include "core/base/png.h"
#include "core/render/object_extents.h"
#include "tests/render/plain_world.h"

namespace rigsight {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class AssetLoading : public PlainWorld {
protected:
    std::string greyPng(const std::string& name, int width, const std::vector<uint8_t>& levels) const {
        return scratch
            .write(name, pngFileOf({width, static_cast<int>(levels.size()) / width, 1, 1, levels.data()}))
            .string();
    }

    /// Two triangles: `low` from the origin, and `high` 4 m above it.
    MeshShape twoParts(const std::string& start = "") const {
        const fs::path file = scratch.write(
            "m.obj",
            start +
                "o low\nv 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\no high\nv 0 0 4\nv 2 0 4\nv 0 1 4\nf 4 5 6\n");
        return {.uri = "m.obj", .file = file.string()};
    }

    Bounds firstBounds() { return tightBounds(build().instances().at(0), Pose::Identity()); }
};

TEST_F(AssetLoading, AFileIsLoadedAgainOnlyWhenItChanges) {
    const std::string file = greyPng("t.png", 1, {10});
    add(BoxShape()).material = Material{.albedoMap = file};
    EXPECT_EQ(assets.texture(file), nullptr);
    const auto first = build().instances().at(0).albedo;
    EXPECT_EQ(build().instances().at(0).albedo, first);
    greyPng("t.png", 1, {20});
    fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(5));
    EXPECT_EQ(build().instances().at(0).albedo->image()[0], 0xFF141414U);
}

TEST_F(AssetLoading, AnUnreadableTextureIsAWarningAtEachUseAndEmitsNothing) {
    const std::string file = scratch.write("t.png", "text").string();
    for (const int line : {3, 8}) {
        Visual& visual = add(BoxShape());
        visual.material = Material{.emissive = Colour::Ones(), .emissiveMap = file};
        visual.where = {"w.sdf", line};
    }
    EXPECT_TRUE(build().instances().at(0).material.emissive.isZero());
    EXPECT_THAT(textsOf(problems), ElementsAre(AllOf(HasSubstr("w.sdf:3: warning: the texture"),
                                                     HasSubstr("[image-unreadable]")),
                                               HasSubstr("w.sdf:8: warning: the texture")));
}

TEST_F(AssetLoading, AVisualsOwnMaterialHidesTheProblemsOfItsMeshsMaterials) {
    Visual& visual = add(twoParts("mtllib gone.mtl\n"));
    build();
    EXPECT_THAT(textsOf(problems), ElementsAre(AllOf(HasSubstr("in the mesh"), HasSubstr("'gone.mtl'"))));
    visual.material = Material();
    build();
    EXPECT_TRUE(problems.empty());
}

TEST_F(AssetLoading, ASubmeshIsSelectedScaledAndCentred) {
    auto& shape = std::get<MeshShape>(add(twoParts()).shape);
    EXPECT_EQ(build().instances().size(), 2U);
    shape.submesh = "high";
    shape.scale = {1, 2, 3};
    EXPECT_TRUE(spansFrom(firstBounds(), {0, 0, 12}, {2, 2, 12}));
    shape.centred = true;
    EXPECT_TRUE(spansFrom(firstBounds(), {-1, -1, 0}, {1, 1, 0}));
    EXPECT_TRUE(problems.empty());
    shape.submesh = "middle";
    EXPECT_TRUE(build().instances().empty());
    EXPECT_THAT(textsOf(problems),
                ElementsAre(HasSubstr("'m.obj' has no submesh named 'middle' [resource-not-found]")));
}

TEST_F(AssetLoading, AddedTexturesComeBeforeThoseOfTheBase) {
    const std::string file = greyPng("t.png", 1, {10});
    const Shape shape = twoParts();
    add(shape).heat = Temperature{.signature = file};
    const auto base = std::make_shared<Assets>();
    base->load(world, problems);
    const auto extra = std::make_shared<const Texture>(Image<Texture::Texel>(1, 1, 7));
    const Assets extended(base, {{"extra", extra}});
    EXPECT_EQ(extended.texture("extra"), extra);
    EXPECT_EQ(extended.texture(file)->image()[0], 0xFF0A0A0AU);
    EXPECT_EQ(extended.mesh(shape)->parts.size(), 2U);
    EXPECT_EQ(base->texture("extra"), nullptr);
    EXPECT_EQ(Assets(base, {{file, extra}}).texture(file), extra);
}

TEST_F(AssetLoading, AHeightmapIsSeenFromAboveWithItsTopTowardsPlusY) {
    // The ground rises by 1 m for each column, of 2 m, and by 2 m for each row up the image, of 3 m.
    const HeightmapShape shape{.file = greyPng("h.png", 3, {160, 200, 240, 80, 120, 160, 0, 40, 80}),
                               .size = {4, 6, 6},
                               .position = {1, 2, 3},
                               .layers = {{.tileSize = 2}}};
    add(shape);
    EXPECT_TRUE(spansFrom(firstBounds(), {-1, -1, 3}, {3, 5, 9}));
    const TriangleMesh& mesh = assets.mesh(shape)->parts.at(0).mesh;
    ASSERT_EQ(mesh.positions.size(), 9U);
    const Vec3f up = Vec3f(-0.5F, -2.0F / 3, 1).normalized();
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec3f& point = mesh.positions[i];
        EXPECT_NEAR(point.z(), 3 + (point.x() + 1) / 2 + (point.y() + 1) * 2 / 3, 1e-5);
        EXPECT_LT((mesh.normals[i] - up).norm(), 1e-5);
        EXPECT_LT((mesh.uvs[i] - Vec2f(point.x() + 1, 5 - point.y()) / 2).norm(), 1e-5);
    }
    float groundArea = 0;
    for (const auto& [a, b, c] : mesh.triangles)
        groundArea +=
            (mesh.positions[b] - mesh.positions[a]).cross(mesh.positions[c] - mesh.positions[a]).z() / 2;
    EXPECT_NEAR(groundArea, 4 * 6, 1e-4);
}

TEST_F(AssetLoading, EachCellOfAHeightmapHasTheLayerOfItsHeight) {
    const std::string sand = greyPng("sand.png", 1, {1});
    const std::string rock = greyPng("rock.png", 1, {2});
    // The centres of the three cells are 0.5, 1.5 and 2.5 m high.
    add(HeightmapShape{
        .file = greyPng("h.png", 4, {0, 80, 160, 240, 0, 80, 160, 240}),
        .size = {3, 1, 3},
        .layers = {{.texture = sand}, {.texture = rock, .from = 1.4}, {.texture = sand, .from = 2.6}}});
    const Scene& scene = build();
    ASSERT_EQ(scene.instances().size(), 2U);
    EXPECT_EQ(scene.instances()[0].albedo, assets.texture(sand));
    EXPECT_TRUE(spansFrom(scene.instances()[0].bounds(), {-1.5, -0.5, 0}, {-0.5, 0.5, 1}));
    EXPECT_EQ(scene.instances()[1].albedo->image()[0], 0xFF020202U);
    EXPECT_TRUE(spansFrom(scene.instances()[1].bounds(), {-0.5, -0.5, 1}, {1.5, 0.5, 3}));
}

TEST_F(AssetLoading, ShapesThatDifferOnlyInTheirNumbersGetMeshesOfTheirOwn) {
    const std::string file = greyPng("h.png", 2, {0, 9, 0, 9});
    add(HeightmapShape{.file = file, .size = {2, 2, 1}});
    add(HeightmapShape{.file = file, .size = {2, 2, 5}});
    add(PolylineShape{{rectangle({0, 0}, {1, 1})}, 2});
    add(PolylineShape{{rectangle({0, 0}, {1, 1})}, 3});
    add(PolylineShape{{rectangle({0, 0}, {4, 1})}, 3});
    std::vector<Vec3> corners;
    for (const Instance& instance : build().instances())
        corners.emplace_back(instance.bounds().max());
    EXPECT_EQ(corners, (std::vector<Vec3>{{1, 1, 1}, {1, 1, 5}, {1, 1, 2}, {1, 1, 3}, {4, 1, 3}}));
}

TEST_F(AssetLoading, APolylineInMapCoordinatesKeepsItsMillimetres) {
    add(PolylineShape{{rectangle({640000.001, 6400000}, {640002, 6400001.002})}, 2});
    EXPECT_TRUE(spansFrom(firstBounds(), {640000.001, 6400000, 0}, {640002, 6400001.002, 2}));
}

} // namespace
} // namespace rigsight
