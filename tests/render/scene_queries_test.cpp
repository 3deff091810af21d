// What a scene holds, and the queries on it: picking, hit buffers, extents of objects and cached passes.

#include "core/base/random/rng.h"
#include "core/base/units.h"
#include "core/render/frame_renderer.h"
#include "core/render/object_extents.h"
#include "core/render/picking.h"
#include "tests/render/plain_world.h"

namespace rigsight {
namespace {

using SceneQueries = PlainWorld;

TEST_F(SceneQueries, EachPrimitiveHasTheBoundsOfItsDimensions) {
    const std::vector<std::pair<Shape, Vec3>> shapes{
        {BoxShape{{2, 4, 6}}, {1, 2, 3}},
        {SphereShape{2}, {2, 2, 2}},
        {EllipsoidShape{{1, 2, 3}}, {1, 2, 3}},
        {CylinderShape{2, 6}, {2, 2, 3}},
        {ConeShape{2, 6}, {2, 2, 3}},
        {CapsuleShape{0.5, 3}, {0.5, 0.5, 2}},
        {PlaneShape{.size = {2, 6}}, {1, 3, 0}},
        {PlaneShape{.normal = {2, 0, 0}, .size = {2, 6}}, {0, 3, 1}}};
    for (const auto& [shape, half] : shapes)
        add(shape);
    const Scene& scene = build();
    for (size_t i = 0; i < shapes.size(); ++i)
        EXPECT_TRUE(spansFrom(tightBounds(scene.instances().at(i), Pose::Identity()), -shapes[i].second,
                              shapes[i].second))
            << i;
}

TEST_F(SceneQueries, WhatHasNoAreaOrIsFullyTransparentIsLeftOut) {
    add(BoxShape{{1, 0, 0}});
    add(SphereShape{0});
    add(PlaneShape{.size = {1, 0}});
    add(BoxShape()).transparency = 1;
    add(BoxShape{{1, 1, 0}});
    add(BoxShape()).transparency = 0.4F;
    add(BoxShape()).transparency = 0.5F;
    std::vector<std::pair<int, bool>> kept;
    for (const Instance& instance : build().instances())
        kept.emplace_back(instance.link, instance.castsShadows);
    EXPECT_EQ(kept, (std::vector<std::pair<int, bool>>{{4, true}, {5, true}, {6, false}}));
}

TEST_F(SceneQueries, ObjectsAreNumberedWithinTheirLabel) {
    for (const ClassId label : {7, 3, 7})
        add(BoxShape()).label = label;
    add(BoxShape());
    world.links[0].visuals.push_back({.shape = SphereShape(), .label = 7});
    const Scene& scene = build();
    std::vector<std::tuple<int, int, int, size_t>> objects;
    for (const LabelledObject& object : scene.objects())
        objects.emplace_back(object.model, object.label, object.number, object.instances.size());
    EXPECT_EQ(objects, (decltype(objects){{0, 7, 1, 2}, {1, 3, 1, 1}, {2, 7, 2, 1}}));
    EXPECT_EQ(scene.instances().back().object, none);
}

TEST_F(SceneQueries, ALightOnALinkMovesWithIt) {
    add(BoxShape(), {1, 0, 0}, {0, 0, pi / 2});
    world.lights.push_back({.link = 0, .parentFromLight = poseAt({2, 0, 0})});
    EXPECT_TRUE(build().lights().at(0).parentFromLight.translation().isApprox(Vec3(1, 2, 0)));
}

TEST_F(SceneQueries, APickGivesTheFirstSurfaceThatIsNotIgnored) {
    const Vec3 eye(640000, 6400000, 0);
    add(BoxShape(), eye + Vec3(2, 0, 0));
    add(SphereShape{1}, eye + Vec3(5, 0.6, 0));
    const Scene& scene = build();
    const Pick box = pickAlong(scene, eye, {3, 0, 0}).value();
    EXPECT_EQ(box.link, 0);
    EXPECT_LT((box.point - eye - Vec3(1.5, 0, 0)).norm(), 1e-5);
    EXPECT_LT((box.normal + Vec3::UnitX()).norm(), 1e-5);
    const Pick ball = pickAlong(scene, eye, {3, 0, 0}, std::array{0}).value();
    EXPECT_EQ(ball.link, 1);
    EXPECT_LT((ball.point - eye - Vec3(4.2, 0, 0)).norm(), 1e-5);
    EXPECT_LT((ball.normal - Vec3(-0.8, -0.6, 0)).norm(), 1e-5);
    EXPECT_FALSE(pickAlong(scene, eye, {3, 0, 0}, std::array{0, 1}));
    EXPECT_FALSE(pickAlong(scene, eye, {-1, 0, 0}));
}

TEST_F(SceneQueries, BoundsHoldTheWantedInstancesInTheGivenFrame) {
    add(BoxShape{{2, 4, 6}}, {10, 0, 0});
    add(BoxShape(), {-50, 0, 0});
    const Scene& scene = build();
    const auto isFirst = [](const Instance& instance) { return instance.link == 0; };
    EXPECT_TRUE(spansFrom(boundsWhere(scene, isFirst), {9, -2, -3}, {11, 2, 3}));
    EXPECT_TRUE(
        spansFrom(boundsWhere(scene, isFirst, poseAt({9, 0, 0}, {0, 0, pi / 2})), {-2, -2, -3}, {2, 0, 3}));
    EXPECT_TRUE(boundsWhere(scene, [](const Instance&) { return false; }).isEmpty());
}

TEST_F(SceneQueries, TightBoundsAreThoseOfTheTrianglesAtAnyAngle) {
    Rng rng(21);
    for (const Shape& shape : std::vector<Shape>{BoxShape{{1, 2, 3}}, EllipsoidShape{{1, 0.5, 0.2}},
                                                 CylinderShape{1, 3}, ConeShape{1, 3}, CapsuleShape{0.5, 2},
                                                 PolylineShape{{{{0, 0}, {2, 0}, {0, 1}}}, 1}})
        for (int round = 0; round < 3; ++round)
            add(shape, Vec3::Ones(), 3 * rng.inCube());
    const Pose frameFromWorld = poseAt({1, 2, 3}, {0.3, 0.2, 0.1});
    for (const Instance& instance : build().instances()) {
        Bounds expected;
        for (const Vec3f& point : trianglesOf(instance, frameFromWorld, 48).positions)
            expected.extend(Vec3(point.cast<double>()));
        // A circle of 48 segments is short of its radius by 0.2%, and a sphere by twice that.
        EXPECT_TRUE(spansFrom(tightBounds(instance, frameFromWorld), expected.min(), expected.max(), 0.008))
            << instance.link;
    }
}

TEST_F(SceneQueries, TheTrianglesOfAMirroredMeshStillFaceTheirNormals) {
    const fs::path file = scratch.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nf 1//1 2//1 3//1\n");
    add(MeshShape{.file = file.string(), .scale = {1, 1, -2}});
    const TriangleMesh mesh = trianglesOf(build().instances().at(0), Pose::Identity());
    const auto [a, b, c] = mesh.triangles.at(0);
    EXPECT_EQ(mesh.normals.at(a), Vec3f(0, 0, -1));
    EXPECT_EQ((mesh.positions[b] - mesh.positions[a]).cross(mesh.positions[c] - mesh.positions[a]),
              Vec3f(0, 0, -1));
}

TEST_F(SceneQueries, AHiddenPartCountsOnlyInTheAmodalExtent) {
    // At 2 m a pixel is 0.1 m wide, so the card spans columns 15 to 24. The nearer one hides all from 22.
    add(BoxShape{{1, 0.6, 0}}, {0, 0, 2}).label = 1;
    add(BoxShape{{1, 1, 0}}, {0.6, 0, 1});
    const Scene& scene = build();
    const View view = viewAlongZ();
    const VisibleExtent visible = visibleExtents(scene, traceView(scene, view)).at(0);
    EXPECT_TRUE(spansFrom(visible.box, {15, 7}, {22, 13}));
    EXPECT_EQ(visible.pixels, 7U * 6);
    const PixelBox whole = amodalBoundingBox(scene, view, scene.objects()[0]);
    EXPECT_TRUE(spansFrom(whole, {15, 7}, {25, 13}, 1e-3));
    Image<uint8_t> mask(40, 20, 9);
    EXPECT_EQ(countUnoccludedPixels(scene, view, scene.objects()[0], whole, &mask), 10U * 6);
    EXPECT_EQ(mask.at(24, 12), 255);
    EXPECT_EQ(mask.at(25, 12), 0);
    EXPECT_EQ(mask.at(32, 12), 9);
}

TEST_F(SceneQueries, BoxesThatReachBehindTheCameraAreClippedAtTheNearLimit) {
    // The bar runs from z = -1 to 3, with x from 0.1 to 0.3 and y from -0.1 to 0.1.
    add(BoxShape{{0.2, 0.2, 4}}, {0.2, 0, 1}).label = 1;
    const Scene& scene = build();
    View view = viewAlongZ();
    view.near = 0.5F;
    const Vec2 low(20 + 20 * 0.1 / 3, 6);
    const Vec2 high(32, 14);
    EXPECT_TRUE(spansFrom(amodalBoundingBox(scene, view, scene.objects()[0]), low, high));
    const auto edges = edgesOfBox(view, poseAt({0.2, 0, 1}), {0.2, 0.2, 4});
    EXPECT_EQ(edges.size(), 8U);
    PixelBox drawn;
    for (const auto& [from, to] : edges)
        drawn.extend(from).extend(to);
    EXPECT_TRUE(spansFrom(drawn, low, high));
    EXPECT_EQ(edgesOfBox(view, poseAt({0, 0, 5}), Vec3::Ones()).size(), 12U);
    EXPECT_TRUE(edgesOfBox(view, poseAt({0, 0, -5}), Vec3::Ones()).empty());
}

TEST_F(SceneQueries, ASurfaceBeforeTheNearLimitIsFlaggedUnlessItIsTheCamerasOwn) {
    add(BoxShape{{9, 9, 0.01}}, {0, 0, 0.05});
    add(BoxShape{{9, 9, 2}}, {0, 0, 3});
    const Scene& scene = build();
    View view = viewAlongZ();
    for (const int link : {0, 1}) {
        view.body = scene.placement().bodyOfLink[link];
        const HitBuffer hits = traceView(scene, view);
        EXPECT_THAT(hits.depth.pixels(), testing::Each(testing::FloatNear(2, 1e-5F)));
        EXPECT_THAT(hits.tooNear.pixels(), testing::Each(link != 0));
    }
    view.far = 1.9F;
    EXPECT_THAT(traceView(scene, view).instance.pixels(), testing::Each(noInstance));
}

TEST_F(SceneQueries, PaintLabelsOnlyTheSurfaceThatItLiesOn) {
    add(BoxShape{{9, 9, 0}}, {0, 0, 2});
    add(BoxShape{{1, 1, 0}}, {-1, 0, 2}).isPaint = true;
    add(BoxShape{{1, 1, 0}}, {1, 0, 1.9}).isPaint = true;
    FrameRenderer renderer(build());
    const View view = viewAlongZ();
    EXPECT_THAT(renderer.hits(view)->instance.pixels(), testing::Each(0U));
    EXPECT_EQ(renderer.labelledHits(view)->instance.at(10, 10), 1U);
    EXPECT_EQ(renderer.labelledHits(view)->instance.at(30, 10), 0U);
}

TEST_F(SceneQueries, PassesAreSharedOnlyBetweenEqualViewsAndOptions) {
    add(BoxShape(), {0, 0, 2});
    FrameRenderer renderer(build());
    const auto hits = renderer.hits(viewAlongZ());
    std::vector<View> others(5, viewAlongZ());
    others[0].near = 0.2F;
    others[1].far = 50;
    others[2].visibilityMask = 1;
    others[3].body = 0;
    others[4].worldFromOptical = poseAt({0, 0, 1e-6});
    for (const View& other : others)
        EXPECT_NE(renderer.hits(other), hits);
    EXPECT_EQ(renderer.hits(viewAlongZ()), hits);
    EXPECT_EQ(renderer.labelledHits(viewAlongZ()), hits);
    const auto image = renderer.colour(viewAlongZ(), {});
    EXPECT_NE(renderer.colour(viewAlongZ(), {.antiAliased = false}), image);
    EXPECT_EQ(renderer.colour(viewAlongZ(), {}), image);
    EXPECT_EQ(*renderer.once<int>(viewAlongZ(), [] { return 1; }), 1);
    EXPECT_EQ(*renderer.once<int>(viewAlongZ(), [] { return 2; }), 1);
    EXPECT_EQ(*renderer.once<int>(others[0], [] { return 3; }), 3);
}

} // namespace
} // namespace rigsight
