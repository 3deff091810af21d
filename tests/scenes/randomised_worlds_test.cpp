// The world that each randomiser makes, examined without rendering it.

#include "core/base/png.h"
#include "core/base/units.h"
#include "core/model/class_names.h"
#include "core/scenes/randomiser.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "tests/support/datasets.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

class RandomisedWorlds : public testing::Test {
protected:
    void prepare(const std::string& content, const std::string& randomise) {
        document = openWithProject(scratch, content + rig(sensorXml("s", "camera")),
                                   "randomise: {" + randomise + "}");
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
    EXPECT_THAT(randomiser->photoFiles().at("randomise/textures/folder"), testing::ElementsAre(photo));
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
