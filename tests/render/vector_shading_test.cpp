// What is worked out for many rays at once, against the plain code for one.

#include "core/render/assets/assets.h"
#include "core/render/object_extents.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/scene.h"
#include "core/render/shading/lighting.h"
#include "core/render/shading/surface.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/worlds.h"

#include <random>

namespace rigsight {
namespace {

VectorPerRay whiteRays() {
    VectorPerRay colour;
    for (PerRay<float>& channel : colour)
        channel.fill(1);
    return colour;
}

TEST(TextureRuns, EveryLevelComesBackAsItself) {
    Image<Texture::Texel> ramp(256, 1);
    PerRay<float> u;
    const PerRay<float> zeros{};
    for (uint32_t level = 0; level < 256; ++level) {
        ramp[level] = level | (255 - level) << 8U | level / 2 << 16U;
        u[level] = (static_cast<float>(level) + 0.5F) / 256;
    }
    const Texture texture(std::move(ramp));
    onEachInstructionSet([&] {
        VectorPerRay colour = whiteRays();
        multiplyByTexture(texture, {0, batchSize}, u, zeros, zeros, colour);
        for (size_t level = 0; level < 256; ++level) {
            ASSERT_NEAR(srgbLevel(colour[0][level]), level, 0.1);
            ASSERT_NEAR(srgbLevel(colour[1][level]), 255 - level, 0.1);
            ASSERT_NEAR(srgbLevel(colour[2][level]), level >> 1U, 0.1);
        }
    });
}

TEST(TextureRuns, GiveWhatSingleSamplesGiveAndLeaveOtherRaysAlone) {
    std::mt19937 random(5);
    std::uniform_real_distribution<float> anywhere(-2, 2);
    for (const bool repeats : {true, false}) {
        Image<Texture::Texel> image(13, 32);
        for (Texture::Texel& texel : image.pixels())
            texel = random() | 0x404040U; // near black, a 256th of a texel is many levels
        const Texture texture(std::move(image), repeats);
        PerRay<float> u;
        PerRay<float> v;
        PerRay<float> area;
        for (size_t i = 0; i < batchSize; ++i) {
            u[i] = anywhere(random);
            v[i] = anywhere(random);
            area[i] = std::pow(20.0F, anywhere(random)) / 100;
        }
        u[7] = area[8] = NAN;
        area[9] = infinity;
        onEachInstructionSet([&] {
            VectorPerRay colour = whiteRays();
            multiplyByTexture(texture, {3, 250}, u, v, area, colour);
            for (size_t i = 0; i < batchSize; ++i) {
                const Texture::Texel expected =
                    i < 3 || i >= 250 ? ~0U : texture.sample({u[i], v[i]}, area[i]);
                for (size_t channel = 0; channel < 3;
                     ++channel) // a single sample rounds at each of three steps
                    ASSERT_NEAR(srgbLevel(colour[channel][i]), expected >> 8 * channel & 255U, 2.5) << i;
            }
        });
    }
}

class EachShape : public testing::TestWithParam<const char*> {
protected:
    const Scratch scratch;
    const Document document = openText(
        scratch,
        worldOf(prop("thing", "3 0.6 -0.3 0.4 1.9 0.7", GetParam(),
                     "<material><diffuse>1 1 1 1</diffuse><double_sided>true</double_sided></material>", 1) +
                rig(sensorXml("s", "camera"))));
    const Assets assets;
    const Scene scene{document.snapshot().world, place(document.world()), assets};
    const Sensor& sensor = document.world().sensors.at(0);
    const View view = viewOf(sensor, {kindOf(sensor), sensor.settings}, scene.placement());
};

TEST_P(EachShape, SurfacesHaveThePrimitivesNormalsAndTextureCoordinates) {
    Instance instance = scene.instances().at(0);
    instance.albedo = std::make_shared<const Texture>(Image<Texture::Texel>(1, 1, 0));
    instance.material.doubleSided = false;
    std::mt19937 random(2);
    std::normal_distribution<double> normal;
    RayBatch rays;
    rays.count = batchSize;
    for (size_t i = 0; i < batchSize; ++i) {
        const Vec3 from = Vec3(normal(random), normal(random), normal(random)).normalized() * 9;
        const Vec3 to(normal(random) / 20, normal(random) / 20, 0);
        rays.set(i, (instance.worldFromShape * from).cast<float>(),
                 (instance.worldFromShape.linear() * (to - from)).cast<float>(), 0, infinity);
    }
    HitBatch hits;
    scene.caster(UINT32_MAX).intersect(rays, hits);
    onEachInstructionSet([&] {
        SurfaceBatch surfaces;
        findSurfaces(instance, {0, batchSize}, rays, hits, surfaces);
        for (size_t i = 0; i < batchSize; ++i) {
            ASSERT_EQ(hits.instance[i], 0);
            const Vec3f point =
                instance.shapeFromScene * (rays.originOf(i) + rays.directionOf(i) * hits.distance[i]);
            const Vec3f outward = instance.shapeFromScene.linear().transpose() *
                                  normalOn(instance.primitive, hits.face[i], point);
            ASSERT_LT((vectorAt(surfaces.normal, i) - outward.normalized()).norm(), 1e-4) << i;
            ASSERT_LT(
                (Vec2f(surfaces.u[i], surfaces.v[i]) - uvOn(instance.primitive, hits.face[i], point)).norm(),
                1e-4)
                << i;
        }
    });
}

TEST_P(EachShape, TheFullBoxIsThatOfAFineMesh) {
    PixelBox expected;
    for (const Vec3f& point :
         trianglesOf(scene.instances().at(0), view.worldFromOptical.inverse(), 200).positions)
        expected.extend(Vec2(point.cast<double>().hnormalized() * 100 + Vec2(50, 40)));
    const PixelBox box = amodalBoundingBox(scene, view, scene.objects().at(0));
    EXPECT_LT((box.min() - expected.min()).norm(), 0.01);
    EXPECT_LT((box.max() - expected.max()).norm(), 0.01);
}

INSTANTIATE_TEST_SUITE_P(Primitives, EachShape,
                         testing::Values("<box><size>0.5 0.8 1.1</size></box>",
                                         "<ellipsoid><radii>0.2 0.5 0.9</radii></ellipsoid>",
                                         "<cylinder><radius>0.3</radius><length>1.2</length></cylinder>",
                                         "<cone><radius>0.5</radius><length>1.2</length></cone>",
                                         "<capsule><radius>0.3</radius><length>0.9</length></capsule>",
                                         "<plane><normal>0 0 1</normal><size>1 2</size></plane>"));

} // namespace
} // namespace rigsight
