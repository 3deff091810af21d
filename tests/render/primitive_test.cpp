#include "core/render/raycast/ray_caster.h"

#include <gtest/gtest.h>

#include <random>

namespace rigsight {
namespace {

using Kind = Primitive::Kind;

/// Negative inside, from each shape's definition alone.
double outsideBy(const Primitive& primitive, const Vec3& p) {
    const double across = p.head<2>().norm();
    switch (primitive.kind) {
    case Kind::Box: return p.cwiseAbs().maxCoeff() - 1;
    case Kind::Cylinder: return std::max(across, std::abs(p.z())) - 1;
    case Kind::Cone: return std::max(across - (1 - p.z()) / 2, -1 - p.z());
    default: return std::hypot(across, std::max(0.0, std::abs(p.z()) - primitive.straight)) - 1;
    }
}

class Solids : public testing::TestWithParam<Primitive> {};

TEST_P(Solids, RaysStopWhereTheyFirstEnter) {
    const Affine worldFromShape = poseAt({3, -2, 1}, {0.4, -0.7, 1.1}) * Eigen::Scaling(0.5, 0.8, 0.3);
    const Affine shapeFromWorld = worldFromShape.inverse();
    const RayCaster caster({{5, nullptr, GetParam(), worldFromShape, false}});
    std::mt19937 random(3);
    std::normal_distribution<double> normal;
    const auto anywhere = [&] { return Vec3(normal(random), normal(random), normal(random)); };
    RayBatch rays;
    rays.count = 250; // not a whole number of packets
    for (size_t i = 0; i < rays.count; ++i) {
        // Some run exactly along the shape's own axes.
        const Vec3 along = i % 5 == 0 ? Vec3(Vec3::Unit(static_cast<int>(i % 3)) * (i % 2 == 0 ? 1 : -1))
                                      : anywhere().normalized();
        const Vec3 start = anywhere() * 0.6 - along * 8;
        rays.set(i, (worldFromShape * start).cast<float>(), (worldFromShape.linear() * along).cast<float>(),
                 0, 16);
    }
    HitBatch hits;
    caster.intersect(rays, hits);
    PerRay<bool> blocked;
    caster.findOccluded(rays, blocked);

    int met = 0;
    for (size_t i = 0; i < rays.count; ++i) {
        const Vec3 start = shapeFromWorld * rays.originOf(i).cast<double>().eval();
        const Vec3 along = shapeFromWorld.linear() * rays.directionOf(i).cast<double>();
        double t = 0; // marched: half the measure never oversteps the surface
        while (t < 16 && outsideBy(GetParam(), start + along * t) > 1e-7)
            t += outsideBy(GetParam(), start + along * t) / 2;
        ASSERT_EQ(hits.instance[i], t < 16 ? 5 : noInstance) << i;
        EXPECT_EQ(blocked[i], t < 16) << i;
        if (t < 16) {
            EXPECT_NEAR(hits.distance[i], t, 2e-4) << i;
            const Vec3 point = start + along * t;
            const Vec3 outward = normalOn(GetParam(), hits.barycentricHitOf(i).face, point.cast<float>())
                                     .cast<double>()
                                     .normalized();
            EXPECT_GT(outsideBy(GetParam(), point + outward * 1e-3), 0.99e-3) << i;
            ++met;
        }
    }
    EXPECT_GT(met, 60);
    EXPECT_LT(met, 245);
}

TEST_P(Solids, TrianglesLieOnTheSurfaceAndFaceOut) {
    const TriangleMesh mesh = tessellate(GetParam(), 16);
    for (const Vec3f& position : mesh.positions)
        EXPECT_NEAR(outsideBy(GetParam(), position.cast<double>()), 0, 1e-6);
    for (const auto& [a, b, c] : mesh.triangles)
        EXPECT_GE((mesh.positions[b] - mesh.positions[a])
                      .cross(mesh.positions[c] - mesh.positions[a])
                      .dot(mesh.positions[a]),
                  -1e-6);
}

INSTANTIATE_TEST_SUITE_P(Primitive, Solids,
                         testing::Values(Primitive{Kind::Box}, Primitive{Kind::Sphere},
                                         Primitive{Kind::Cylinder}, Primitive{Kind::Capsule, 0.7F},
                                         Primitive{Kind::Cone}));

} // namespace
} // namespace rigsight
