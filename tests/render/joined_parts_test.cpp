#include "core/render/cast_shapes.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/scene.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>

#include <numeric>

namespace rigsight {
namespace {

/// An upright square at that X, which faces a camera at the origin.
std::string uprightSquare(const std::string& material, double x, double y, double z, double side) {
    return fmt::format(
        "usemtl {0}\nv {1} {2} {4}\nv {1} {2} {5}\nv {1} {3} {5}\nv {1} {3} {4}\nf -4 -3 -2 -1\n", material,
        x, y, y + side, z, z + side);
}

/// A mesh in the materials `a`, `b` and `c`, whose diffuse red is 0, 0.5 and 1, and in `glass`.
class PaintedMesh {
public:
    explicit PaintedMesh(const std::string& faces)
        : document_(open(faces)),
          scene_(document_.snapshot().world, place(document_.world()), *document_.assets()) {}

    const Scene& scene() const { return scene_; }

    size_t shapeCount() const {
        std::vector<uint32_t> all(scene_.instances().size());
        std::iota(all.begin(), all.end(), 0);
        return castShapesOf(scene_.instances(), all, scene_.origin()).size();
    }

    /// Returns 0 for `a`, 1 for `b` and 2 for `c`.
    size_t materialOf(uint32_t instance) const {
        const float red = scene_.instances().at(instance).material.diffuse[0];
        return (red > 0 ? 1 : 0) + (red == 1 ? 1 : 0);
    }

    /// The point that a hit names on its own instance's triangles.
    Vec3f pointOf(const HitBatch& hits, size_t ray) const {
        const TriangleMesh& mesh = scene_.instances().at(hits.instance[ray]).part->mesh;
        const auto [a, b, c] = mesh.triangles.at(hits.face[ray]);
        return mesh.positions[a] * (1 - hits.u[ray] - hits.v[ray]) + mesh.positions[b] * hits.u[ray] +
               mesh.positions[c] * hits.v[ray];
    }

private:
    Document open(const std::string& faces) const {
        scratch_.write(
            "m.mtl",
            "newmtl a\nKd 0 1 1\nnewmtl b\nKd 0.5 1 1\nnewmtl c\nKd 1 1 1\nnewmtl glass\nKd 1 1 1\nd 0.2\n");
        scratch_.write("m.obj", "mtllib m.mtl\n" + faces);
        return openToRender(
            scratch_.write("m.sdf", worldOf(prop("m", "0 0 0 0 0 0", "<mesh><uri>m.obj</uri></mesh>"))));
    }

    Scratch scratch_;
    Document document_;
    Scene scene_;
};

/// Through the cells of a 16×16 grid that covers Y and Z from 0 to 1 at X = 5, off their centres.
RayBatch raysThroughGrid() {
    RayBatch rays;
    rays.count = batchSize;
    for (size_t i = 0; i < batchSize; ++i) {
        const Vec2f cell = Eigen::Vector2<size_t>(i % 16, i / 16).cast<float>() + Vec2f(0.4F, 0.3F);
        rays.set(i, Vec3f::Zero(), {5, cell.x() / 16, cell.y() / 16}, 0, infinity);
    }
    return rays;
}

/// Squares whose material is their column plus their row, modulo 3.
std::string chequeredWall(int side) {
    std::array<std::string, 3> byMaterial;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column)
            byMaterial[(row + column) % 3] +=
                uprightSquare(std::string(1, "abc"[(row + column) % 3]), 5, 1.0 * column / side,
                              1.0 * row / side, 1.0 / side);
    return byMaterial[0] + byMaterial[1] + byMaterial[2];
}

TEST(JoinedParts, EachHitNamesItsOwnMaterialAndTriangle) {
    for (const int side : {4, 16}) { // large triangles, and small ones
        const PaintedMesh mesh(chequeredWall(side));
        ASSERT_EQ(mesh.shapeCount(), 1);
        const RayCaster& caster = mesh.scene().caster(~0U);
        const RayBatch rays = raysThroughGrid();
        const auto check = [&](const HitBatch& hits) {
            for (size_t i = 0; i < batchSize; ++i) {
                ASSERT_EQ(mesh.materialOf(hits.instance[i]), (i % 16 * side / 16 + i / 16 * side / 16) % 3)
                    << i;
                ASSERT_LT((mesh.pointOf(hits, i) - rays.directionOf(i)).norm(), 1e-4) << i;
            }
        };
        HitBatch hits;
        onEachInstructionSet([&] {
            ASSERT_EQ(caster.beams().sweep(rays, sightHeading, hits).value().packets, 0);
            check(hits);
        });
        caster.embree().intersect(rays, hits);
        check(hits);
    }
}

TEST(JoinedParts, APrintThatLiesFlushOnItsPanelIsSeen) {
    const std::string panel = uprightSquare("a", 5, -2, -2, 5);
    const std::string print = uprightSquare("b", 5, 0, 0, 1);
    for (const std::string& faces : {panel + print, print + panel}) {
        const PaintedMesh mesh(faces);
        ASSERT_EQ(mesh.shapeCount(), 1);
        HitBatch hits;
        mesh.scene().caster(~0U).intersect(raysThroughGrid(), hits);
        EXPECT_TRUE(
            std::ranges::all_of(hits.instance, [&](uint32_t each) { return mesh.materialOf(each) == 1; }));
    }
}

TEST(JoinedParts, GlassAndSmallPartsStayApart) {
    const std::string walls = uprightSquare("a", 5, 2, 0, 4) + uprightSquare("b", 5.1, 2, 0, 4);
    EXPECT_EQ(PaintedMesh(walls + uprightSquare("c", 5, 2, 0, 0.1)).shapeCount(), 2);

    const PaintedMesh glazed(walls + uprightSquare("glass", 5, 0, 0, 4));
    EXPECT_EQ(glazed.shapeCount(), 2);
    HitBatch hits;
    glazed.scene().caster(~0U).intersect(raysThroughGrid(), hits);
    EXPECT_EQ(std::ranges::count(hits.instance, noInstance), 0);
    glazed.scene().shadowCaster().intersect(raysThroughGrid(), hits);
    EXPECT_EQ(std::ranges::count(hits.instance, noInstance), batchSize);
}

} // namespace
} // namespace rigsight
