// The linear light that the colour pass gives for texture wrapping, alpha, backdrops and contact shadows.

#include "core/base/png.h"
#include "core/base/units.h"
#include "core/render/passes/colour_pass.h"
#include "core/render/shading/integrator.h"
#include "tests/render/plain_world.h"
#include "tests/support/instruction_sets.h"

namespace rigsight {
namespace {

class SurfaceColour : public PlainWorld {
protected:
    SurfaceColour() { world.environment.background = Colour::Zero(); }

    /// Writes an image of RGBA values.
    std::string png(int width, const std::vector<uint8_t>& values) const {
        const int height = static_cast<int>(values.size()) / 4 / width;
        return scratch.write("t.png", pngFileOf({width, height, 4, 1, values.data()})).string();
    }

    /// An image that is red on its left and green on its right.
    std::string redAndGreen(uint8_t leftAlpha = 255) const {
        return png(4, {255, 0, 0, leftAlpha, 255, 0, 0, leftAlpha, 0, 255, 0, 255, 0, 255, 0, 255});
    }

    /// Adds an unlit quad that fills the view at 1 m. Its u runs from -1 to 3, which is 10 pixels for each
    /// unit.
    Material& addQuad(const std::string& texture) {
        const fs::path file = scratch.write("quad.obj", "v -1 -1 0\nv -1 1 0\nv 1 1 0\nv 1 -1 0\n"
                                                        "vt -1 0.5\nvt 3 0.5\nf 1/1 2/1 3/2 4/2\n");
        return add(MeshShape{.file = file.string()}, {0, 0, 1})
            .material.emplace(Material{.diffuse = Colour::Ones(), .lit = false, .albedoMap = texture});
    }

    Image<Colour> render() {
        const Scene& scene = build();
        return renderLinearRgb(scene, viewAlongZ(), traceView(scene, viewAlongZ()), {.antiAliased = false},
                               1);
    }

    /// Returns the initial of the pure colour at every fifth pixel of a row; `-` for black, and `?` for a
    /// mix.
    std::string stripes() {
        const Image<Colour> image = render();
        std::string initials;
        for (int x = 2; x < image.width(); x += 5) {
            const Colour& colour = image.at(x, 10);
            const auto near = [&](const Colour& wanted) {
                return (colour - wanted).abs().maxCoeff() < 0.01F;
            };
            if (near(Colour::Zero()))
                initials += '-';
            else if (near({1, 0, 0}))
                initials += 'r';
            else
                initials += near({0, 1, 0}) ? 'g' : '?';
        }
        return initials;
    }
};

TEST_F(SurfaceColour, ATextureRepeatsClampsOrMirrors) {
    Material& material = addQuad(redAndGreen());
    EXPECT_EQ(stripes(), "rgrgrgrg");
    material.wrap[0] = Material::Wrap::Clamp;
    EXPECT_EQ(stripes(), "rrrggggg");
    material.wrap[0] = Material::Wrap::Mirror;
    EXPECT_EQ(stripes(), "grrggrrg");
}

TEST_F(SurfaceColour, AlphaCutsHolesOrBlends) {
    Material& material = addQuad(redAndGreen(102));
    EXPECT_EQ(stripes(), "-g-g-g-g");
    material.alphaCutoff = 0.3F;
    EXPECT_EQ(stripes(), "rgrgrgrg");
    material.blendsByAlpha = true;
    world.environment.background = {0, 0, 1};
    EXPECT_TRUE(render().at(2, 10).isApprox(Colour(0.4F, 0, 0.6F), 0.01F));
}

TEST_F(SurfaceColour, AnEmissiveMapMultipliesTheEmittedColour) {
    addQuad("") = {.diffuse = Colour::Zero(), .emissive = {0, 1, 1}, .emissiveMap = redAndGreen()};
    EXPECT_EQ(stripes(), "-g-g-g-g");
}

TEST_F(SurfaceColour, ABoxMappedTextureIsMirroredAlongTheWorldsAxes) {
    // The image is 1 m wide, which is 20 pixels, and is centred on the world's origin.
    Material& material = addQuad(redAndGreen());
    material.mapSize = 1;
    EXPECT_EQ(stripes(), "rrrrgggg");
    material.mapSize = 0.5F;
    EXPECT_EQ(stripes(), "ggrrggrr");
    material.mapTurn = static_cast<float>(pi);
    EXPECT_EQ(stripes(), "rrggrrgg");
}

TEST_F(SurfaceColour, ABackdropIsCroppedShiftedAndMirrored) {
    Backdrop& backdrop = world.environment.backdrop;
    backdrop = {.photo = redAndGreen(), .aspect = 0.25};
    world.models.push_back({.heat = Temperature{.signature = backdrop.photo}}); // has the image loaded
    EXPECT_EQ(stripes(), "rrr??ggg");
    backdrop.mirrored = true;
    EXPECT_EQ(stripes(), "ggg??rrr");
    backdrop.crop = 0.25;
    backdrop.shift = {1, 0};
    EXPECT_EQ(stripes(), "gggggggg");
    backdrop.shift = {-1, 0};
    EXPECT_EQ(stripes(), "rrrrrrrr");
}

TEST_F(SurfaceColour, AShadowCatcherDarkensTheBackdropByTheShareOfLightThatItLoses) {
    world.environment.backdrop.photo = png(1, {255, 255, 255, 255});
    world.models.push_back({.heat = Temperature{.signature = world.environment.backdrop.photo}});
    world.environment.ambient = Colour::Constant(0.2F * static_cast<float>(pi));
    world.lights.push_back(
        {.type = Light::Type::Directional, .direction = Vec3::UnitZ(), .castsShadows = true});
    add(BoxShape{{9, 9, 0.1}}, {0, 0, 2}).isShadowCatcher = true;
    add(BoxShape{{9, 9, 0.1}}, {4.5, 0, -1});
    const Image<Colour> image = render();
    EXPECT_NEAR(image.at(10, 10)[0], 1, 1e-4);
    EXPECT_NEAR(image.at(30, 10)[0], 0.2 / (0.2 + 0.8), 1e-4);
}

TEST_F(SurfaceColour, ContactShadowsDarkenOnlyWithinTheirRange) {
    world.environment.ambient = Colour::Constant(static_cast<float>(pi));
    add(BoxShape{{90, 90, 2}}, {0, 0, 3}).material = Material{.diffuse = Colour::Ones()};
    add(BoxShape{{1, 3, 1}}, {-0.5, 0, 1.5});
    EXPECT_NEAR(render().at(20, 10)[0], 1, 1e-5);
    world.environment.contactShadowRange = 0.5F;
    const Image<Colour> image = render();
    for (int y = 0; y < 20; ++y) {
        // The block fills at most half of the sky of the floor beside it.
        EXPECT_THAT(image.at(20, y)[0], testing::AllOf(testing::Gt(0.45F), testing::Lt(0.9F)));
        EXPECT_NEAR(image.at(25, y)[0], 1, 1e-5);
    }
}

TEST_F(SurfaceColour, InterpolatedContactShadowsFollowTheDistanceFromAWall) {
    constexpr double reach = 1.8; // 18 pixels, which is enough for the coarse grid
    world.environment.ambient = Colour::Constant(static_cast<float>(pi));
    world.environment.contactShadowRange = reach;
    add(BoxShape{{90, 90, 2}}, {0, 0, 3}).material = Material{.diffuse = Colour::Ones()};
    add(BoxShape{{1, 12, 1.8}}, {-0.5, 0, 1.1});
    std::vector<Image<Colour>> images;
    onEachInstructionSet([&] { images.push_back(render()); });
    for (int x = 25; x < 38; ++x) {
        // The mean over rays that rise by 0.1 to 0.95 at every bearing. A hit takes up to 0.9 of a ray's
        // light.
        const double gap = (x - 19.5) / 10;
        double shade = 0;
        for (int step = 0; step < 50; ++step)
            for (int bearing = -89; bearing < 90; bearing += 2) {
                const double towardsWall =
                    std::cos(std::asin(0.1 + 0.017 * (step + 0.5))) * std::cos(bearing * degree);
                shade += 0.9 * std::max(0.0, 1 - gap / towardsWall / reach) / 50 / 180;
            }
        for (const Image<Colour>& image : images)
            for (int y = 2; y < 18; ++y)
                EXPECT_NEAR(image.at(x, y)[0], 1 - shade, 0.03) << x << ", " << y;
    }
}

TEST_F(SurfaceColour, TracingAndShadingInOnePassGivesTheSameImage) {
    addQuad(redAndGreen());
    add(SphereShape{0.1}, {0.1, 0, 0.5});
    const Scene& scene = build();
    const HitBuffer before = traceView(scene, viewAlongZ());
    HitBuffer hits;
    const Image<Rgb8> image = traceAndRenderColour(scene, viewAlongZ(), hits, {});
    EXPECT_TRUE(std::ranges::equal(image.pixels(), renderColour(scene, viewAlongZ(), before, {}).pixels()));
    EXPECT_TRUE(std::ranges::equal(hits.depth.pixels(), before.depth.pixels()));
}

TEST_F(SurfaceColour, AnUnknownIntegratorIsRefused) {
    const Scene& scene = build();
    const Diagnostic failure = failureOf(
        [&] { integrate(scene, viewAlongZ(), traceView(scene, viewAlongZ()), {.integrator = "photon"}, 1); });
    EXPECT_EQ(failure.code, "value-invalid");
    EXPECT_THAT(failure.message, testing::HasSubstr("'photon'"));
}

} // namespace
} // namespace rigsight
