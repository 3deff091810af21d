// The world that each randomiser makes, examined without rendering it.

#include "core/base/png.h"
#include "core/base/units.h"
#include "core/model/class_names.h"
#include "core/render/assets/assets.h"
#include "core/render/path_tracing/environment_map.h"
#include "core/render/scene.h"
#include "core/render/shading/lighting.h"
#include "core/render/shading/surface.h"
#include "core/scenes/randomiser.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "tests/support/datasets.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

class RandomisedWorlds : public testing::Test {
protected:
    void prepare(const std::string& content, const std::string& randomise, const std::string& more = "") {
        document = openWithProject(scratch, content + rig(sensorXml("s", "camera")),
                                   "randomise: {" + randomise + "}\n" + more);
        randomiser.emplace(document->snapshot().world, document->assets(), *document->world().datasetConfig,
                           std::vector{document->world().sensors.data()});
    }

    SampledScene sample(uint64_t number = 0) { return randomiser->take(number, 0, problems); }

    Pose eyeIn(uint64_t number) {
        const SampledScene scene = sample(number);
        const Sensor& sensor = scene.world->sensors[0];
        return worldFromOpticalOf(sensor, {kindOf(sensor), sensor.settings},
                                  place(*scene.world, scene.overrides));
    }

    /// Expects the values over 100 frames to stay within the range, and to come within a tenth of each end.
    void expectRange(double low, double high, const std::function<double(const SampledScene&)>& valueOf) {
        std::set<double> values;
        for (uint64_t number = 0; number < 100; ++number)
            values.insert(valueOf(sample(number)));
        const double half = (high - low) / 20;
        EXPECT_NEAR(*values.begin(), low + half, half + 1e-6);
        EXPECT_NEAR(*values.rbegin(), high - half, half + 1e-6);
    }

    Scratch scratch;
    Diagnostics problems;
    std::optional<Document> document;
    std::optional<Randomiser> randomiser;
    const std::string cube = prop("cube", "5 1 0.1 0 0 0", boxOf("0.2 0.2 0.2"), "", 1);
    const std::string slab = prop("slab", "0 0 -5 0 0 0", boxOf("1 1 1"));
};

TEST_F(RandomisedWorlds, LightsShareTheIntensityAndFollowWiensLaw) {
    prepare(sun("0 0 -1"), "lights: {count: 3, intensity: 2, elevation: 30deg, colour: 3000, ambient: 0.5}");
    const auto world = sample().world;
    ASSERT_EQ(world->lights.size(), 3U);
    double sum = 0;
    for (const Light& light : world->lights) {
        sum += light.diffuse.mean();
        EXPECT_NEAR(light.direction.z(), -0.5, 1e-9);
        EXPECT_TRUE(light.castsShadows);
        EXPECT_NEAR(std::log(light.diffuse[0] / light.diffuse[2]),
                    14388 * (1 / 0.465 - 1 / 0.61) * (1 / 3000.0 - 1 / 6500.0), 1e-5);
    }
    EXPECT_NEAR(sum, 2, 1e-5);
    EXPECT_NEAR(world->environment.ambient.mean(), 0.5, 1e-6);
}

TEST_F(RandomisedWorlds, APanoramaBecomesLightsThatLightTheFloorAsItDoes) {
    // A Radiance file of 7 by 3 texels, too narrow to be run-length coded. All are 1, but for a red one
    // of 64.
    std::string texels;
    for (int i = 0; i < 21; ++i)
        texels += i == 2 ? "\x80\x02\x02\x87" : "\x80\x80\x80\x81";
    scratch.write("skies/a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 3 +X 7\n" + texels);
    prepare(sun("0 0 -1"), "lights: {folder: skies, count: 2, intensity: 1, ambient: 0}");
    std::set<double> headings;
    for (uint64_t number = 0; number < 10; ++number) {
        const SampledScene scene = sample(number);
        ASSERT_EQ(scene.world->lights.size(), 2U);
        Colour onFloor = scene.world->environment.ambient / pi;
        for (const Light& light : scene.world->lights) {
            EXPECT_LT(light.direction.z(), -0.5) << "the top row is above 30 degrees";
            onFloor -= light.diffuse * lightGain * light.direction.z();
        }
        EXPECT_GT(scene.world->lights[0].diffuse[0], 20 * scene.world->lights[0].diffuse[2]);
        EXPECT_NEAR(luminanceOf(onFloor), lightGain, 1e-4);
        EXPECT_TRUE(onFloor.isApprox(scene.illumination->map.lightOnFloor(), 1e-4F));
        headings.insert(scene.world->lights[0].direction.x());
    }
    EXPECT_GT(*headings.rbegin() - *headings.begin(), 0.5);
}

TEST_F(RandomisedWorlds, APbrTextureTakesTheMapsThatShareItsName) {
    for (uint8_t level = 1;
         const std::string name : {"metal_plate_diff_1k", "metal_plate_nor_gl_1k", "metal_plate_nor_dx_1k",
                                   "metal_plate_rough_1k", "other_metal_1k", "Metal_Plate_Metal_1k"}) {
        const Image<uint8_t> grey(2, 2, level++);
        scratch.write("pbr/" + name + ".png", pngFileOf({2, 2, 1, 1, grey.data()}));
    }
    prepare(cube + slab, "textures: {pbr: pbr}");
    const SampledScene scene = sample();
    const Material& material = scene.world->links[1].visuals[0].material.value();
    const auto levelOf = [&](const std::string& map) {
        return scene.assets->texture(map)->image()[0] & 255U;
    };
    EXPECT_EQ(levelOf(material.albedoMap), 1U);
    std::map<MaterialMap::Role, uint32_t> levels;
    for (const MaterialMap& map : material.maps)
        levels[map.role] = levelOf(map.file);
    using enum MaterialMap::Role;
    EXPECT_EQ(levels, (std::map<MaterialMap::Role, uint32_t>{{Normal, 2}, {Roughness, 4}, {Metalness, 6}}));
    EXPECT_EQ(randomiser->imageFiles().at("randomise/textures/pbr").size(), 6U);
}

TEST_F(RandomisedWorlds, NoWallsShutOutAPhotosDaylight) {
    const auto rooms = [&](const std::string& render) {
        prepare(cube, "scatter: , room: ", "render: {" + render + "}");
        return std::ranges::count(sample().world->models, "room", &Model::name);
    };
    EXPECT_EQ(rooms("photo: true"), 1);
    EXPECT_EQ(rooms("daylight: true"), 1);
    EXPECT_EQ(rooms("photo: true, daylight: true"), 0);
}

TEST_F(RandomisedWorlds, ATintScalesTheColoursOfLabelledModelsOnly) {
    const std::string mesh =
        scratch.write("red.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n");
    prepare(cube + slab + prop("scan", "0 3 0 0 0 0", "<mesh><uri>" + mesh + "</uri></mesh>", "", 2),
            "tint: {brightness: 0.5, channels: 0.5}");
    const SampledScene sampled = sample();
    const Scene plain(document->snapshot().world, place(document->world(), {}), *document->assets());
    const Scene tinted(sampled.world, place(*sampled.world, {}), *sampled.assets);
    ASSERT_TRUE(tinted.instances().at(2).hasVertexColours);
    for (size_t i = 0; const float factor : {0.25F, 1.0F, 0.25F}) {
        EXPECT_TRUE(
            diffuseAt(tinted.instances()[i], {}).isApprox(diffuseAt(plain.instances()[i], {}) * factor))
            << i;
        ++i;
    }
}

TEST_F(RandomisedWorlds, LookalikesOfARepaintedModelAreOfItsMaterial) {
    prepare(cube, "scatter: {count: 1}, distractors: {count: 9, shapes: complex, lookalikes: 1}, colours: "
                  "{material: steel}");
    const auto world = sample().world;
    ASSERT_GT(world->links.size(), 8U);
    for (const Link& link : world->links)
        for (const Visual& part : link.visuals)
            EXPECT_GT(part.material.value().pbr.metalness, 0.5);
}

TEST_F(RandomisedWorlds, TheCameraStaysFarEnoughForTheLargestObjectToFit) {
    prepare(
        cube + prop("twin", "5 2 0.1 0 0 0", boxOf("0.2 0.2 0.2"), "", 1) +
            prop("beam", "5 3 0.1 0 0 0", boxOf("7 0.2 0.2"), "", 2),
        "scatter: {count: 1, centre: [0, 0, 0]}, viewpoint: {look_at: [0, 0, 0], object_size: [0.1, 0.2]}");
    const Sensor& camera = document->world().sensors[0];
    const Calibration lens = lensOf(Config(kindOf(camera), camera.settings))->calibration();
    EXPECT_NEAR(7 * lens.fx / eyeIn(0).translation().norm(), 0.7 * lens.width, 1e-6);
}

TEST_F(RandomisedWorlds, WearCoversTheDistractorsThatHaveNoPrint) {
    const auto plainParts = [&](const std::string& wear) {
        prepare(cube, "scatter: {count: 1}, distractors: {count: 20, shapes: complex, wear: " + wear + "}");
        const auto world = sample().world;
        long count = 0;
        for (const Link& link : world->links)
            if (world->models[link.model].name == "distractor")
                count += std::ranges::count_if(
                    link.visuals, [](const Visual& part) { return part.material.value().albedoMap.empty(); });
        return count;
    };
    EXPECT_GT(plainParts("0"), 20);
    EXPECT_EQ(plainParts("1"), 0);
}

TEST_F(RandomisedWorlds, TheLensAndNoiseChangeFromTheCamerasOwn) {
    const auto numberAt = [](const char* key) {
        return [key](const SampledScene& scene) {
            return std::get<double>(scene.world->sensors[0].settings.at(key));
        };
    };
    prepare("", "lens: {zoom: [1, 2], centre: 4}, noise: {exposure: [-1, 2], vignetting: [0.2, 0.4]}");
    expectRange(100, 200, numberAt("camera/lens/intrinsics/fy"));
    const Config own(kindOf(document->world().sensors[0]), document->world().sensors[0].settings);
    for (const char* key : {"camera/lens/intrinsics/cx", "camera/lens/intrinsics/cy"})
        expectRange(own.number(key) - 4, own.number(key) + 4, numberAt(key));
    expectRange(-1, 2, numberAt("camera/imager/exposure"));
    expectRange(0.2, 0.4, numberAt("camera/imager/vignetting"));
}

TEST_F(RandomisedWorlds, TemperaturesShiftOrAreGivenToLabelledModels) {
    prepare(cube + wallAt(9, heated(350)) + slab,
            "temperatures: {air: [270, 280], shift: 10, objects: [300, 320]}");
    expectRange(270, 280, [](const SampledScene& scene) { return scene.world->environment.temperature; });
    expectRange(300, 320, [](const SampledScene& scene) {
        return scene.world->links[0].visuals[0].heat.value().temperature;
    });
    expectRange(340, 360, [](const SampledScene& scene) {
        return scene.world->links[1].visuals[0].heat.value().temperature;
    });
    EXPECT_FALSE(sample().world->links[2].visuals[0].heat);
}

TEST_F(RandomisedWorlds, JointsTakeStatedRangesOrAShareOfAWholeTurn) {
    const std::string arm =
        "<model name='arm'><link name='a'/><link name='b'/><link name='c'/><link name='d'/>"
        "<joint name='spin' type='revolute'><parent>a</parent><child>b</child></joint>"
        "<joint name='slide' "
        "type='prismatic'><parent>a</parent><child>c</child><axis><limit><lower>1</lower><upper>3</upper></"
        "limit></axis></joint>"
        "<joint name='weld' type='fixed'><parent>a</parent><child>d</child></joint></model>";
    const auto positionOf = [](const char* id) {
        return [id](const SampledScene& scene) { return scene.overrides.jointPositions.at(id); };
    };
    prepare(arm, "joints: {travel: 0.5}");
    expectRange(-pi / 2, pi / 2, positionOf("arm::spin"));
    expectRange(1, 2, positionOf("arm::slide"));
    prepare(arm, "joints: {ranges: {spin: [0.1, 0.3]}}");
    expectRange(0.1, 0.3, positionOf("arm::spin"));
    EXPECT_EQ(sample().overrides.jointPositions.size(), 1U);
    prepare(arm, "joints: {names: [slide]}");
    expectRange(1, 3, positionOf("arm::slide"));
    EXPECT_THAT(failureOf([&] { prepare(arm, "joints: {names: [weld]}"); }).message,
                HasSubstr("'weld' does not turn or slide"));
}

TEST_F(RandomisedWorlds, ColoursGoOnLabelledModelsAndPhotosOnTheScenery) {
    const Image<uint8_t> grey(2, 2, 9);
    const fs::path photo = scratch.write("photos/a.png", pngFileOf({2, 2, 1, 1, grey.data()}));
    prepare(cube + slab, "colours: , textures: {folder: photos}");
    const auto world = sample().world;
    EXPECT_EQ(world->links[0].visuals[0].material.value().albedoMap, "");
    EXPECT_TRUE(world->links[0].visuals[0].material->doubleSided);
    EXPECT_NE(world->links[1].visuals[0].material.value().albedoMap, "");
    expectRange(0.6, 2,
                [](const SampledScene& scene) { return scene.world->links[1].visuals[0].material->mapSize; });
    EXPECT_THAT(randomiser->imageFiles().at("randomise/textures/folder"), testing::ElementsAre(photo));
    prepare(cube + slab, "colours: {share: 0}, backdrops: {folder: photos}");
    EXPECT_FALSE(sample().world->links[0].visuals[0].material);
    EXPECT_TRUE(sample().world->links[1].visuals[0].isShadowCatcher);
    EXPECT_DOUBLE_EQ(sample().world->environment.backdrop.aspect, 0.8);
    EXPECT_NEAR(sample().world->environment.contactShadowRange, 0.1, 1e-6);
}

TEST_F(RandomisedWorlds, ACopyKeepsItsNestedObjectsAndADistractorLosesItsLabel) {
    prepare("<model name='tray'><pose>7 0 0 0 0 1</pose><link name='l'><collision name='c'><geometry>" +
                boxOf("1 1 1") + "</geometry></collision></link>" +
                prop("cup", "0.5 0 0 0 0 0", boxOf("0.2 0.2 0.2"), heated(330), 2) + "</model>" + cube,
            "scatter: {count: 1, pose: any, centre: [0, 0, 3], area: [9, 9]}, distractors: {count: 1, "
            "models: [cube]}");
    const auto world = sample().world;
    ASSERT_EQ(world->models.size(), 7U);
    const Placement placement = place(*world);
    EXPECT_EQ(world->models[5].parent, 4);
    EXPECT_TRUE(
        (placement.worldFromModel[4].inverse() * placement.worldFromModel[5]).isApprox(poseAt({0.5, 0, 0})));
    EXPECT_EQ(world->links[4].collisions.size(), 1U);
    const Visual& cup = world->links[5].visuals.at(0);
    EXPECT_EQ(cup.label, 2);
    EXPECT_EQ(cup.heat.value().temperature, 330);
    const Pose worldFromCup = placement.worldFromLink[5] * cup.linkFromVisual;
    EXPECT_TRUE(worldFromCup.isApprox(placement.worldFromModel[5]));
    EXPECT_NEAR(worldFromCup.translation().z(), 3 + 0.1 * worldFromCup.linear().row(2).lpNorm<1>(), 1e-3);
    EXPECT_FALSE(labelOf(*world, world->links[6], world->links[6].visuals.at(0)));
    EXPECT_TRUE(world->links[1].visuals.empty()) << "the original is taken away";
}

TEST_F(RandomisedWorlds, TheViewpointAimsAtObjectsFromADistanceThatFitsThem) {
    const auto aimsAt = [](const Pose& eye, const Vec3& point) {
        return (eye.inverse() * point).normalized().isApprox(Vec3::UnitZ(), 1e-5);
    };
    prepare(cube, "viewpoint: {wander: 0}");
    const double fitting = 0.1 * std::numbers::sqrt3 * 2 * 100 / std::sqrt(100 * 80);
    for (uint64_t number = 0; number < 20; ++number) {
        EXPECT_TRUE(aimsAt(eyeIn(number), {5, 1, 0.1}));
        EXPECT_NEAR((eyeIn(number).translation() - Vec3(5, 1, 0.1)).norm() / fitting, 1.075, 0.275);
    }
    prepare(cube, "viewpoint: {wander: 0, target: objects}");
    EXPECT_TRUE(aimsAt(eyeIn(0), {5, 1, 0.1}));
    for (const char* target : {"objects", "cube"}) {
        prepare(cube, fmt::format("scatter: {{count: 1, area: [9, 9]}}, viewpoint: {{wander: 0, target: {}}}",
                                  target));
        for (uint64_t number = 0; number < 5; ++number)
            EXPECT_TRUE(
                aimsAt(eyeIn(number), sample(number).world->models.back().worldFromModel.translation()))
                << target;
    }
}

TEST_F(RandomisedWorlds, ContradictorySettingsAreRefused) {
    for (const auto& entry : std::map<std::string, std::string>{
             {"viewpoint: {target: rig}", "carries the camera"},
             {"viewpoint: {min: [0, 0, 0], max: [1, 1, 1], distance: 2}", "is for a shell"},
             {"scatter: {weights: {cube: 0}}", "a weight above 0"}})
        EXPECT_THAT(failureOf([&] { prepare(cube, entry.first); }).message, HasSubstr(entry.second));
}

} // namespace
} // namespace rigsight
