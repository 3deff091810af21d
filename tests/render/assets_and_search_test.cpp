#include "core/base/random/rng.h"
#include "core/model/vector_image.h"
#include "core/render/assets/extrusion.h"
#include "core/render/assets/srgb.h"
#include "core/render/assets/vector_rasteriser.h"
#include "core/render/raycast/box_tree.h"
#include "tests/support/worlds.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

TEST(Srgb, TheTablesFollowTheStandardAndRoundTripEveryLevel) {
    const SrgbTables& tables = SrgbTables::get();
    for (uint32_t level = 0; level < 256; ++level) {
        EXPECT_NEAR(srgbLevel(tables.decode(level)), level, 0.01);
        EXPECT_EQ(tables.encode(tables.decode(level)), level);
    }
    EXPECT_EQ(tables.encode(7.0F), 255);
    EXPECT_EQ(tables.encode(-1.0F), 0);
}

TEST(Extrusion, EnclosesItsAreaTimesItsHeightWhicheverWayAHoleWinds) {
    for (const bool reversed : {false, true}) {
        Outline hole = rectangle({1, 1}, {2, 2});
        if (reversed)
            std::ranges::reverse(hole);
        const TriangleMesh mesh = extrude({.outlines = {rectangle({0, 0}, {4, 3}), hole}, .height = 2});
        double volume = 0; // by the divergence theorem, so each face must point outwards
        for (const auto& [a, b, c] : mesh.triangles)
            volume += mesh.positions[a].dot(mesh.positions[b].cross(mesh.positions[c])) / 6;
        EXPECT_NEAR(volume, (12 - 1) * 2, 1e-4);
    }
}

TEST(VectorImages, APixelHasTheLightOfTheShareThatIsCovered) {
    VectorImage image{.width = 4, .height = 1, .ground = Rgb8{0, 0, 0}};
    image.add({255, 255, 255}, rectangle({0, 0}, {1.25, 1}));
    const auto texels = paint(image);
    EXPECT_EQ(texels[0] & 255U, 255);
    EXPECT_NEAR(texels[1] & 255U, srgbLevel(0.25), 1);
    EXPECT_EQ(texels[2] & 255U, 0);
}

TEST(BoxTree, FindsTheBoxesThatASearchOfAllFinds) {
    Rng rng(11);
    std::vector<Box3f> boxes;
    for (int i = 0; i < 700; ++i) {
        const Vec3f centre = (10 * rng.inCube()).cast<float>();
        boxes.emplace_back(centre - Vec3f::Constant(0.4F), centre + Vec3f::Constant(0.4F));
    }
    const BoxTree tree(boxes);
    for (int round = 0; round < 20; ++round) {
        ConvexRegion cube{.origin = (8 * rng.inCube()).cast<float>()};
        for (int side = 0; side < 6; ++side)
            cube.sides.at(side) = {Vec3f::Unit(side / 2) * (side % 2 == 0 ? 1.0F : -1.0F), -3};
        std::vector<uint32_t> wanted;
        for (uint32_t i = 0; i < boxes.size(); ++i)
            if (boxes[i].intersects({cube.origin - Vec3f::Constant(3), cube.origin + Vec3f::Constant(3)}))
                wanted.push_back(i);
        std::vector<uint32_t> found(boxes.size());
        found.resize(tree.find(cube, found).value());
        EXPECT_EQ(found, wanted);
    }
}

} // namespace
} // namespace rigsight
