#include "core/datasets/files/image_files.h"
#include "core/render/assets/assets.h"
#include "core/render/object_extents.h"
#include "core/scenes/randomiser.h"
#include "core/scenes/resting_poses.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "tests/support/datasets.h"

namespace rigsight {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;

TriangleMesh blockOf(const Vec3f& half, const Vec3f& middle = Vec3f::Zero()) {
    TriangleMesh mesh = tessellate({Primitive::Kind::Box}, 4);
    for (Vec3f& position : mesh.positions)
        position = position.cwiseProduct(half) + middle;
    return mesh;
}

TEST(RestingPoses, ABlockLiesOnEachFaceByItsSolidAngleOverItsHeight) {
    const Vec3 half(1, 2, 4);
    Vec3 expected;
    for (int axis = 0; axis < 3; ++axis)
        expected[axis] = std::atan(half.prod() / half[axis] / (half[axis] * half.norm())) / half[axis];
    const std::vector<RestingPose> poses =
        convexSolidOf(blockOf(half.cast<float>(), {7, 0, -3})).restingPoses;
    ASSERT_EQ(poses.size(), 6);
    for (const RestingPose& pose : poses) {
        int axis = 0;
        EXPECT_NEAR(pose.down.cwiseAbs().maxCoeff(&axis), 1, 1e-9);
        EXPECT_NEAR(pose.chance, expected[axis] / expected.sum() / 2, 1e-6);
    }
}

TEST(RestingPoses, ALeaningBlockNeverStandsOnItsEnds) {
    TriangleMesh mesh = blockOf({1, 1, 4});
    for (Vec3f& position : mesh.positions)
        position.x() += position.z() / 2; // its weight is 2 to the side of the middle of its foot
    const std::vector<RestingPose> poses = convexSolidOf(mesh).restingPoses;
    EXPECT_EQ(poses.size(), 4);
    for (const RestingPose& pose : poses)
        EXPECT_LT(std::abs(pose.down.z()), 0.5);
}

class Randomising : public testing::Test {
protected:
    void prepare(const std::string& content, const std::string& randomise) {
        document = openWithProject(scratch, content, "randomise:\n" + randomise);
        randomiser.emplace(document->snapshot().world, document->assets(), *document->world().datasetConfig,
                           std::vector{document->world().sensors.data()});
    }
    Frame frame(uint64_t number) {
        take = randomiser->take(number, 0, problems);
        return {take.world, *take.assets, take.overrides, {}};
    }
    Measurement annotated(uint64_t number) {
        Frame own = frame(number);
        return own.measure(take.world->sensors.at(0));
    }
    Pose cameraIn(uint64_t number) {
        const auto scene = frame(number).scene();
        const Sensor& sensor = take.world->sensors[0];
        return worldFromOpticalOf(sensor, {kindOf(sensor), sensor.settings}, scene->placement());
    }

    Scratch scratch;
    Diagnostics problems;
    std::optional<Document> document;
    std::optional<Randomiser> randomiser;
    SampledScene take;
    const std::string table = prop("table", "1 2 0.4 0 0 0", boxOf("2 1.6 0.8")) +
                              prop("lamp", "1 2 1 0 0 0", boxOf("0.3 0.3 0.4"));
    const std::string blocks = prop("brick", "9 0 0 0 0 0", boxOf("0.3 0.15 0.1"), "", 1) +
                               prop("tile_1", "9 1 0 0 0 0", boxOf("0.2 0.2 0.05"), "", 2) +
                               prop("tile_2", "9 2 0 0 0 0", boxOf("0.1 0.1 0.1"), "", 2);
    const std::string camera = rig(sensorXml("s", "camera", "", "<pose>0.1 0.2 0.3 0 0.2 0.4</pose>"));
};

TEST_F(Randomising, ScatteredThingsRestOnTheSurfaceAndTouchNothing) {
    prepare(
        table + blocks + camera,
        "  scatter: {surface: table, count: 12, area: [5, 5]}\n  distractors: {count: 4, size: [0.1, 0.2]}");
    for (uint64_t number = 0; number < 40; ++number) {
        const auto scene = frame(number).scene();
        ASSERT_EQ(scene->objects().size(), 12);
        ASSERT_EQ(scene->instances().size(), 18);
        for (const Instance& one : std::span(scene->instances()).subspan(2)) {
            const Bounds bounds = tightBounds(one, Pose::Identity());
            EXPECT_NEAR(bounds.min().z(), 0.8, 1e-3);
            EXPECT_TRUE(Bounds(Vec3(-0.003, 1.197, 0), Vec3(2.003, 2.803, 2)).contains(bounds));
            if (one.object == none)
                continue;
            EXPECT_NEAR(one.worldFromShape.rotation().row(2).cwiseAbs().maxCoeff(), 1, 1e-6); // on a face
            for (const Instance& other : scene->instances())
                for (const Vec3f& corner : trianglesOf(other, Pose::Identity()).positions)
                    ASSERT_TRUE(&one == &other ||
                                (one.shapeFromScene * corner).cwiseAbs().head<3>().maxCoeff() > 0.999)
                        << number;
        }
    }
    EXPECT_TRUE(problems.empty());
}

TEST_F(Randomising, APileRestsInItsBinWithNothingSunkIn) {
    prepare(prop("floor", "0 0 -0.5 0 0 0", boxOf("9 9 1")) +
                prop("cube", "9 0 0 0 0 0", boxOf("0.1 0.1 0.1"), "", 1) + camera,
            "  scatter: {surface: floor, count: 14, area: [0.35, 0.35], piles: 1, container: bin}");
    for (uint64_t number = 0; number < 4; ++number) {
        const auto scene = frame(number).scene();
        ASSERT_EQ(scene->objects().size(), 14);
        std::vector<Vec3> centres;
        for (const LabelledObject& object : scene->objects()) {
            const Bounds bounds = tightBounds(scene->instances()[object.instances[0]], Pose::Identity());
            EXPECT_GT(bounds.min().z(), -0.003);
            for (const Vec3& other : centres)
                EXPECT_GT((other - bounds.center()).norm(), 0.097);
            centres.emplace_back(bounds.center());
        }
        // The floor holds nine, and none floats: each touches the floor, a wall or another cube.
        EXPECT_GT(std::ranges::max(centres, {}, [](const Vec3& centre) { return centre.z(); }).z(), 0.09);
        for (const Vec3& centre : centres)
            EXPECT_TRUE(centre.z() < 0.09 || centre.head<2>().cwiseAbs().maxCoeff() > 0.085 ||
                        std::ranges::any_of(centres, [&](const Vec3& other) {
                            return other.z() < centre.z() && (other - centre).norm() < 0.175;
                        }));
    }
    const Pose first = frame(1).scene()->placement().worldFromModel.at(5);
    EXPECT_EQ(frame(1).scene()->placement().worldFromModel.at(5).matrix(), first.matrix());
}

TEST_F(Randomising, ClutterDoesNotShrinkAnObjectOfAStatedSize) {
    for (const int distractors : {0, 200}) {
        prepare(prop("ball", "9 0 0 0 0 0", "<sphere><radius>0.1</radius></sphere>", "", 1) + camera,
                fmt::format("  scatter: {{count: 1}}\n  distractors: {{count: {}}}\n  viewpoint: {{target: "
                            "objects, object_size: 0.1}}",
                            distractors));
        const Vec3 eye = cameraIn(0).translation();
        const auto scene = frame(0).scene();
        // With a focal length of one width, 0.2 m is a tenth of the width at 2 m.
        EXPECT_NEAR(
            (scene->placement().worldFromModel[scene->objects().at(0).model].translation() - eye).norm(), 2,
            0.01);
    }
}

TEST_F(Randomising, LookalikesHaveAnObjectsColourAndNoLabel) {
    prepare(prop("brick", "9 0 0 0 0 0", boxOf("0.3 0.15 0.1"), coloured("0.7 0.1 0.2 1"), 1) + camera,
            "  scatter: {count: 1}\n  distractors: {count: 6, shapes: complex, lookalikes: 1}");
    const auto scene = frame(0).scene();
    EXPECT_EQ(scene->objects().size(), 1);
    EXPECT_GT(scene->instances().size(), 12);
    for (const Instance& instance : scene->instances())
        EXPECT_TRUE(instance.material.diffuse.isApprox(Colour(0.7F, 0.1F, 0.2F)));
}

TEST_F(Randomising, ARoomHidesTheSkyAndNeverTheObjects) {
    const std::string settings =
        "  scatter: {surface: floor, count: 3}\n  viewpoint: {elevation: [5deg, 20deg], distance: [1, 3]}\n";
    const std::string content =
        prop("floor", "0 0 -0.5 0 0 0", boxOf("90 90 1")) + blocks + rig(sensorXml("s", "boundingbox"));
    for (uint64_t number = 0; number < 12; ++number) {
        prepare(content, settings);
        const size_t unhidden = annotated(number).get<BoxesReading>("boxes").boxes.size();
        prepare(content, settings + "  room: {furniture: 30}");
        EXPECT_EQ(annotated(number).get<BoxesReading>("boxes").boxes.size(), unhidden);
        EXPECT_EQ(std::ranges::count(take.world->models, "room", &Model::name), 1);
    }
}

TEST_F(Randomising, ThingsLeanWithASlopeAndACrowdIsReported) {
    prepare(prop("ramp", "0 0 0 0.3 0 0", boxOf("1 1 0.2")) + blocks + camera,
            "  scatter: {surface: ramp, count: 100, pose: upright}");
    const auto scene = frame(0).scene();
    const Pose rampFromWorld = poseAt(Vec3::Zero(), {0.3, 0, 0}).inverse();
    ASSERT_GT(scene->objects().size(), 5);
    for (const Instance& instance : std::span(scene->instances()).subspan(1))
        EXPECT_NEAR(tightBounds(instance, rampFromWorld).min().z(), 0.1, 1e-3);
    EXPECT_THAT(textsOf(problems), testing::ElementsAre(HasSubstr("[scatter-crowded]")));
}

TEST_F(Randomising, WithNoSurfaceThingsLieWhereTheCameraLooks) {
    prepare(blocks + rig(sensorXml("s", "boundingbox", "", "<pose>30 -4 2 0 0.8 2</pose>")),
            "  scatter: {count: 4}");
    for (uint64_t number = 0; number < 5; ++number)
        EXPECT_EQ(annotated(number).get<BoxesReading>("boxes").boxes.size(), 4);
}

TEST_F(Randomising, ClassesWeightsAndEmptyFramesComeInTheirShares) {
    const auto tally = [&](const std::string& more) {
        prepare(blocks + camera, "  empty: 0.2\n  scatter: {count: 2, area: [9, 9], " + more + "}");
        std::array<double, 3> counts{};
        for (uint64_t number = 0; number < 500; ++number) {
            const auto scene = frame(number).scene();
            counts[0] += scene->objects().empty() ? 1 : 0;
            for (const LabelledObject& object : scene->objects())
                ++counts.at(object.label);
        }
        return counts;
    };
    EXPECT_THAT(tally(""), testing::Pointwise(testing::DoubleNear(10), {100.0, 400.0, 400.0}));
    EXPECT_THAT(tally("balance: models"),
                testing::Pointwise(testing::DoubleNear(10), {100.0, 800.0 / 3, 1600.0 / 3}));
    EXPECT_THAT(tally("weights: {brick: 3}"),
                testing::Pointwise(testing::DoubleNear(10), {100.0, 600.0, 200.0}));
}

TEST_F(Randomising, TheCameraItselfIsOnTheShellOrInTheBoxAndAimsAtTheTarget) {
    prepare(table + camera, "  viewpoint: {target: lamp, distance: [2, 3], elevation: [30deg, 40deg], "
                            "azimuth: [0, 90deg], roll: 0, wander: 0}");
    for (uint64_t number = 0; number < 30; ++number) {
        const Pose eye = cameraIn(number);
        const Vec3 offset = eye.translation() - Vec3(1, 2, 1);
        EXPECT_THAT(offset.norm(), AllOf(Ge(2), Le(3)));
        EXPECT_THAT(std::asin(offset.normalized().z()) / degree, AllOf(Ge(30), Le(40)));
        EXPECT_GE(offset.minCoeff(), 0);
        EXPECT_LT((eye.linear().col(2) + offset.normalized()).norm() + std::abs(eye.linear()(2, 0)), 1e-9);
    }
    prepare(table + camera,
            "  viewpoint: {shape: box, min: [0, 1.5, 0.3], max: [0.5, 2, 1.3], look_at: [5, 0, 0]}");
    for (uint64_t number = 0; number < 30; ++number) // the table fills its lower half
        EXPECT_TRUE(Bounds(Vec3(0, 1.5, 0.8), Vec3(0.5, 2, 1.3)).contains(cameraIn(number).translation()));
}

TEST_F(Randomising, ABackdropKeepsItsColoursAndGainsOnlyShadows) {
    Image<Rgb8> photo(200, 160, {200, 100, 50});
    std::fill_n(photo.data(), photo.size() / 2, Rgb8{20, 60, 220});
    scratch.write("photos/a.png", encodePng({.pixels = share(std::move(photo))}));
    scratch.write("photos/b.jpg", "not a photo");
    // From straight above, with the sun from the side at 45°: the shadow lies from 0.2 to 0.4 m to the right.
    prepare(prop("floor", "0 0 -3.5 0 0 0", boxOf("9 9 1")) +
                prop("block", "-0.6 0 -2.9 0 0 0", boxOf("0.4 0.4 0.2"), glowing("0 1 0"), 1) +
                sun("0 -1 -1") + "<scene><ambient>1 1 1</ambient></scene>" +
                rig(sensorXml("s", "camera", "", "<pose>0 0 0 0 1.5707963268 0</pose>")),
            "  backdrops: {folder: photos}");
    for (uint64_t number = 0; number < 4; ++number) {
        const Measurement measurement = annotated(number);
        const Image<Rgb8>& image = imageOf<Rgb8>(measurement, "rgb");
        EXPECT_EQ(image.at(90, 2), (Rgb8{20, 60, 220}));
        EXPECT_EQ(image.at(5, 77), (Rgb8{200, 100, 50}));
        EXPECT_EQ(image.at(50, 61).g, 255);
        // The sun's share goes, and beside the block a little of the rest.
        const double kept = (1 / pi) / (1 / pi + 0.8 * std::sqrt(0.5));
        const auto inShadow = [&](double more) {
            return srgbLevel(std::pow((200 / 255.0 + 0.055) / 1.055, 2.4) * kept * more);
        };
        EXPECT_THAT(image.at(61, 60).r, AllOf(Le(inShadow(1) + 1), Ge(inShadow(0.7))));
        double beside = 0;
        for (int y = 68; y < 70; ++y)
            for (int x = 45; x < 55; ++x)
                beside += image.at(x, y).r / 20.0;
        EXPECT_LT(beside, 195);
    }
    EXPECT_THAT(textsOf(problems), testing::ElementsAre(HasSubstr("b.jpg: warning: the photo is skipped")));
}

TEST_F(Randomising, NumbersStayInTheirRangesAndReachTheReadings) {
    prepare(wallAt(2, heated(300)) + rig(sensorXml("s", "thermal")),
            "  lens: {zoom: [1.5, 2], k1: [-0.2, -0.1]}\n  temperatures: {shift: 5}");
    std::set<int> levels;
    for (uint64_t number = 0; number < 20; ++number) {
        const Measurement measurement = annotated(number);
        EXPECT_THAT(numbersIn(measurement, "camera_info", "K")[0], AllOf(Ge(150), Le(200)));
        EXPECT_THAT(numbersIn(measurement, "camera_info", "D")[0], AllOf(Ge(-0.2), Le(-0.1)));
        EXPECT_NEAR(*levels.insert(imageOf<uint16_t>(measurement, "thermal").at(50, 40)).first, 30000, 500);
    }
    EXPECT_GT(*levels.rbegin() - *levels.begin(), 500);

    prepare(wallAt(2, coloured("0.5 0.5 0.5 1")) + rig(sensorXml("s", "camera")),
            "  lights: {count: 0, ambient: 1, colour: 6500}\n  noise: {stddev: 0.02, exposure: 1, "
            "vignetting: 0}");
    std::vector<double> greens;
    for (const Measurement measurement = annotated(0);
         const Rgb8 pixel : imageOf<Rgb8>(measurement, "rgb").pixels())
        greens.push_back(pixel.g);
    EXPECT_NEAR(statisticsOf(greens).mean, srgbLevel(2 * 0.5 / pi), 1);
    EXPECT_NEAR(statisticsOf(greens).deviation, 0.02 * 255, 0.2);
}

TEST_F(Randomising, JointsKeepToTheirLimits) {
    prepare(
        camera +
            "<model name='arm'><link name='a'/><link name='b'/><joint name='j' "
            "type='revolute'><parent>a</parent><child>b</child>"
            "<axis><xyz>0 0 1</xyz><limit><lower>-0.4</lower><upper>1</upper></limit></axis></joint></model>",
        "  joints: {travel: 0.5}");
    std::set<double> turns;
    for (uint64_t number = 0; number < 200; ++number)
        turns.insert(xyzRpyOf(frame(number).scene()->placement().worldFromLink.back())[5]);
    EXPECT_THAT(*turns.begin(), AllOf(Ge(-0.2), Le(-0.17)));
    EXPECT_THAT(*turns.rbegin(), AllOf(Ge(0.47), Le(0.5)));
}

TEST_F(Randomising, AFrameDependsOnTheSeedAndItsNumberAlone) {
    const Document own = openWithProject(scratch, table + blocks + camera,
                                         "record: {formats: native, splits: {train: 1, val: 1}}\n"
                                         "randomise: {viewpoint: , scatter: {surface: table}, distractors: , "
                                         "colours: , textures: , lights: , lens: , noise: }");
    recordInto(scratch, own, {{"record/frames", "3"}}, "short");
    recordInto(scratch, own, {{"record/frames", "6"}}, "long");
    recordInto(scratch, own, {{"record/frames", "3"}, {"record/seed", "18446744073709551615"}}, "other");
    EXPECT_EQ(jsonLinesIn(scratch, "short/native/s/frames.jsonl").at(2),
              jsonLinesIn(scratch, "long/native/s/frames.jsonl").at(2));
    const auto image = [&](const std::string& run, int number) {
        return scratch.read(run + "/native/s/rgb/00000" + std::to_string(number) + ".png");
    };
    EXPECT_TRUE(image("short", 2) == image("long", 2));
    EXPECT_FALSE(image("short", 2) == image("short", 1));
    EXPECT_FALSE(image("short", 2) == image("other", 2));
    EXPECT_EQ(jsonIn(scratch, "other/manifest.json")["seed"], UINT64_MAX);
}

TEST_F(Randomising, MistakesAreNamedWithTheirLine) {
    for (const auto& entry :
         std::map<std::string, std::string>{{"scater: {}", "did you mean 'scatter'"},
                                            {"scatter: {count: [5, 2]}", "lowest value first"},
                                            {"scatter: {count: 1.5}", "whole number"},
                                            {"scatter: {surface: tabel}", "tabel"},
                                            {"scatter: {weights: {brik: 2}}", "did you mean 'brick'"},
                                            {"scatter: {models: [rig]}", "carries a sensor"},
                                            {"viewpoint: {shape: box}", "needs the corners"},
                                            {"viewpoint: {elevation: [20, 80]}", "write 20deg"},
                                            {"backdrops: {folder: none}", "no folder"},
                                            {"backdrops: true", "needs a folder"},
                                            {"joints: {names: [elbow]}", "elbow"},
                                            {"empty: 5", "from 0 to 1"}}) {
        const Diagnostic problem =
            failureOf([&] { prepare(table + blocks + camera, "  lights:\n  " + entry.first); });
        EXPECT_EQ(problem.where, (SourceLocation{scratch / "p.rigsight.yaml", 5})) << entry.first;
        EXPECT_THAT(problem.message, HasSubstr(entry.second));
    }
}

} // namespace
} // namespace rigsight
