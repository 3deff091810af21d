#include "core/render/passes/hit_buffer.h"
#include "core/render/raycast/mesh_trees.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/scene.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/readings/range_reading.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/worlds.h"

#include <deque>
#include <random>

namespace rigsight {
namespace {

using PrimitiveKind = Primitive::Kind;

enum class BeamShape { AngularRange, Parallel, Converging };

/// Meshes and primitives of every kind, at random: stretched, mirrored, double-sided and with holes.
class Clutter {
public:
    explicit Clutter(const Vec3& centre) : centre_(centre) {
        for (const PrimitiveKind kind :
             {PrimitiveKind::Box, PrimitiveKind::Capsule, PrimitiveKind::Cone, PrimitiveKind::Plane})
            trees_.emplace_back(meshes_.emplace_back(tessellate({kind, 1}, 12)));
        std::vector<CastShape> shapes;
        for (uint32_t i = 0; i < 40; ++i) {
            Vec3 scale = anywhere().cwiseAbs() * 0.4 + Vec3::Constant(0.1);
            scale.x() *= i % 7 == 0 ? -1 : 1;
            scale *= i == 3 ? 40 : 1; // a floor, which reaches behind every origin
            CastShape& shape = shapes.emplace_back(
                CastShape{i,
                          i % 5 < 4 ? &trees_[i % 4] : nullptr,
                          {static_cast<PrimitiveKind>(i / 5 % 6), 0.5F},
                          poseAt(centre + anywhere() * 1.5, anywhere()) * Eigen::Scaling(scale),
                          i % 3 == 0});
            if (i % 11 == 1)
                shape.isHole = [](const BarycentricHit& spot, const Vec3f&) { return spot.face % 2 == 0; };
        }
        caster_.emplace(std::move(shapes));
    }

    const RayCaster& caster() const { return *caster_; }

    RayBatch beam(BeamShape shape) {
        const Vec3 from = centre_ + anywhere() * 3;
        const Vec3 to = centre_ + anywhere();
        RayBatch rays;
        rays.count = batchSize - random_() % 20;
        for (size_t i = 0; i < rays.count; ++i) {
            const Vec3 offset = anywhere() * 0.05 * (to - from).norm();
            const Vec3 start = shape == BeamShape::AngularRange ? from : from + offset;
            const Vec3 along = to - from +
                               (shape == BeamShape::Parallel ? 0 : 1) *
                                   (shape == BeamShape::AngularRange ? offset : -offset);
            rays.set(i, start.cast<float>(), along.cast<float>(), i % 9 == 0 ? 0.7F : 0,
                     i % 4 == 0 ? 1.1F : infinity);
            if (i % 13 == 0)
                rays.skip(i);
        }
        return rays;
    }

private:
    Vec3 anywhere() { return {normal_(random_), normal_(random_), normal_(random_)}; }

    Vec3 centre_;
    std::mt19937 random_{7};
    std::normal_distribution<double> normal_;
    std::deque<TriangleMesh> meshes_;
    std::deque<MeshTrees> trees_;
    std::optional<RayCaster> caster_;
};

struct Agreement {
    size_t rays = 0, hits = 0, blocked = 0, swept = 0, differing = 0;
    float worstDistance = 0, worstWeight = 0;
};

Agreement compareWays(Clutter& clutter, BeamShape shape) {
    Agreement found;
    const RayCaster& caster = clutter.caster();
    for (int round = 0; round < 24; ++round) {
        const RayBatch rays = clutter.beam(shape);
        HitBatch hits;
        HitBatch expected;
        PerRay<bool> blocked;
        PerRay<bool> expectedBlocked;
        const auto unsettled = caster.beams().sweep(rays, sightHeading, hits);
        found.swept +=
            unsettled && (unsettled->packets == 0 || shape == BeamShape::Converging) ? rays.count : 0;
        caster.intersect(rays, hits);
        caster.embree().intersect(rays, expected);
        caster.findOccluded(rays, blocked);
        caster.embree().findOccluded(rays, expectedBlocked);
        for (size_t i = 0; i < rays.count; ++i, ++found.rays) {
            found.blocked += blocked[i] ? 1 : 0;
            if (hits.instance[i] != expected.instance[i] || hits.face[i] != expected.face[i] ||
                blocked[i] != expectedBlocked[i]) {
                ++found.differing;
            } else if (hits.instance[i] == noInstance) {
                found.differing += hits.distance[i] == infinity ? 0 : 1;
            } else {
                ++found.hits;
                found.worstDistance =
                    std::max(found.worstDistance, std::abs(hits.distance[i] - expected.distance[i]));
                if (hits.instance[i] % 5 < 4)
                    found.worstWeight = std::max({found.worstWeight, std::abs(hits.u[i] - expected.u[i]),
                                                  std::abs(hits.v[i] - expected.v[i])});
            }
        }
    }
    return found;
}

TEST(Beams, FindWhatEmbreeFinds) {
    onEachInstructionSet([] {
        Clutter clutter(Vec3(2, -1, 3));
        for (const BeamShape shape : {BeamShape::AngularRange, BeamShape::Parallel, BeamShape::Converging}) {
            SCOPED_TRACE(static_cast<int>(shape));
            const Agreement found = compareWays(clutter, shape);
            EXPECT_GT(found.swept, found.rays * 3 / 4);
            EXPECT_GT(found.hits, found.rays / 2);
            EXPECT_GT(found.blocked, found.rays / 2);
            EXPECT_LE(found.differing, 1); // a ray within rounding of an edge may go either way
            EXPECT_LT(found.worstDistance, 1e-4);
            EXPECT_LT(found.worstWeight, 2e-3);
        }
    });
}

TEST(HitBuffers, APixelsSpotIsFoundInWholeAndCutTiles) {
    const Scratch scratch;
    scratch.write("wall.obj", "v 1 9 -9\nv 1 -9 -9\nv 1 0 9\nf 1 2 3\n");
    const Document document = openToRender(scratch.write(
        "wall.sdf",
        worldOf(prop("wall", "0 0 0 0 0 0", "<mesh><uri>wall.obj</uri></mesh>") +
                rig(sensorXml("s", "camera", "<image><width>100</width><height>70</height></image>")))));
    const Scene scene{document.snapshot().world, place(document.world()), *document.assets()};
    const Sensor& sensor = document.world().sensors.at(0);
    const HitBuffer hits =
        traceView(scene, viewOf(sensor, {kindOf(sensor), sensor.settings}, scene.placement()));
    const TriangleMesh& mesh = scene.instances().at(0).part->mesh;
    const auto [a, b, c] = mesh.triangles.at(0);
    for (int y = 0; y < 70; ++y)
        for (int x = 0; x < 100; ++x) {
            const auto [face, u, v] = hits.barycentricHitAt(x, y);
            const Vec3f point =
                mesh.positions[a] * (1 - u - v) + mesh.positions[b] * u + mesh.positions[c] * v;
            ASSERT_NEAR(point.y(), (49.5 - x) / 100, 1e-4) << x << ", " << y;
            ASSERT_NEAR(point.z(), (34.5 - y) / 100, 1e-4) << x << ", " << y;
        }
}

TEST(Beams, MissNothingFarFromTheOrigin) {
    Clutter clutter(Vec3(900, -400, 30));
    for (const BeamShape shape : {BeamShape::AngularRange, BeamShape::Parallel}) {
        const Agreement found = compareWays(clutter, shape);
        EXPECT_GT(found.swept, found.rays * 3 / 4);
        EXPECT_LE(found.differing, found.rays / 200); // floats are 0.06 mm apart there
    }
}

/// `side` squares each way, from 0 to 1 in X and Y, facing up.
TriangleMesh gridMesh(uint32_t side) {
    TriangleMesh mesh;
    for (uint32_t row = 0; row <= side; ++row)
        for (uint32_t column = 0; column <= side; ++column)
            mesh.positions.emplace_back(Vec3f(column, row, 0) / side);
    for (uint32_t row = 0; row < side; ++row)
        for (uint32_t low = row * (side + 1); low < row * (side + 1) + side; ++low)
            mesh.triangles.insert(mesh.triangles.end(),
                                  {{low, low + 1, low + side + 2}, {low, low + side + 2, low + side + 1}});
    return mesh;
}

/// At the corners and the middles of edges of a grid of 10, from 5 m above it. Each arrives at distance 1.
RayBatch raysAtSeams(const Affine& worldFromGrid, BeamShape shape) {
    RayBatch rays;
    rays.count = batchSize;
    for (size_t i = 0; i < batchSize; ++i) {
        const Vec3 target = Eigen::Vector3<size_t>(2 + i % 16, 2 + i / 16, 0).cast<double>() / 20;
        const Vec3 along =
            shape == BeamShape::AngularRange ? Vec3(target - Vec3(0.3, 0.6, 5)) : Vec3(0.3, 0.1, -5);
        const Vec3 start = shape == BeamShape::AngularRange ? Vec3(0.3, 0.6, 5) : Vec3(target - along);
        rays.set(i, (worldFromGrid * start).cast<float>(), (worldFromGrid.linear() * along).cast<float>(), 0,
                 infinity);
    }
    return rays;
}

TEST(Beams, NoRaySlipsBetweenTriangles) {
    const TriangleMesh mesh = gridMesh(10);
    const MeshTrees trees(mesh);
    onEachInstructionSet([&] {
        for (const double turn : {0.0, 0.3, 1.0, 2.9}) {
            const Affine worldFromGrid(poseAt({turn, 0, 0}, {turn, 2 * turn, 3 * turn}));
            const RayCaster caster({{4, &trees, {}, worldFromGrid, false}});
            for (const BeamShape shape : {BeamShape::AngularRange, BeamShape::Parallel}) {
                HitBatch hits;
                ASSERT_EQ(caster.beams()
                              .sweep(raysAtSeams(worldFromGrid, shape), sightHeading, hits)
                              .value()
                              .packets,
                          0);
                for (size_t i = 0; i < batchSize; ++i)
                    ASSERT_NEAR(hits.distance[i], 1, 1e-6) << turn << " " << i;
            }
        }
    });
}

TEST(Beams, NoRaySlipsBetweenSmallAndLargeTriangles) {
    // A fine grid, and a fan of long triangles along its side at X = 1.
    constexpr uint32_t side = 64;
    TriangleMesh mesh = gridMesh(side);
    const auto apex = static_cast<uint32_t>(mesh.positions.size());
    mesh.positions.emplace_back(9, 0.5F, 0);
    for (uint32_t row = 0; row < side; ++row)
        mesh.triangles.push_back({row * (side + 1) + side, apex, (row + 1) * (side + 1) + side});
    const MeshTrees trees(mesh);
    onEachInstructionSet([&] {
        for (int turn = 0; turn < 30; ++turn) {
            const Affine worldFromGrid(poseAt({0.1 * turn, 0, 0}, {0.1 * turn, 0.2 * turn, 0.3 * turn}));
            const RayCaster caster({{4, &trees, {}, worldFromGrid, false}});
            const Vec3 eye(0.8, 0.6, 5);
            RayBatch rays;
            rays.count = batchSize;
            for (size_t i = 0; i < batchSize; ++i) {
                // Every other ray is on the seam, and the rest widen the beam over the grid.
                const Vec3 target(i % 2 == 0 ? 1 : 0.5, 0.2 + 0.0023 * static_cast<double>(i), 0);
                const Vec3 along = turn % 2 == 0 ? Vec3(target - eye) : Vec3(0.3, 0.1, -5);
                rays.set(i, (worldFromGrid * (turn % 2 == 0 ? eye : Vec3(target - along))).cast<float>(),
                         (worldFromGrid.linear() * along).cast<float>(), 0, infinity);
            }
            HitBatch hits;
            ASSERT_EQ(caster.beams().sweep(rays, sightHeading, hits).value().packets, 0);
            for (size_t i = 0; i < batchSize; ++i)
                ASSERT_NEAR(hits.distance[i], 1, 1e-6) << turn << " " << i;
        }
    });
}

TEST(Beams, ASmallTriangleThatRecedesGivesTheWeightsOfThePointThatIsHit) {
    TriangleMesh mesh;
    mesh.positions = {{-0.01F, -0.01F, -1}, {0.01F, -0.01F, -1}, {0, 0.03F, -3}};
    mesh.triangles = {{0, 1, 2}};
    const MeshTrees trees(mesh);
    const RayCaster caster({{4, &trees, {}, Affine::Identity(), false}});
    const Vec3f target = mesh.positions[0] * 0.2F + mesh.positions[1] * 0.3F + mesh.positions[2] * 0.5F;
    RayBatch rays;
    rays.count = 2;
    rays.set(0, Vec3f::Zero(), target, 0, infinity);
    rays.set(1, Vec3f::Zero(), {0.009F, 0.025F, -1}, 0, infinity); // through its box, beside it
    onEachInstructionSet([&] {
        HitBatch hits;
        caster.intersect(rays, hits);
        EXPECT_NEAR(hits.distance[0], 1, 1e-5);
        EXPECT_NEAR(hits.u[0], 0.3, 1e-5);
        EXPECT_NEAR(hits.v[0], 0.5, 1e-5);
        EXPECT_EQ(hits.instance[1], noInstance);
    });
}

TEST(Beams, WhatLiesFlushOnAFloorIsSeen) {
    const TriangleMesh mesh = gridMesh(2);
    const MeshTrees trees(mesh);
    const auto flat = [&](uint32_t instance, bool isMesh, double size) -> CastShape {
        const Affine worldFromShape =
            isMesh ? poseAt({-size / 2, -size / 2, 0}) * Eigen::Scaling(size, size, 1.0)
                   : Affine(Eigen::Scaling(size / 2, size / 2, 1.0));
        return {instance, isMesh ? &trees : nullptr, {PrimitiveKind::Plane}, worldFromShape, false};
    };
    const RayBatch rays = raysAtSeams(Affine::Identity(), BeamShape::AngularRange);
    for (const auto& [meshFloor, meshMat] :
         {std::pair(false, true), std::pair(false, false), std::pair(true, true)}) {
        for (const bool matFirst : {false, true}) {
            const CastShape floor = flat(1, meshFloor, 60);
            const CastShape mat = flat(2, meshMat, 2);
            const RayCaster caster(matFirst ? std::vector{mat, floor} : std::vector{floor, mat});
            HitBatch hits;
            caster.intersect(rays, hits);
            EXPECT_EQ(std::ranges::count(hits.instance, 2), batchSize) << meshFloor << meshMat << matFirst;
            EXPECT_NEAR(hits.distance[17], 1, 3e-7);
        }
    }
}

TEST(Beams, LeaveManyLayersToEmbree) {
    TriangleMesh layers;
    for (uint32_t i = 0; i < 400; ++i) {
        const float z = -0.001F * static_cast<float>(i);
        layers.positions.insert(layers.positions.end(), {{-5, -5, z}, {9, -5, z}, {-5, 9, z}});
        layers.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    }
    const MeshTrees trees(layers);
    const RayCaster caster({{4, &trees, {}, Affine::Identity(), false}});
    const RayBatch rays = raysAtSeams(Affine::Identity(), BeamShape::AngularRange);
    HitBatch hits;
    EXPECT_NE(caster.beams().sweep(rays, sightHeading, hits).value().packets, 0);
    caster.intersect(rays, hits);
    EXPECT_EQ(std::ranges::count(hits.instance, 4), batchSize);
    EXPECT_EQ(std::ranges::count(hits.face, 0), batchSize);
}

TEST(Beams, LeaveAMeshOfTinyTrianglesToEmbree) {
    TriangleMesh mesh = gridMesh(140);
    mesh.positions[0].x() = NAN; // which spoils only its own triangles
    const MeshTrees trees(mesh);
    // A slab hides a part of it, so both ways have a share in the answer.
    const RayCaster caster(
        {{4, &trees, {}, Affine::Identity(), false},
         {9, nullptr, {PrimitiveKind::Box}, poseAt({-0.6, 0, 0}) * Eigen::Scaling(1.0, 2.0, 0.05), false}});
    const RayBatch rays = raysAtSeams(Affine::Identity(), BeamShape::AngularRange);
    HitBatch hits;
    EXPECT_NE(caster.beams().sweep(rays, sightHeading, hits).value().packets, 0);
    caster.intersect(rays, hits);
    for (size_t i = 0; i < batchSize; ++i) {
        const bool onSlab = 2 + i % 16 <= 8;
        EXPECT_EQ(hits.instance[i], onSlab ? 9 : 4) << i;
        EXPECT_NEAR(hits.distance[i], onSlab ? 0.99 : 1, 1e-6) << i;
    }
}

} // namespace
} // namespace rigsight
